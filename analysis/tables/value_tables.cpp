#include "analysis/tables/value_tables.hpp"

#include <algorithm>

#include "compute/normal/sparse_space.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"

namespace nimsweep {
namespace {

Heap last_asked(const StoredSequence& values, const TableScope& scope) {
  return std::min(scope.to.value_or(std::max(scope.from.value_or(0), values.reached())),
                  values.known());
}

}  // namespace

Table histogram_of_range(const StoredRule& stored, const TableScope& scope) {
  const auto values = StoredSequence::open(stored, Play::kNormal);
  if (!values) return Table();
  std::vector<Heap> counts(1);
  const auto count = [&](Heap first, Heap end, Heap times) {
    for_each_value(first, end, with_checks(values->source(), scope.budget), [&](Heap, Value value) {
      if (value >= counts.size()) counts.resize(std::size_t{value} + 1);
      counts[value] += times;
    });
  };
  const Heap first = scope.from.value_or(0);
  Heap end = last_asked(*values, scope) + 1;
  if (const auto proof = stored.normal.proof()) {
    // The whole periods at the end of the range are all alike.
    const Heap periods = (end - std::max(first, proof->preperiod)) / proof->period;
    if (periods > 0) {
      count(proof->preperiod, proof->preperiod + proof->period, periods);
      end -= periods * proof->period;
    }
  }
  count(first, end, 1);
  Table table = Table::numbered("value", counts.size());
  table.numbers("count") = std::move(counts);
  return table;
}

Table rare_heap_table(const StoredRule& stored, const TableScope& scope) {
  const auto values = StoredSequence::open(stored, Play::kNormal);
  if (!values || !stored.figures || !stored.figures->sparseness) return Table();
  const Sparseness& found = *stored.figures->sparseness;
  const auto proof = stored.normal.proof();
  Heap last = last_asked(*values, scope);
  const bool recur = proof && found.last_rare >= proof->preperiod;
  if (!recur && (proof || last <= values->reached()))
    last = std::min(last, found.last_rare.value_or(-1));

  const SparseSpace space{found.mask, found.flip};
  std::vector<Heap> heaps;
  std::vector<Heap> rare_values;
  const Heap first = scope.is_numbered ? 0 : scope.from.value_or(0);
  for_each_value(first, last + 1, with_checks(values->source(), scope.budget),
                 [&](Heap heap, Value value) {
                   if (!space.is_rare(value, heap)) return;
                   heaps.push_back(heap);
                   rare_values.push_back(value);
                 });
  Table table(heaps.size());
  table.numbers("heap") = std::move(heaps);
  table.numbers("value") = std::move(rare_values);
  return table;
}

}  // namespace nimsweep
