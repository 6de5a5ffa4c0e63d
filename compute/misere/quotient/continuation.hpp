// Wild games that go on tamely: from some heap on, every position that has such a heap is P exactly
// if its Grundy value is 0. Only the small heaps are wild, and any large heap drowns that.
//
// Let t be the most that a move takes, and f = (N + 2 - t) / 2. Suppose that this holds for the
// positions whose largest heap is from f to N, which the quotient to heap N can tell. A larger heap
// has a move, and always leaves a heap of at least f. So all options of a position with such a heap
// follow normal play, by induction, and then so does the position. In 0.776, N = 23 is enough.
#pragma once

#include "compute/misere/quotient/monoid.hpp"
#include "compute/rules/rule.hpp"
#include "compute/sequence/value_array.hpp"

namespace nimsweep {

/// Whether the verified quotient with these `actions` and this `map` shows that. The rule must
/// be finite, and split heaps into two parts at most.
[[nodiscard]] bool goes_on_tamely(const Rule& rule, const Actions& actions, const ValueArray& map);

}  // namespace nimsweep
