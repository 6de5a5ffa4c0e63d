#include "compute/wide/saltus_proof.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "compute/wide/mex_method.hpp"

namespace nimsweep {
namespace {

/// With e, P and S below this, no product here overflows.
constexpr Heap kLargestBound = Heap{1} << 28;

Heap first_regular(const ArithmeticPeriod& period) { return std::max<Heap>(period.preperiod, 1); }

/// The first heap from which on H is at least `value`, which exceeds those of the first cycle.
Heap first_heap_above(const ValueArray& values, const ArithmeticPeriod& period, Heap value) {
  Heap last = 0;
  for (Heap heap = period.preperiod; heap < period.preperiod + period.period; ++heap)
    last = std::max(last, heap + (value - 1 - values[heap]) / period.saltus * period.period);
  return last + 1;
}

/// Condition A: no move to heaps below e + P has parts whose mixed sum is the value of its heap.
class EqualOptionSearch {
 public:
  EqualOptionSearch(const Rule& rule, const ValueArray& values, const ArithmeticPeriod& period,
                    const SaltusBounds& bounds)
      : digits_(rule.digits_to(bounds.most_taken)),
        end_(first_regular(period) + bounds.period),
        low_(bounds.low_values - 1),
        h_(values.pool(), 3 * end_ + bounds.most_taken),
        last_total_(values.pool(), 2 * (bounds.low_values + bounds.saltus)) {
    for (std::size_t heap = 0; heap < h_.size(); ++heap)
      h_[heap] = continued(values, period, static_cast<Heap>(heap));
  }

  [[nodiscard]] bool finds_one(const Budget& budget) {
    for (const auto [take, bits] : digits_) {
      if ((bits & kLeaveNone) != 0 && h_[take] == 0) return true;
      for (Heap part = 1; part < end_ && (bits & kLeaveOne) != 0; ++part) {
        if (h_[part + take] == h_[part]) return true;
      }
    }
    for (Heap total = 2; total <= 2 * (end_ - 1); ++total) {
      budget.check();
      for (Heap part = std::max<Heap>(1, total - end_ + 1); 2 * part <= total; ++part)
        last_total_[mixed(h_[part], h_[total - part], 1)] = total;
      if (finds_one_with_pair(total)) return true;
    }
    return false;
  }

 private:
  /// Below M the nim-sum, and above it the ordinary sum, or with a `sign` of -1 the difference.
  [[nodiscard]] Heap mixed(Heap x, Heap y, Heap sign) const {
    return (x & ~low_) + sign * (y & ~low_) + ((x ^ y) & low_);
  }

  [[nodiscard]] bool finds_one_with_pair(Heap total) const {
    const auto is_pair = [&](Heap sum) {
      return static_cast<std::size_t>(sum) < last_total_.size() && last_total_[sum] == total;
    };
    for (const auto [take, bits] : digits_) {
      if ((bits & kLeaveTwo) != 0 && is_pair(h_[total + take])) return true;
      // The third part may be taken to be the least.
      for (Heap part = 1; 2 * part <= total && (bits & kLeaveThree) != 0; ++part) {
        if (is_pair(mixed(h_[total + take + part], h_[part], -1))) return true;
      }
    }
    return false;
  }

  std::vector<Digit> digits_;
  Heap end_;
  Heap low_;
  Buffer<Heap> h_;
  /// For each mixed sum of two parts, the last total of theirs at which it was met.
  Buffer<Heap> last_total_;
};

/// Condition B: the last P heaps have all smaller values as options, by moves that carry over.
class CoverCheck {
 public:
  CoverCheck(const Rule& rule, const ValueArray& values, const SaltusBounds& bounds,
             const Budget& budget)
      : rule_(rule), values_(values), bounds_(bounds), memory_(values.pool()) {
    memory_.raise_to(3 * bounds.heaps * (bounds.low_values / 8 + 2 * sizeof(ValueSet)));
    for (Heap heap = 1; heap < bounds.heaps; ++heap) {
      heaps_of_value_.resize(
          std::max<std::size_t>(heaps_of_value_.size(), values[heap] + bounds.low_values));
      heaps_of_value_[values[heap]].push_back(heap);
    }
    for (Heap tokens = 0; tokens < bounds.heaps; ++tokens) {
      budget.check();
      add_rests(tokens);
    }
  }

  [[nodiscard]] bool holds_at(Heap heap) const {
    for (Value value = 0; value < values_[heap]; ++value) {
      const bool must_be_steady = value < bounds_.low_values + bounds_.saltus;
      if (!has_move(heap, value, must_be_steady ? steady_ : any_) &&
          !(value == 0 && has_steady_zero(heap)))
        return false;
    }
    return true;
  }

 private:
  /// A move is one heap and a *rest*: the amount, and up to two more heaps. This lists the nim-sums
  /// below M of the rests with these many tokens.
  void add_rests(Heap tokens) {
    const auto add_if_low = [&](ValueSet& set, Value sum) {
      if (sum < bounds_.low_values) set.insert(sum);
    };
    ValueSet& pairs = low_pairs_.emplace_back();
    for (Heap part = 1; 2 * part <= tokens && !threes_.empty(); ++part)
      add_if_low(pairs, values_[part] ^ values_[tokens - part]);
    const auto add = [&](ValueSet& set, std::vector<Heap> Amounts::*which) {
      if (std::ranges::binary_search(ones_.*which, tokens)) set.insert(0);
      for (const Heap take : twos_.*which) {
        if (take < tokens) add_if_low(set, values_[tokens - take]);
      }
      for (const Heap take : threes_.*which) {
        if (take < tokens) set |= low_pairs_[tokens - take];
      }
    };
    add(by_tail_[tokens], &Amounts::round);
    if (tokens >= 2 && (rule_.digit(tokens - 2) & kLeaveThree) != 0) has_twins_[tokens % 2] = true;
    ValueSet& steady = steady_.emplace_back(by_tail_[tokens]);
    if (has_twins_[tokens % 2]) steady.insert(0);
    add(any_.emplace_back(steady), &Amounts::head);
  }

  [[nodiscard]] bool has_move(Heap heap, Value value, const std::vector<ValueSet>& rests) const {
    for (Value sum = 0; sum < bounds_.low_values; ++sum) {
      for (const Heap part : heaps_of_value_[value ^ sum]) {
        if (part < heap && rests[heap - part].contains(sum)) return true;
      }
    }
    return false;
  }

  /// Whether the tail allows taking the whole heap, or a move leaves just two equal heaps.
  [[nodiscard]] bool has_steady_zero(Heap heap) const {
    if (rule_.tail().governs(heap) && (rule_.digit(heap) & kLeaveNone) != 0) return true;
    for (Heap take = heap - 2; take >= 0; take -= 2) {
      if ((rule_.digit(take) & kLeaveTwo) != 0) return true;
    }
    return false;
  }

  const Rule& rule_;
  const ValueArray& values_;
  SaltusBounds bounds_;
  Claim memory_;
  Amounts ones_{rule_, kLeaveOne};
  Amounts twos_{rule_, kLeaveTwo};
  Amounts threes_{rule_, kLeaveThree};
  std::vector<std::vector<Heap>> heaps_of_value_;
  SetsByResidue by_tail_{rule_.tail().period()};
  /// By parity, whether a rest of the latest tokens can be two equal heaps.
  std::array<bool, 2> has_twins_{};
  /// By the number of tokens.
  std::vector<ValueSet> low_pairs_;
  std::vector<ValueSet> steady_;
  std::vector<ValueSet> any_;
};

}  // namespace

std::optional<SaltusBounds> saltus_bounds(const Rule& rule, const ValueArray& values,
                                          const ArithmeticPeriod& period) {
  const Heap e = first_regular(period);
  const Heap p = period.period;
  const Heap s = period.saltus;
  if (std::max({e, p, s}) > kLargestBound) return std::nullopt;
  Heap above_all = 0;
  Heap least_lag = 0;
  Heap most_lag = 0;
  for (Heap heap = 0; heap < e + p; ++heap) {
    above_all = std::max<Heap>(above_all, Heap{values[heap]} + 1);
    least_lag = std::min(least_lag, s * heap - p * values[heap]);
    most_lag = std::max(most_lag, s * heap - p * values[heap]);
  }
  const Heap spread = most_lag - ((rule.all_bits() & kLeaveThree) != 0 ? 3 : 2) * least_lag;
  const Heap q = std::max<Heap>(rule.tail().period(), 1);
  Heap cycles = q / std::gcd(p, q);
  Heap low = above_all;
  if (rule.splits()) {
    low =
        static_cast<Heap>(std::bit_ceil<std::uint64_t>(std::max(above_all, spread / (2 * p) + 1)));
    cycles = std::lcm(std::lcm(cycles, 1 + p % 2), low / std::gcd(s, low));
  }
  if (cycles > kLargestBound / std::max(p, s) || low > kLargestBound) return std::nullopt;

  SaltusBounds bounds{low, cycles * p, cycles * s, spread / s, 0};
  const Heap high = first_heap_above(values, period, low + bounds.saltus);
  const Heap needed = rule.splits() ? 3 * high + std::max(rule.max_take(), rule.tail().start + q)
                                    : high + rule.tail().start + bounds.period;
  // With fewer heaps, find_arithmetic_period() might not see it yet.
  bounds.heaps = std::max(needed, 2 * (e + p) + 2);
  return bounds;
}

bool saltus_holds_for_ever(const Rule& rule, const ValueArray& values,
                           const ArithmeticPeriod& period, const SaltusBounds& bounds,
                           const Budget& budget) {
  if (!rule.splits()) return !rule.tail().bits.empty();
  if (EqualOptionSearch(rule, values, period, bounds).finds_one(budget)) return false;
  const CoverCheck cover(rule, values, bounds, budget);
  for (Heap heap = bounds.heaps - bounds.period; heap < bounds.heaps; ++heap) {
    budget.check();
    if (!cover.holds_at(heap)) return false;
  }
  return true;
}

}  // namespace nimsweep
