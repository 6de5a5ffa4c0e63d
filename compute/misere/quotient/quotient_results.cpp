// What a QuotientEngine can say of its quotient, and how that is read back from results.h5.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "compute/misere/quotient/presentation.hpp"
#include "compute/misere/quotient/quotient_engine.hpp"
#include "compute/normal/nim_sum.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/view.hpp"

namespace nimsweep {
namespace {

class QuotientEvaluator final : public Evaluator {
 public:
  QuotientEvaluator(Rule rule, Solution solution)
      : rule_(std::move(rule)), solution_(std::move(solution)) {}

  [[nodiscard]] bool serves(Heaps position) const override {
    return solution_.covers(largest_heap(position));
  }
  [[nodiscard]] bool is_losing(Heaps position) const override {
    return solution_.monoid.is_losing(solution_.product(position));
  }

  [[nodiscard]] MoveTest move_test(Heaps position, std::size_t index) const override {
    const Element others =
        solution_.product(position.first(index), solution_.product(position.subspan(index + 1)));
    return [this, others](const WideMove& move) {
      return solution_.monoid.is_losing(
          solution_.product(std::array{move.third, move.smaller, move.larger}, others));
    };
  }

  [[nodiscard]] std::optional<Period> period() const override { return solution_.period; }

  [[nodiscard]] std::string working(Heaps position) const override {
    std::vector<std::string> factors;
    for (const Heap heap : position) factors.push_back(name(solution_.element(heap)));
    if (factors.size() < 2) return name(solution_.product(position));
    return fmt::format("{} = {}", fmt::join(factors, " * "), name(solution_.product(position)));
  }

  [[nodiscard]] std::string_view method() const override { return "quotient"; }

  [[nodiscard]] std::string principle() const override {
    std::vector<std::string> losing;
    for (std::size_t x = 0; x < solution_.monoid.order(); ++x) {
      if (solution_.monoid.is_losing(static_cast<Element>(x)))
        losing.push_back(name(static_cast<Element>(x)));
    }
    return fmt::format(
        "A position is P when the product of its heaps' elements is in {{{}}}, in the quotient of "
        "order {}{}",
        fmt::join(losing, ", "), solution_.monoid.order(),
        period() ? period_clause("The elements", rule_)
                 : fmt::format(" of the heaps to {}", solution_.reached()));
  }

 private:
  [[nodiscard]] std::string name(Element x) const { return element_name(solution_.monoid, x); }

  Rule rule_;
  Solution solution_;
};

/// For a game that is tame, or goes on tamely: normal play decides what is beyond the quotient.
class ContinuedEvaluator final : public Evaluator {
 public:
  ContinuedEvaluator(const Rule& rule, Solution solution, KnownHeaps values)
      : last_(solution.reached()),
        small_(rule, std::move(solution)),
        large_(nim_sum_evaluator(rule, std::move(values))) {}

  [[nodiscard]] bool serves(Heaps position) const override { return large_->serves(position); }
  [[nodiscard]] bool is_losing(Heaps position) const override {
    return deciding(position).is_losing(position);
  }
  [[nodiscard]] std::string working(Heaps position) const override {
    return deciding(position).working(position);
  }
  [[nodiscard]] std::string_view method() const override { return small_.method(); }
  [[nodiscard]] std::string principle() const override {
    return fmt::format("{}. With a larger heap, it is P when its nim-sum is 0", small_.principle());
  }

 private:
  [[nodiscard]] const Evaluator& deciding(Heaps position) const {
    if (largest_heap(position) <= last_) return small_;
    return *large_;
  }

  Heap last_;
  QuotientEvaluator small_;
  std::unique_ptr<Evaluator> large_;
};

std::vector<Element> elements_to(Heap last, const ValueSource& source) {
  std::vector<Element> elements(last + 1);
  for_each_value(0, last + 1, source,
                 [&](Heap heap, Value x) { elements[heap] = static_cast<Element>(x); });
  return elements;
}

}  // namespace

QuotientResult QuotientEngine::figures(Numbering numbering) const {
  const View view(*this, numbering);
  const Findings findings = proof() ? view.findings() : Findings{{}, false, view.reached()};
  return {growth_.back().order, growth_.back().p_count, findings.period, findings.reached};
}

std::vector<Growth> QuotientEngine::growth(Heap shift) const {
  std::vector<Growth> shifted = growth_;
  for (Growth& step : std::span(shifted).subspan(1)) step.heap += shift;
  return shifted;
}

Solution QuotientEngine::solution(Numbering numbering) const {
  const View view(*this, numbering);
  const QuotientResult found = figures(numbering);
  return {Monoid(actions_), elements_to(found.reached, view.source()), found.period, tameness_,
          growth(numbering.shift)};
}

void QuotientEngine::describe(Numbering numbering, SavedResult& saved) const {
  if (reached() == 0) return;
  saved.result.tameness = tameness_;
  saved.result.quotient = figures(numbering);
  saved.add<Element>(series::kProducts, actions_.products);
  saved.add<std::uint8_t>(series::kLosing, actions_.losing);
  saved.series.push_back(
      View(*this, numbering)
          .as_series(series::kHeapMap, saved.result.quotient->reached, sizeof(Element)));
  std::vector<std::int64_t> numbers;
  for (const auto [heap, order, p_count] : growth(numbering.shift))
    numbers.insert(numbers.end(), {heap, order, p_count});
  saved.add<std::int64_t>(series::kGrowth, numbers);
}

std::vector<Growth> load_growth(const StoredRule& stored) {
  const std::vector<std::int64_t> numbers = stored.numbers(series::kGrowth);
  std::vector<Growth> growth;
  for (std::size_t i = 0; i + 2 < numbers.size(); i += 3)
    growth.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  return growth;
}

std::optional<Solution> Solution::load(const StoredRule& stored) {
  const auto map = stored.quotient ? stored.find(series::kHeapMap) : std::nullopt;
  if (!map) return std::nullopt;
  const std::vector<std::int64_t> products = stored.numbers(series::kProducts);
  const std::vector<std::int64_t> losing = stored.numbers(series::kLosing);
  if (losing.empty()) throw Error("the file lacks the quotient of " + stored.code);
  return Solution{Monoid({{products.begin(), products.end()}, {losing.begin(), losing.end()}}),
                  elements_to(map->size() - 1,
                              [&](Heap first, std::span<Value> part) { map->read(first, part); }),
                  stored.quotient->period, stored.tameness, load_growth(stored)};
}

Counts QuotientEngine::count_losing(Numbering numbering, Heap last, const Budget& budget) const {
  const View view(*this, numbering);
  last = std::min(last, view.known());
  const std::vector<Element> elements = elements_to(last, view.source());
  const Monoid monoid(actions_);
  const auto add_heap = [&](Heap heap) {
    std::vector<Value> products(monoid.order());
    for (Element x = 0; x < monoid.order(); ++x) products[x] = monoid.product(elements[heap], x);
    return products;
  };
  return count_by_value(last, actions_.losing, add_heap, budget, pool_);
}

std::unique_ptr<Evaluator> QuotientEngine::evaluator(Numbering numbering, Heaps position,
                                                     const Budget& budget) const {
  const Heap largest = largest_heap(position);
  if (largest <= View(*this, numbering).known())
    return std::make_unique<QuotientEvaluator>(numbering.rule, solution(numbering));
  const bool is_firm = too_large_ && tameness_ == Tameness::kTame && normal_ &&
                       largest < std::min(View(*normal_, numbering).known(), kHeapLimit);
  if (!is_firm && (!goes_on_tamely_ || largest > last_outcome() + numbering.shift)) return nullptr;
  return std::make_unique<ContinuedEvaluator>(numbering.rule, solution(numbering),
                                              View(*normal_, numbering).heaps_to(largest, budget));
}

std::unique_ptr<Evaluator> QuotientEngine::load_evaluator(const StoredRule& stored, Heaps position,
                                                          const Budget& /*budget*/,
                                                          MemoryPool& /*pool*/) {
  if (!stored.quotient || largest_heap(position) > stored.quotient->known()) return nullptr;
  auto solution = Solution::load(stored);
  return solution ? std::make_unique<QuotientEvaluator>(stored.rule(), *std::move(solution))
                  : nullptr;
}

}  // namespace nimsweep
