#include "analysis/verify/claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>

#include "analysis/verify/oracles.hpp"
#include "analysis/verify/search.hpp"
#include "nimsweep/moves.hpp"

namespace nimsweep {
namespace {

/// The first heap from `from` on whose value differs from that `shift` heaps later.
std::optional<Heap> first_break(std::span<const Value> values, Heap from, Heap shift) {
  for (Heap heap = from; heap + shift < std::ssize(values); ++heap) {
    if (values[heap] != values[heap + shift]) return heap;
  }
  return std::nullopt;
}

/// For a rule that never splits, where every option is a single heap that is checked already.
bool is_losing_given(const Rule& rule, std::span<const Value> outcomes, Heap heap) {
  std::vector<Value> options;
  for_each_move(rule, heap, [&](const Move& move) { options.push_back(outcomes[move.larger]); });
  return !options.empty() && std::ranges::count(options, 1) == 0;
}

}  // namespace

std::vector<Heap> prime_factors(Heap number) {
  std::vector<Heap> primes;
  for (Heap prime = 2; prime * prime <= number; ++prime) {
    if (number % prime == 0) primes.push_back(prime);
    while (number % prime == 0) number /= prime;
  }
  if (number > 1) primes.push_back(number);
  return primes;
}

Fault check_value(const Rule& rule, std::span<const Value> values, Heap heap) {
  const Value mex = plain_mex(rule, values, heap);
  if (mex == values[heap]) return std::nullopt;
  return fmt::format("heap {} has the value {}, but its options give {}", heap, values[heap], mex);
}

Fault check_outcomes(const Rule& rule, std::span<const Value> outcomes, const Budget& budget,
                     MemoryPool& pool, Heap& checked) {
  constexpr Heap kHeapsPerCheck = 4096;
  const Heap count = std::ssize(outcomes);
  std::optional<OrderedSearch> search;
  if (!shape_of(rule).fits(kNoSplits)) search.emplace(rule, count - 1, pool);
  for (checked = 0; checked < count; ++checked) {
    if (search || !rule.finite() || checked % kHeapsPerCheck == 0) budget.check();
    const bool losing =
        search ? search->is_losing(checked, budget) : is_losing_given(rule, outcomes, checked);
    if (outcomes[checked] == (losing ? 1U : 0U)) continue;
    return fmt::format("heap {} is not stored as {}, which a search finds", checked,
                       losing ? 'P' : 'N');
  }
  return std::nullopt;
}

Fault check_repetition(std::span<const Value> values, Heap preperiod, Heap period) {
  if (preperiod < 0 || period < 1 || preperiod + period >= std::ssize(values)) {
    return "the data are too short to show the period at all";
  }
  if (const auto heap = first_break(values, preperiod, period)) {
    return fmt::format("the period {} fails between heaps {} and {}", period, *heap,
                       *heap + period);
  }
  if (preperiod > 0 && values[preperiod - 1] == values[preperiod - 1 + period]) {
    return fmt::format("the preperiod {} is not the least", preperiod);
  }
  // A lesser period would divide this one, and so would hold all the way round one cycle.
  const auto cycle = values.subspan(preperiod, period);
  for (const Heap prime : prime_factors(period)) {
    if (!first_break(cycle, 0, period / prime)) {
      return fmt::format("the period {} is not the least: {} is one too", period, period / prime);
    }
  }
  return std::nullopt;
}

Fault check_proof(const Rule& rule, Heap count, Heap preperiod, Heap period) {
  if (!shape_of(rule).fits(kAnyCode)) return "no theorem proves a period of an infinite set";
  // The theorems ask that x(n + period) = x(n) for every n from `start` to before `end`.
  const Heap start = std::max<Heap>(preperiod, 1);
  Heap end = start + rule.max_take();
  if (rule.splits()) end += start + period;
  if (rule.unequal()) end += period;
  const bool leaves_three = (rule.all_bits() & kLeaveThree) != 0;
  if (leaves_three) end += start + period;
  if (!rule.finite()) {
    const Heap stride = period / std::gcd(period, rule.tail().period()) * rule.tail().period();
    end = (leaves_three ? 3 : 2) * (start + stride) + rule.tail().start + stride - period;
  }
  if (end + period <= count) return std::nullopt;
  return fmt::format("the proof needs {} heaps, and has {}", end + period, count);
}

Fault check_statistics(std::span<const Value> values, const ResultsReader& file, std::size_t row) {
  constexpr std::size_t kListedZeros = 1000;
  const std::string& mask_text = file.statistics().text("mask", row);
  const std::string& flip = file.statistics().text("flip", row);
  const std::uint64_t mask = std::strtoull(mask_text.c_str(), nullptr, 16);
  const std::array<bool, 2> flipped = {flip == "even", flip == "odd"};
  std::vector<std::int64_t> histogram;
  std::vector<std::int64_t> record_heaps;
  std::vector<std::int64_t> record_values;
  std::vector<std::int64_t> zeros;
  std::optional<Heap> rare_heaps;
  std::optional<Heap> last_rare;
  Heap last_zero = 0;
  if (!mask_text.empty()) rare_heaps = 0;
  for (Heap heap = 0; heap < std::ssize(values); ++heap) {
    const Value value = values[heap];
    if (value >= histogram.size()) {
      histogram.resize(std::size_t{value} + 1);
      record_heaps.push_back(heap);
      record_values.push_back(value);
    }
    ++histogram[value];
    if (value == 0) last_zero = heap;
    if (value == 0 && zeros.size() < kListedZeros) zeros.push_back(heap);
    if (rare_heaps && (std::popcount(value & mask) % 2 == 0) != flipped[heap % 2]) {
      ++*rare_heaps;
      last_rare = heap;
    }
  }
  const auto stored = [&](Series name) { return file.series(row, name).value().read_all(); };
  const auto cell = [&](std::string_view name) { return file.statistics().number(name, row); };
  if (histogram != stored(series::kHistogram)) return "the histogram does not match the values";
  if (record_heaps != stored(series::kRecordHeaps) ||
      record_values != stored(series::kRecordValues) || cell("max_value") != record_values.back() ||
      cell("max_value_heap") != record_heaps.back()) {
    return "the records do not match the values";
  }
  if (zeros != stored(series::kZeros) || cell("zeros") != histogram.front()) {
    return "the heaps of value 0 do not match the values";
  }
  if (file.statistics().find("last_zero") != nullptr &&
      cell("last_zero").value_or(last_zero) != last_zero)
    return "its last_zero does not match the values";
  if (cell("rare_heaps") != rare_heaps || cell("last_rare") != last_rare) {
    return "the rare heaps do not match the values";
  }
  return std::nullopt;
}

}  // namespace nimsweep
