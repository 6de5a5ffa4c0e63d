// Checks of an arithmetic period. They follow the two theorems of docs/wider-periods.md word for
// word, move by move, where the engine has tables and short cuts. Each returns the first fault.
#pragma once

#include "analysis/verify/claims.hpp"
#include "nimsweep/findings.hpp"

namespace nimsweep {

/// Whether `values` have this arithmetic period, and no lesser period or preperiod.
[[nodiscard]] Fault check_arithmetic_repetition(std::span<const Value> values,
                                                const ArithmeticPeriod& claim);

/// Whether true Grundy values, which have passed that check, prove the period for all heaps. If the
/// rule splits heaps, the time is cubic in their number. Throws Halt.
[[nodiscard]] Fault check_saltus_proof(const Rule& rule, std::span<const Value> values,
                                       const ArithmeticPeriod& claim, const Budget& budget = {});

}  // namespace nimsweep
