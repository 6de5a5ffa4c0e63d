// Step 2 of the sparse method: the common mex c of heap n (common_mex.hpp) is G(n) if every rare
// value below c is an option of n. Otherwise G(n) is the least that is missing, and n is rare. In
// Kayles, heap 11 has c = 7. The splits 5 + 5, 2 + 8 and 1 + 9 give the rare values 0, 3 and 5, but
// no move gives 6, so G(11) = 6.
//
// Listing splits until all those values have appeared takes thousands for each heap. Instead, keep
// a *bit plane* for each of the most frequent common values v: its bit n says whether G(n) = v.
// Taking k tokens and splitting off a small part a gives heap n the rare value u exactly if
//
//   G(n - k - a) = u ^ G(a).
//
// So the plane of u ^ G(a), shifted by k + a, shows all heaps that get u from this move, for a
// *chunk* of 1,024 heaps at once. Call that a *probe* for u. In Kayles, G(2) = 2, so the plane of 1
// shifted by 1 + 2 is a probe for 3. The probes for u are ORed until nearly every heap that needs u
// is hit.
//
// If several digits split, a plane shows the heaps n with G(n - k) = v for any of their k, so that
// one probe tries them all. Planes are made from *slices*, which hold one bit of each value.
//
// Values are far from independent, so probes chosen by frequency alone keep missing the same heaps.
// They are learnt instead: for a heap that all probes miss, a search finds a split with the value u
// whose large part lies in a frequent plane, and that becomes a probe. The last few heaps of each
// chunk are searched split by split, and only that search can declare a value missing.
//
// The step is from Winning Ways, chapter 4. The planes and probes are this project's own.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "compute/normal/history.hpp"

namespace nimsweep {

/// What step 2 found in a range of heaps, given that all heaps before the range are right.
struct BatchResult {
  /// Below this heap, each common mex is the Grundy value.
  Heap end = 0;
  /// The least rare value that was not found for heap `end`, if that is why the range ends.
  std::optional<Value> missing;
  /// How deep the search had to go below `end`: the largest result of least_witness(), if that
  /// is deeper than probes may go (deepen()), and otherwise 0.
  Heap depth = 0;
  /// Whether the range ends early only because step 1 must change its method.
  bool goes_on = false;
};

class RareCheck {
 public:
  /// The most heaps that one call of check() takes. A thread takes one such *piece* at a time.
  static constexpr Heap kPiece = 4 * kChunk;

  RareCheck(const Rule& rule, const SparseSpace& space, const History& history,
            const Kernels& kernels);

  /// Whether the sequence has grown so much that planes and probes should be chosen afresh.
  [[nodiscard]] bool outdated() const { return history_.end() > 32 * built_at_; }

  /// Allows probes with a smaller part up to `depth`. A heap that needs a deeper split is searched
  /// in order, so the depth that it needs is found exactly.
  void deepen(Heap depth);

  /// Makes room for the heaps from `first` to `end` - 1, and forgets those out of reach.
  void reserve(Heap first, Heap end);

  /// Enters the values of the heaps from `first` to `end` - 1 in the planes. They lie in the
  /// history's recent array, though they may be past its end.
  void record(Heap first, Heap end);

  /// Checks the heaps from `first` to `end` - 1, which lie within one multiple of kPiece and the
  /// next. Any thread may call this, once they are recorded.
  [[nodiscard]] BatchResult check(Heap first, Heap end);

 private:
  static constexpr std::size_t kMaxBundles = 512;

  /// Probes start from `reach_` before a chunk in plane 0. Threads read the list while others add
  /// to it. Until a bundle is full, it repeats its first probe.
  struct Probes {
    std::array<ProbeBundle, kMaxBundles> bundles;
    std::atomic<std::size_t> count = 0;
    /// For each shift, the latest bundle and its number of probes, or 0 if it is full.
    std::array<std::pair<std::size_t, std::size_t>, 8> open{};
  };

  /// Bit i of each value of a chunk, for as many i as the largest value needs.
  struct Slices {
    std::array<ChunkBits, 16> bits;
    std::size_t count;
    Value largest;

    [[nodiscard]] std::span<const ChunkBits> all() const { return {bits.data(), count}; }
  };

  /// Slices the kChunk values from heap `chunk` on. Those outside `first` to `end` - 1 count as 0.
  void slice(Heap chunk, Heap first, Heap end, Slices& slices) const;
  void choose_planes();
  [[nodiscard]] std::size_t bit_index(std::size_t plane, Heap heap) const;

  /// Clears the heaps in `need` that the probes of `rank` hit, and learns more probes while many
  /// are left. Returns how many are.
  int apply_probes(Heap chunk, Value rank, ChunkBits& need);

  /// Finds a probe that gives `heap` the rare value of `rank`, and adds it to that rank's probes.
  [[nodiscard]] std::optional<ProbeBundle> learn_probe(Heap heap, Value rank);

  /// The least smaller part of a split of `heap` that has `value`: 0 if a move without a split has
  /// it, and nothing if no split within the history's window has.
  [[nodiscard]] std::optional<Heap> least_witness(Heap heap, Value value) const;

  const Rule& rule_;
  SparseSpace space_;
  const History& history_;
  const Kernels& kernels_;
  std::vector<Heap> split_takes_;
  /// The length of the sequence when the planes were chosen.
  Heap built_at_;
  /// The largest smaller part that a probe may have so far, and the most that this can become.
  Heap deepest_ = 0;
  Heap depth_limit_;
  /// The furthest that a probe reads back, in whole blocks.
  Heap reach_;

  /// The values of each plane at even and at odd heaps. The most frequent come first.
  std::vector<ValuePair> plane_values_;
  /// The plane of each rank, or the number of planes for a rank that has none.
  std::vector<std::uint16_t> plane_of_rank_;
  /// Each plane has `plane_bits_` bits, for the heaps from `origin_` on.
  Buffer<std::uint64_t> planes_;
  Heap plane_bits_;
  Heap origin_;

  /// The probes for each rare value, by its rank.
  std::vector<Probes> probes_;
  Claim probe_memory_;
  std::mutex learning_;
};

/// The most heaps in a batch (batch.hpp), and so the furthest that step 1 runs ahead of step 2.
inline constexpr Heap kMaxBatch = Heap{1} << 16;

}  // namespace nimsweep
