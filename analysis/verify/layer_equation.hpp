// The equation that a layer must satisfy, one block at a time.
//
// For a set Q, let Safe(Q) hold the covered positions that have no move into Q. In misère play a
// position is P exactly if it has a move, and no move to a P-position. That is,
//
//   Q = Safe(Q), less the positions without a move.
//
// No move leaves the covered positions, and play ends. So by induction only one Q satisfies this,
// and the check need not know how the layer was found.
//
// Safe(Q) follows the diagram. Write a position as h + X, with h a largest heap. A move in X leads
// into Q if it leads into Q's `with`. A move in h leads into Q if it leads into Q's `without`, or
// else X holds another h, and it is also a move in X. So, beside h,
//
//   Safe(Q) = Safe(with), less { X : h' + X is in `without` for some option h' of h }.
#pragma once

#include <array>
#include <functional>
#include <mutex>

#include "analysis/verify/layer_memos.hpp"
#include "analysis/verify/layer_sets.hpp"
#include "compute/rules/rule.hpp"

namespace nimsweep::layer_check {

/// What a heap weighs beyond its size: the fewest tokens that a move takes for each heap that it
/// adds.
[[nodiscard]] Heap cost_of_splits(const Rule& rule);

/// The stored layer, and all that threads share while they check it.
struct Shared {
  Shared(const Rule& its_rule, unsigned its_shift, unsigned reached, MemoryPool& pool);

  [[nodiscard]] unsigned weight(unsigned heap) const { return heap + split_cost; }

  /// Drops from the cache of Safe() what no row from `row` on asks for.
  void forget_before(unsigned row);

  const Rule& rule;
  /// Heaps up to here have no move, and count as no heap.
  unsigned shift;
  unsigned split_cost;
  /// The most that a covered position weighs.
  unsigned most_weight;
  /// The options of each heap: for each largest part the other two, where 0 is no heap.
  std::vector<std::vector<std::vector<std::array<std::uint16_t, 2>>>> smaller_parts;
  std::vector<unsigned> least_larger_part;
  Sets sets;
  Set layer = kNothing;

  /// A cache of Safe(), which is costly. From the top, a key holds the set, the weight already used
  /// and the largest heap, in 32, 16 and 16 bits. It is 0 if unused.
  Buffer<std::uint64_t> safe_keys;
  Buffer<Set> safe_sets;
  std::array<std::mutex, 256> safe_locks;
  Claim tables;
};

/// One thread's means to check blocks. It and the memos are void after Sets::collect().
class Equation {
 public:
  /// `poll` is called now and then, and may throw.
  Equation(Shared& shared, Memos& memos, std::function<void()> poll)
      : shared_(shared), sets_(shared.sets), memos_(memos), poll_(std::move(poll)) {}

  Lanes& lanes() { return lanes_; }

  /// Whether the equation holds for the positions whose two largest heaps are these. A `second` of
  /// `shift` stands for no heap. Throws Sets::Full.
  bool holds(unsigned largest, unsigned second);

 private:
  /// The positions of Safe(`set`) that weigh at most `weight`, with heaps up to `largest`.
  Set safe(Set set, unsigned weight, unsigned largest);
  /// The X such that `heap` + X is one of those, and X has no larger heap.
  Set safe_beside(Set set, unsigned weight, unsigned heap);
  /// The positions without a move that weigh at most `weight`, with heaps up to `largest`.
  Set dead(unsigned weight, unsigned largest);

  /// The X in `from` such that h' + X is in `set` for no option h' of `heap`.
  Set minus_options(Set from, Set set, unsigned heap);
  /// The X in `from` such that `heap` + X is not in `set`.
  Set minus_beside(Set from, Set set, unsigned heap);
  /// The X in `from` that are not in `set`.
  Set minus(Set from, Set set);
  /// The X such that `heap` + X is in `set`.
  Set remove_heap(Set set, unsigned heap);

  /// The node of `heap`. It is often `likely`, which saves a search.
  Set make(unsigned heap, Set with, Set without, Set likely = kNothing);

  void load_children(const Sets::Node& node) const {
    __builtin_prefetch(&sets_[node.with]);
    __builtin_prefetch(&sets_[node.without]);
  }

  template <class Compute>
  Set remembered(unsigned operation, Set a, Set b, const Compute& compute);

  Shared& shared_;
  Sets& sets_;
  Memos& memos_;
  Lanes lanes_;
  std::function<void()> poll_;
  unsigned computed_ = 0;
};

}  // namespace nimsweep::layer_check
