// Figures of a sequence that the tables of a survey show, in either kind of play.
#pragma once

#include "compute/result/rule_result.hpp"
#include "compute/sequence/period.hpp"

namespace nimsweep {

/// How many heaps differ from what the period, carried backwards, would put there. Kayles has 14:
/// for one, heaps 75, 87, 99, ... have the value 8, and heap 3 has 3.
[[nodiscard]] Heap count_exceptions(const ValueSource& terms, const Period& period);

/// Sets the exceptions of `result`, its last P heap unless that is known, and in misère play the
/// number of P heaps. It reads no heap that is more than `at_hand` heaps from both ends. What
/// would need one stays unknown.
void add_sequence_figures(const ValueSource& terms, Heap at_hand, Play play, PlayResult& result);

}  // namespace nimsweep
