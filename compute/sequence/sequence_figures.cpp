#include "compute/sequence/sequence_figures.hpp"

#include <algorithm>
#include <vector>

#include "compute/sequence/for_each_value.hpp"

namespace nimsweep {
namespace {

constexpr Heap kFigureBatch = Heap{1} << 14;

std::optional<Heap> last_heap_with(Value term, const ValueSource& terms, Heap first, Heap end) {
  std::vector<Value> batch;
  for (; end > first; end -= kFigureBatch) {
    batch.resize(std::min(kFigureBatch, end - first));
    terms(end - std::ssize(batch), batch);
    const auto found = std::find(batch.rbegin(), batch.rend(), term);
    if (found != batch.rend()) return end - 1 - (found - batch.rbegin());
  }
  return std::nullopt;
}

}  // namespace

Heap count_exceptions(const ValueSource& terms, const Period& period) {
  const Heap whole_periods = (period.preperiod / period.period + 1) * period.period;
  Heap exceptions = 0;
  std::vector<Value> actual;
  std::vector<Value> regular;
  for (Heap first = 0; first < period.preperiod; first += kFigureBatch) {
    actual.resize(std::min(kFigureBatch, period.preperiod - first));
    regular.resize(actual.size());
    terms(first, actual);
    read_periodic(period, first + whole_periods, regular, terms);
    for (std::size_t i = 0; i < actual.size(); ++i) exceptions += actual[i] != regular[i] ? 1 : 0;
  }
  return exceptions;
}

void add_sequence_figures(const ValueSource& terms, Heap at_hand, Play play, PlayResult& result) {
  const Findings& findings = result.findings.value();
  const Heap end = findings.reached + 1;
  if (!result.last_p_heap) {
    result.last_p_heap =
        last_heap_with(play == Play::kNormal ? 0 : 1, terms, std::max<Heap>(end - at_hand, 0), end);
  }
  if (findings.period && findings.period->preperiod + findings.period->period <= at_hand)
    result.exceptions = count_exceptions(terms, *findings.period);
  if (play == Play::kNormal) return;
  Heap count = 0;
  for_each_value(0, result.last_p_heap.value_or(-1) + 1, terms,
                 [&](Heap, Value outcome) { count += outcome; });
  result.p_heaps = count;
}

}  // namespace nimsweep
