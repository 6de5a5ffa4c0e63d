#include "analysis/verify/layer_equation.hpp"

#include <algorithm>

#include "analysis/verify/oracles.hpp"
#include "nimsweep/moves.hpp"

namespace nimsweep::layer_check {
namespace {

/// What memos are filed under. minus_options() adds its heap to the last.
enum Operation : unsigned { kMinus = 1, kRemoveHeap, kDead, kMinusOptions };

/// Any colours would do. Grundy values are best, since P-positions tend to share theirs.
std::vector<std::uint8_t> colours_up_to(const Rule& rule, unsigned last) {
  std::vector<std::uint8_t> colours;
  for (const Value value : plain_values(rule, last)) colours.push_back(value % 16);
  return colours;
}

}  // namespace

Heap cost_of_splits(const Rule& rule) {
  const auto splits_at = [&](Heap cost) {
    return (rule.digit(cost) & kLeaveTwo) != 0 ||
           ((rule.digit(2 * cost) | rule.digit(2 * cost + 1)) & kLeaveThree) != 0;
  };
  Heap cost = 0;
  while (rule.splits() && !splits_at(cost)) ++cost;
  return cost;
}

Shared::Shared(const Rule& its_rule, unsigned its_shift, unsigned reached, MemoryPool& pool)
    : rule(its_rule),
      shift(its_shift),
      split_cost(static_cast<unsigned>(cost_of_splits(rule))),
      most_weight(weight(reached)),
      sets(colours_up_to(rule, reached), pool),
      safe_keys(pool),
      safe_sets(pool),
      tables(pool) {
  const auto part = [&](Heap heap) { return static_cast<std::uint16_t>(heap > shift ? heap : 0); };
  std::size_t bytes = 0;
  for (unsigned heap = 0; heap <= reached; ++heap) {
    auto& by_larger = smaller_parts.emplace_back(heap + 1);
    unsigned& least = least_larger_part.emplace_back(heap + 1);
    for_each_wide_move(rule, heap, [&](const WideMove& move) {
      by_larger[part(move.larger)].push_back({part(move.smaller), part(move.third)});
      least = std::min<unsigned>(least, part(move.larger));
      bytes += 4 * sizeof(std::uint16_t);
    });
    bytes += by_larger.size() * 2 * sizeof(std::vector<std::uint16_t>);
    tables.raise_to(bytes);
  }
}

void Shared::forget_before(unsigned row) {
  // The block (h, g) asks only for positions of heaps up to g, in the weight that h + g leave.
  for (std::size_t place = 0; place < safe_keys.size(); ++place) {
    const auto used = static_cast<std::uint16_t>(safe_keys[place] >> 16U);
    const auto largest = static_cast<std::uint16_t>(safe_keys[place]);
    if (used < weight(row) + weight(largest)) safe_keys[place] = safe_sets[place] = kNothing;
  }
}

bool Equation::holds(unsigned largest, unsigned second) {
  const Set row = sets_.beside(shared_.layer, largest);
  const unsigned room = shared_.most_weight - shared_.weight(largest);
  const bool can_move = shared_.rule.has_move(largest) || shared_.rule.has_move(second);

  // Both hold what stands beside the largest heap. `right` starts with the moves in that.
  Set stored = sets_.up_to(row, 0);
  Set right = can_move ? kNoHeaps : kNothing;
  if (second > shared_.shift) {
    stored = make(second, sets_.beside(row, second), kNothing);
    if (shared_.weight(second) > room) return stored == kNothing;
    Set rests = safe_beside(row, room, second);
    if (!can_move) rests = minus(rests, dead(room - shared_.weight(second), second));
    right = make(second, rests, kNothing);
  }
  return stored == minus_options(right, sets_.up_to(shared_.layer, largest - 1), largest);
}

Set Equation::safe_beside(Set set, unsigned weight, unsigned heap) {
  const Set rests = safe(sets_.beside(set, heap), weight - shared_.weight(heap), heap);
  return minus_options(rests, sets_.up_to(set, heap - 1), heap);
}

Set Equation::safe(Set set, unsigned weight, unsigned largest) {
  const unsigned heap = std::min(largest, weight - std::min(weight, shared_.split_cost));
  if (heap <= shared_.shift) return kNoHeaps;
  set = sets_.up_to(set, heap);

  const std::uint64_t key =
      std::uint64_t{set} << 32U | (shared_.most_weight - weight) << 16U | heap;
  const std::size_t place = place_in(shared_.safe_keys.size(), set, weight, heap);
  std::mutex& mutex = shared_.safe_locks[place % shared_.safe_locks.size()];
  if (const std::scoped_lock lock(mutex); shared_.safe_keys[place] == key)
    return shared_.safe_sets[place];

  const Set without = safe(set, weight, heap - 1);
  const Set result = make(heap, safe_beside(set, weight, heap), without);
  const std::scoped_lock lock(mutex);
  shared_.safe_keys[place] = key;
  return shared_.safe_sets[place] = result;
}

Set Equation::dead(unsigned weight, unsigned largest) {
  if (largest <= shared_.shift) return kNoHeaps;
  if (shared_.weight(largest) > weight || shared_.rule.has_move(largest))
    return dead(weight, largest - 1);
  return remembered(kDead, weight, largest, [&] {
    const Set with = dead(weight - shared_.weight(largest), largest);
    return make(largest, with, dead(weight, largest - 1));
  });
}

Set Equation::minus_options(Set from, Set set, unsigned heap) {
  if (from == kNothing || set == kNothing) return from;
  const Sets::Node x = sets_[from];
  const Sets::Node y = sets_[set];
  if (y.heap < shared_.least_larger_part[heap]) return from;
  load_children(x);
  load_children(y);
  return remembered(kMinusOptions + heap, from, set, [&] {
    if (x.heap > y.heap) return make(x.heap, x.with, minus_options(x.without, set, heap), from);

    // The largest heap of h' + X is y's or a smaller one. If it is y's, it lies in h' or in X.
    const bool in_x = x.heap == y.heap && y.heap > 0;
    Set rest = minus_options(in_x ? x.without : from, y.without, heap);
    const Set beside = y.heap > 0 ? y.with : set;
    for (const auto [smaller, third] : shared_.smaller_parts[heap][y.heap])
      rest = minus_beside(rest, third == 0 ? beside : remove_heap(beside, third), smaller);
    return in_x ? make(x.heap, minus_options(x.with, y.with, heap), rest, from) : rest;
  });
}

Set Equation::minus_beside(Set from, Set set, unsigned heap) {
  set = sets_.up_to(set, std::max<unsigned>(sets_[from].heap, heap));
  if ((sets_.colours_with(from, heap) & sets_[set].colours) == 0) return from;
  return minus(from, heap == 0 ? set : remove_heap(set, heap));
}

Set Equation::minus(Set from, Set set) {
  if (from == kNothing || set == kNothing) return from;
  const Sets::Node x = sets_[from];
  set = sets_.up_to(set, x.heap);
  const Sets::Node y = sets_[set];
  if ((x.colours & y.colours) == 0) return from;
  if (from == set) return kNothing;
  load_children(x);
  load_children(y);
  return remembered(kMinus, from, set, [&] {
    const Set with = x.heap == y.heap ? minus(x.with, y.with) : x.with;
    return make(x.heap, with, minus(x.without, x.heap == y.heap ? y.without : set), from);
  });
}

Set Equation::remove_heap(Set set, unsigned heap) {
  const Sets::Node y = sets_[set];
  if (y.heap <= heap) return sets_.beside(set, heap);
  load_children(y);
  return remembered(kRemoveHeap, set, heap, [&] {
    const Set with = remove_heap(y.with, heap);
    return make(y.heap, with, remove_heap(y.without, heap));
  });
}

Set Equation::make(unsigned heap, Set with, Set without, Set likely) {
  const Sets::Node& node = sets_[likely];
  if (node.heap == heap && node.with == with && node.without == without) return likely;
  return sets_.make(heap, with, without, lanes_);
}

template <class Compute>
Set Equation::remembered(unsigned operation, Set a, Set b, const Compute& compute) {
  Memos::Memo& memo = memos_.place_of(operation, a, b);
  lanes_.wait_for(&memo);
  if (const std::optional<Set> known = memo.recall(operation, a, b)) return *known;
  if (++computed_ % 4096 == 0) poll_();
  const Set result = compute();
  memo.note(operation, a, b, result);
  return result;
}

}  // namespace nimsweep::layer_check
