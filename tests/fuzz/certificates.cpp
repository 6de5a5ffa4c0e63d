#include "analysis/verify/checkers.hpp"
#include "analysis/verify/small_positions.hpp"
#include "compute/rules/parse.hpp"
#include "tests/fuzz/targets.hpp"

namespace nimsweep::fuzz {
namespace {

/// The product of `x` with each element, found by writing `x` in the generators.
Certificate::Numbers products_of(const Certificate& claim, std::int64_t x) {
  std::vector<Certificate::Numbers> rows(1);
  for (std::int64_t y = 0; y < claim.order; ++y) rows[0].push_back(y);
  for (std::size_t i = 0; rows.at(i)[0] != x; ++i) {
    for (const Certificate::Numbers& generator : claim.generators) {
      Certificate::Numbers row = rows[i];
      for (std::int64_t& y : row) y = generator[y];
      if (std::ranges::count(rows, row) == 0) rows.push_back(row);
    }
  }
  return *std::ranges::find_if(rows, [&](const auto& row) { return row[0] == x; });
}

/// Against a search of the game tree, on all positions of a few tokens.
void check_predictions(const Certificate& claim) {
  constexpr Heap kTokens = 9;
  const Heap known = std::ssize(claim.heap_map);
  std::vector<Certificate::Numbers> heaps;
  for (Heap heap = 0; heap <= kTokens && (heap < known || claim.period); ++heap) {
    heaps.push_back(heap < known ? products_of(claim, claim.heap_map[heap])
                                 : heaps.at(heap - claim.period->period));
  }
  SmallPositions search(parse_rule(claim.rule));
  for (Heap total = 0; total <= kTokens; ++total) {
    for (const auto& position : partitions_of(total, std::ssize(heaps) - 1)) {
      std::int64_t element = 0;
      for (const Heap heap : position) element = heaps[heap][element];
      require((std::ranges::count(claim.p_portion, element) > 0) ==
                  search.is_losing(Play::kMisere, position),
              "an accepted certificate predicts outcomes rightly");
    }
  }
}

void check_predictions(const CounterClaim& claim, const Rule& rule) {
  constexpr Heap kTokens = 12;
  SmallPositions search(rule);
  for (Heap total = 1; total <= kTokens; ++total) {
    for (const auto& position : partitions_of(total, total)) {
      const auto leader = std::ranges::max_element(position);
      const Heap row = claim.row(*leader);
      std::int64_t rest = 0;
      std::int64_t lead = claim.weight(*leader);
      for (auto heap = position.begin(); heap != position.end(); ++heap) {
        if (heap == leader) continue;
        rest = claim.products[rest][claim.elements[claim.row(*heap)]];
        lead -= claim.weight(*heap);
      }
      const std::int64_t k = claim.threshold;
      const char outcome = lead <= -k ? claim.balanced[claim.products[claim.elements[row]][rest]]
                                      : claim.table[row][rest][std::min(lead, k) + k - 1];
      require((outcome == 'P') == search.is_losing(Play::kMisere, position),
              "an accepted counter predicts outcomes rightly");
    }
  }
}

}  // namespace

bool certificates(std::string_view bytes) {
  const auto claim = accepted([&] { return parse_certificate(bytes, "c.json"); });
  if (!claim) return false;
  const std::string json = to_json(*claim);
  require(to_json(parse_certificate(json, "c.json")) == json, "a certificate is read back");
  // A checker refuses a kind of rule that it does not support.
  const auto fault = accepted([&] { return check_certificate(*claim); });
  if (!fault || *fault) return false;
  if (claim->method != "counter") check_predictions(*claim);
  if (claim->counter) check_predictions(*claim->counter, parse_rule(claim->rule));
  return true;
}

}  // namespace nimsweep::fuzz
