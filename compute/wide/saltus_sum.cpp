#include "compute/wide/saltus_sum.hpp"

#include <fmt/format.h>

#include "compute/sequence/for_each_value.hpp"
#include "compute/wide/saltus_proof.hpp"

namespace nimsweep {

SaltusSum::SaltusSum(const Rule& rule, const ArithmeticPeriod& period, Heap reached,
                     const ValueSource& source, MemoryPool& pool)
    : period_(period), reached_(reached), values_(pool) {
  for_each_value(0, period.preperiod + period.period + 1, source,
                 [&](Heap, Value value) { values_.push_back(value); });
  const SaltusBounds bounds = saltus_bounds(rule, values_, period).value();
  stride_ = {period.preperiod, bounds.period, bounds.saltus};
}

BigInt SaltusSum::value_of(const BigInt& heap) const {
  return big_value(period_, heap,
                   [&](Heap small, std::span<Value> one) { values_.read(small, one); });
}

BigInt SaltusSum::sum_of(std::span<const BigInt> position) const {
  BigInt sum;
  for (const BigInt& heap : position) sum ^= value_of(heap);
  return sum;
}

std::string SaltusSum::big_working(std::span<const BigInt> position) const {
  std::string terms;
  for (const BigInt& heap : position)
    terms += (terms.empty() ? "" : " xor ") + value_of(heap).str();
  return (position.size() < 2 ? "" : terms + " = ") + sum_of(position).str();
}

bool SaltusSum::is_losing(Heaps position) const {
  return sum_of(std::vector<BigInt>(position.begin(), position.end())) == 0;
}

Evaluator::MoveTest SaltusSum::test_for_value(const BigInt& wanted) const {
  const Heap narrow = wanted < kHeapLimit ? static_cast<Heap>(wanted) : -1;
  return [this, narrow](const WideMove& move) {
    Heap sum = 0;
    for (const Heap heap : {move.third, move.smaller, move.larger})
      sum ^= continued(values_, period_, heap);
    return sum == narrow;
  };
}

Evaluator::MoveTest SaltusSum::move_test(Heaps position, std::size_t index) const {
  return test_for_value(sum_of(std::vector<BigInt>(position.begin(), position.end())) ^
                        value_of(position[index]));
}

std::string SaltusSum::principle() const {
  return fmt::format(
      "A position is P when the nim-sum of its heaps' values is 0. The values have period {} and "
      "saltus {} from heap {}, proved with the heaps to {}",
      period_.period, period_.saltus, period_.preperiod, reached_);
}

}  // namespace nimsweep
