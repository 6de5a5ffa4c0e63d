// Grundy values by whichever method suits the data, until a period is proved.
//
// The engine reviews its position each time the sequence has grown by a quarter: it looks for a
// proof, chooses the best mask, and estimates whether the dense or the sparse method is cheaper.
// Reviews fall at fixed heaps and depend only on the values, so threads, kernels and interruptions
// change no result.
//
// With Budget::search_to, it also looks ahead (lookahead.hpp). That part is in normal_search.cpp.
#pragma once

#include <optional>

#include "compute/normal/common_mex.hpp"
#include "compute/normal/cycle_watch.hpp"
#include "compute/normal/dense.hpp"
#include "compute/normal/history.hpp"
#include "compute/normal/lookahead.hpp"
#include "compute/normal/rare_check.hpp"
#include "compute/normal/tally.hpp"
#include "compute/sequence/engine.hpp"

namespace nimsweep {

enum class NormalMethod : std::uint8_t { kAutomatic, kDense, kSparse };

inline constexpr Heap kDefaultWindow = Heap{1} << 22;

struct NormalOptions {
  /// If false, the middle of a long sparse sequence is dropped, and replayed when it is needed.
  bool keep_values = true;
  /// The least number of values that then stay at each end.
  Heap window = kDefaultWindow;
  /// Forces a method where it applies. Results are the same with each.
  NormalMethod method = NormalMethod::kAutomatic;
  const Kernels* kernels = &default_kernels();
};

/// About a twentieth of a second of work, so that limits and signals are noticed soon.
inline constexpr std::int64_t kNormalWorkPerStep = std::int64_t{1} << 29;

/// Its unit of work is a split that must be ruled out, plus 256 for each heap, or 16 for one that
/// is only searched.
class NormalEngine final : public Engine {
 public:
  /// Finite octal games, Grundy's game, and endless codes that split and whose tail only takes
  /// whole heaps, such as 0.6[1].
  [[nodiscard]] static bool supports(const Rule& rule);

  explicit NormalEngine(const Rule& rule, const NormalOptions& options = {},
                        MemoryPool& pool = MemoryPool::unlimited());
  NormalEngine(const NormalEngine&) = delete;
  NormalEngine& operator=(const NormalEngine&) = delete;

  [[nodiscard]] bool has_other_work(const Budget& budget) const override;
  void seek_proof() override;
  void rest() override;
  [[nodiscard]] Heap reached() const override;
  [[nodiscard]] Heap searched() const override;
  [[nodiscard]] Heap least_reach() const override { return unrequested_ - 1; }
  [[nodiscard]] Heap max_heap_for_proof() const override;
  [[nodiscard]] Heap proof_length(Numbering numbering, const Period& period) const override;
  [[nodiscard]] std::string_view method() const override;
  [[nodiscard]] const ValueArray& held_values() const override { return history_.early(); }
  [[nodiscard]] std::string held_name() const override {
    return history_.whole() ? "values" : "early";
  }

  void describe(Numbering numbering, SavedResult& saved) const override;
  [[nodiscard]] Counts count_losing(Numbering numbering, Heap last,
                                    const Budget& budget) const override;
  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(Numbering numbering, Heaps position,
                                                     const Budget& budget) const override;

  /// Of the heaps up to `last`.
  [[nodiscard]] Statistics statistics(Numbering numbering, Heap last) const;

  /// Whether the search has found a cycle, which is no period until its heaps are confirmed.
  [[nodiscard]] bool has_seen_cycle() const { return watch_.candidate().has_value(); }

  // Sharing the stretches among processes, each of which has restored the same state.

  /// From now on, advance() stops as if interrupted where it would confirm stretches.
  void leave_stretches() { leaves_stretches_ = true; }

  /// The heaps that are due to be confirmed in stretches, and not one after another.
  [[nodiscard]] HeapRange due_in_stretches(const Budget& budget) const;

  /// Confirms more of `share`, a part of those heaps, as Lookahead::confirm() does. Returns false
  /// if none of it was left.
  bool confirm_share(HeapRange share, const Budget& budget, std::vector<Stretch>& fresh);

  /// Hands stretches to another engine. It ignores any that rest on other guesses than its own.
  void export_stretches(StateWriter& out, std::span<const Stretch> stretches) const;
  void import_stretches(const StateReader& in);

 private:
  /// What the guessed values follow from. The first so many rare heaps are always the same.
  [[nodiscard]] std::vector<Heap> basis_of_guesses() const;
  /// The end of the heaps that are to be confirmed.
  [[nodiscard]] Heap goal(const Budget& budget) const;
  /// The end of the heaps that are to be searched before any more are confirmed.
  [[nodiscard]] Heap search_goal(const Budget& budget) const;
  /// Searches, confirms stretches or joins one. Returns false if none of that is due.
  bool step_ahead(const Budget& budget);
  void search(Heap end, const Budget& budget);
  void scan_guesses(const Budget& budget);
  void join(const Stretch& stretch, const Budget& budget);
  /// How many heaps prove the watch's candidate, by the theorems that `budget` allows.
  [[nodiscard]] Heap heaps_for_candidate(const Budget& budget) const;
  /// Which splits the short proof must allow for, in the numbering of a rule with this shift.
  [[nodiscard]] SearchDepth shallow_splits(Heap shift) const;
  void describe_replay(Numbering numbering, SavedResult& saved) const;

  void step(const Budget& budget) override;
  void read_computed(Heap first, std::span<Value> values) const override;
  void save_state(StateWriter& out) const override;
  void restore_state(const StateReader& in) override;

  void step_dense(Heap end, const Budget& budget);
  void step_sparse(Heap end, const Budget& budget);
  void accept_rare(const RareHeap& rare);
  void tally_and_review(const Budget& budget);
  void review();
  void use_dense();
  void use_sparse(const SparseSpace& space);
  void list_rare_heaps();
  [[nodiscard]] bool sparse_is_cheaper(const SpaceChoice& choice) const;
  [[nodiscard]] std::int64_t dense_work(Heap heap) const;
  [[nodiscard]] std::int64_t sparse_work() const;
  [[nodiscard]] std::int64_t tap_count() const;
  [[nodiscard]] std::optional<Heap> last_rare(const SparseSpace& space, Heap shift,
                                              Heap last) const;

  Rule rule_;
  NormalOptions options_;
  Heap splitting_digits_;
  Recurrence recurrence_;
  History history_;
  Tally tally_;
  Heap tallied_ = 0;
  Heap next_review_;
  CycleWatch watch_;
  /// Set while the sparse method is in use.
  std::optional<SearchDepth> search_;
  std::optional<Lookahead> ahead_;
  /// The end of the heaps that a cycle has had confirmed beyond Budget::max_heap, or 0.
  Heap unrequested_ = 0;
  /// Whether proof() is a short proof.
  bool is_short_ = false;
  bool leaves_stretches_ = false;

  // Working state, built when it is first needed and never saved.
  std::optional<DenseMethod> dense_;
  std::optional<CommonMex> common_mex_;
  std::optional<RareCheck> rare_check_;
};

}  // namespace nimsweep
