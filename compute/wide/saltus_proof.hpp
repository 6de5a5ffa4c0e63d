// Proves an arithmetic period, by the two theorems of docs/wider-periods.md. The letters are
// theirs.
//
// Let H be the sequence that continues the period for ever. It is the true one if each H(n) is the
// mex of its options under H. Both halves of that reduce to a few heaps. No option equals H(n),
// since such a move would still be one with P fewer tokens in a part, down to the first heaps. And
// every smaller value is an option, since a move from n gives moves from n + P: one of the same
// value, which takes P more, and one whose value is S higher, which leaves P more.
#pragma once

#include <optional>

#include "compute/base/budget.hpp"
#include "compute/rules/rule.hpp"
#include "compute/sequence/value_array.hpp"
#include "nimsweep/findings.hpp"

namespace nimsweep {

/// H(heap).
inline Heap continued(const ValueArray& values, const ArithmeticPeriod& period, Heap heap) {
  const Heap small = period.steps().reduce(heap);
  return values[small] + (heap - small) / period.period * period.saltus;
}

struct SaltusBounds {
  /// M. If the rule splits, a power of two, above which no two parts of a move that matters share
  /// a bit.
  Heap low_values;
  /// P and S: multiples of the period and of the saltus.
  Heap period;
  Heap saltus;
  /// D/s: no move that takes more can keep the value.
  Heap most_taken;
  /// N: the period must hold on this many heaps.
  Heap heaps;
};

/// `values` reach the end of the first cycle. Nothing if the numbers are beyond any computation.
[[nodiscard]] std::optional<SaltusBounds> saltus_bounds(const Rule& rule, const ValueArray& values,
                                                        const ArithmeticPeriod& period);

/// Whether the theorem's conditions hold, given that `values` have the period on `bounds.heaps`
/// heaps. If the rule splits heaps, this takes quadratic time, and throws Halt or std::bad_alloc.
[[nodiscard]] bool saltus_holds_for_ever(const Rule& rule, const ValueArray& values,
                                         const ArithmeticPeriod& period, const SaltusBounds& bounds,
                                         const Budget& budget = {});

}  // namespace nimsweep
