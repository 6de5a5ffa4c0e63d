// Periods: finding them in linear time, and deciding whether they are proved or only observed.
//
// A sequence x has period p from the preperiod s if x(n + p) = x(n) for all n >= s. Trying each p
// against N values can take N^2 steps. Instead, take the last L values, and slide a window of that
// length backwards under a rolling hash (fingerprint.hpp) until they recur. The theorem of Fine and
// Wilf shows that shift to be the least period. A walk further back, to the first difference, finds
// s.
//
//   x = 5 0 1 2 0 1 2 0 1 2, L = 5:   1 2 0 1 2 recurs 3 places earlier, so p = 3, and s = 1.
//
// A period of Grundy values is *proved*, by the theorem of Guy and Smith, once it holds on the
// first 2(s + p) + t heaps, where t is the most that a move takes. Kayles has s = 71, p = 12 and
// t = 2, so heaps 0 to 167 prove it. docs/methods.md derives this bound and those for other kinds
// of rule.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "compute/rules/rule.hpp"
#include "compute/sequence/value_array.hpp"
#include "nimsweep/findings.hpp"

namespace nimsweep {

/// Writes the values from heap `first` on into the span.
using ValueSource = std::function<void(Heap first, std::span<Value>)>;

/// Reads any heaps of a sequence with this period, asking `source` only for those of the preperiod
/// and the first cycle.
void read_periodic(const Period& period, Heap first, std::span<Value> values,
                   const ValueSource& source);

void save_period(StateWriter& out, std::string_view name, const std::optional<Period>& period);
[[nodiscard]] std::optional<Period> load_period(const StateReader& in, std::string_view name);

/// Whether any theorem proves a period of `rule`. None does for the squares or the primes.
[[nodiscard]] bool has_period_theorem(const Rule& rule);

/// The number of heaps, from heap 0, on which `period` must hold to be proved: by the theorem of
/// Guy and Smith if the rule splits heaps, and by one repeated window if it does not.
/// docs/wider-periods.md has the bounds for three heaps and for endless codes.
[[nodiscard]] Heap heaps_for_proof(const Rule& rule, const Period& period);

/// The period that `values` prove, if any. They must start at heap 0, and be Grundy values, the
/// elements of a misère quotient, or the misère outcomes of a rule that never splits.
[[nodiscard]] std::optional<Period> prove_period(const Rule& rule, const ValueArray& values);

/// An observed period repeats at least this often, predicts at least this many heaps (those after
/// its first cycle), and covers at least half of the data. A shorter run is too often chance.
inline constexpr Heap kLeastRepeats = 3;
inline constexpr Heap kLeastPredicted = 24;

/// Before this heap, not every digit has had room to act, and a repeat says nothing.
[[nodiscard]] Heap heaps_to_observe(const Rule& rule);

/// The period that is observed on heaps 0 to `count` - 1, if the evidence suffices. `values` belong
/// to the standard form, so those heaps are `shift` heaps of value 0 and then `values`.
[[nodiscard]] std::optional<Period> observe_period(const ValueArray& values, Heap shift,
                                                   Heap count);

/// The least period and preperiod of `outcomes`, which are known to have the period `known`.
[[nodiscard]] Period least_period(const ValueArray& outcomes, const Period& known);

/// The period of a sequence after `shift` more heaps of value 0 have been put before it.
[[nodiscard]] Period shift_period(const Period& period, Heap shift,
                                  const std::function<Value(Heap)>& value);

}  // namespace nimsweep
