#include "analysis/verify/row_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/text.hpp"
#include "compute/rules/names.hpp"
#include "compute/rules/shape.hpp"
#include "compute/rules/standard_form.hpp"

namespace nimsweep {
namespace {

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, " "), word) > 0;
}

Fault check_present(const PlayCells& cells, std::initializer_list<Series> names) {
  for (const Series name : names) {
    if (!cells.file.series(cells.row, name))
      return fmt::format("it lacks the series {}", name.path);
  }
  return std::nullopt;
}

Fault check_identity(const Table& summary, std::size_t row, const Rule& rule) {
  const StandardForm form = standard_form(rule);
  if (summary.text("standard_form", row) != form.rule.code() ||
      summary.number("shift", row) != form.shift) {
    return fmt::format("its standard_form and shift are wrong: they should be {} and {}",
                       quote(form.rule.code()), form.shift);
  }
  for (const std::string_view name : split(summary.text("name", row), " ")) {
    const auto game = find_named_game(name);
    if (!game || parse_rule(game->code).code() != rule.code())
      return fmt::format("{} is not a name of it", quote(name));
  }
  return std::nullopt;
}

Fault check_status(const PlayCells& cells) {
  const std::string& status = cells.text("status");
  const std::string& stop = cells.text("stopped_by");
  if (cells.number("reached")
          ? !is_among(status, cells.play == Play::kNormal
                                  ? "proved observed none proved-saltus observed-saltus"
                                  : "proved observed none")
          : !status.empty())
    return fmt::format("its status {} does not fit the heaps that it reaches", quote(status));
  const bool periodic = !status.empty() && status != "none";
  if (cells.number("saltus").value_or(0) > 0 ? !status.ends_with("-saltus")
                                             : status.ends_with("-saltus"))
    return fmt::format("its status {} does not fit its saltus", quote(status));
  for (const std::string_view name : {"period", "preperiod", "repeats"}) {
    if (cells.number(name).has_value() != periodic)
      return fmt::format("its status is {}, but it has {} {}", quote(status), periodic ? "no" : "a",
                         name);
  }
  if (cells.is_unfinished() || (stop.empty() && status.empty())) return std::nullopt;
  if (!is_among(stop, "proof max_heap max_work time memory") || status.empty() ||
      (stop == "proof") != status.starts_with("proved")) {
    return fmt::format("its status is {}, but it is stopped_by {}", quote(status), quote(stop));
  }
  return std::nullopt;
}

/// The evidence that docs/methods.md requires for the word `observed`.
Fault check_evidence(const Findings& claim) {
  if (!claim.status().starts_with("observed")) return std::nullopt;
  const auto [preperiod, period] = claim.arithmetic ? claim.arithmetic->steps() : *claim.period;
  const Heap run = claim.reached + 1 - preperiod;
  if (run / 3 >= period && run >= preperiod && run - period >= 24) return std::nullopt;
  return fmt::format("{} heaps are too few to call the period {} observed", run, period);
}

Fault check_normal_cells(const PlayCells& cells, const Rule& rule) {
  const Table& statistics = cells.file.statistics();
  if (statistics.text("rule", cells.row) != rule.code() ||
      statistics.number("reached", cells.row) != cells.number("reached"))
    return "its statistics are of another rule or reach";
  if (!cells.number("reached")) return std::nullopt;
  const bool by_pairs = cells.text("method") == "pairs";
  const std::string_view methods = !rule.splits()                   ? "linear"
                                   : shape_of(rule).fits(kTwoParts) ? "sparse dense"
                                                                    : "pairs sparse dense";
  if (!is_among(cells.text("method"), methods))
    return fmt::format("its method cannot be {}", quote(cells.text("method")));
  if ((rule.splits() && !by_pairs) == statistics.text("mask", cells.row).empty())
    return "a rule has a mask if and only if it splits heaps, and its method is not pairs";
  const std::string& flip = statistics.text("flip", cells.row);
  if (!statistics.text("mask", cells.row).empty() && !is_among(flip, "never odd even"))
    return fmt::format("its flip cannot be {}", quote(flip));
  return check_present(
      cells, {series::kHistogram, series::kRecordHeaps, series::kRecordValues, series::kZeros});
}

Fault check_misere_cells(const PlayCells& cells, const Rule& rule) {
  const Table& summary = cells.file.summary();
  const std::string& method = cells.text("method");
  const std::string& kind = cells.text("kind");
  const std::string& status = summary.text("quotient_status", cells.row);
  if (method == (rule.splits() ? "linear" : "layers"))
    return fmt::format("its method cannot be {}", quote(method));
  if (!kind.empty() && !is_among(kind, method == "tameness" ? "tame" : "tame wild"))
    return fmt::format("its kind cannot be {}", quote(kind));
  if ((!status.empty() && !is_among(status, "proved partial")) ||
      summary.number("quotient_period", cells.row).has_value() != (status == "proved") ||
      summary.number("quotient_preperiod", cells.row).has_value() != (status == "proved") ||
      summary.number("quotient_order", cells.row).has_value() == status.empty()) {
    return fmt::format("its quotient_status {} does not fit the quotient's numbers", quote(status));
  }
  if (!status.empty())
    return check_present(cells,
                         {series::kProducts, series::kLosing, series::kHeapMap, series::kGrowth});
  if (is_among(method, "quotient tameness") || !kind.empty())
    return "its method or its kind rests on a quotient, but it has none";
  return std::nullopt;
}

}  // namespace

void Requested::Settings::allow_for(const Settings& other) {
  all_values = all_values && other.all_values;
  genus = genus && other.genus;
  layers = layers && other.layers;
  has_limits = has_limits || other.has_limits;
  for (std::size_t i = 0; i < plays.size(); ++i) {
    if (plays[i] && other.plays[i] && !other.plays[i]->counts) plays[i]->counts = false;
  }
}

const std::string& PlayCells::text(std::string_view name) const {
  return file.summary().text(fmt::format("{}_{}", to_string(play), name), row);
}

std::optional<std::int64_t> PlayCells::number(std::string_view name) const {
  // Only normal play has a saltus, and files of format 1 have none.
  const std::string column = fmt::format("{}_{}", to_string(play), name);
  if (name == "saltus" && file.summary().find(column) == nullptr) return std::nullopt;
  return file.summary().number(column, row);
}

Findings PlayCells::findings() const {
  Findings claim{std::nullopt, text("status") == "proved", number("reached").value_or(-1)};
  if (const auto period = number("period"))
    claim.period = {number("preperiod").value_or(0), *period};
  if (claim.period && text("status").ends_with("-saltus")) {
    claim.arithmetic = {claim.period->preperiod, claim.period->period,
                        number("saltus").value_or(0)};
    claim.arithmetic_proved = text("status") == "proved-saltus";
    claim.period.reset();
  }
  return claim;
}

bool PlayCells::is_unfinished() const {
  return is_among(text("stopped_by"), "missing unfinished failed");
}

Fault check_cells(const PlayCells& cells, const Rule& rule) {
  if (Fault fault = check_identity(cells.file.summary(), cells.row, rule)) return fault;
  if (Fault fault = check_status(cells)) return fault;
  if (Fault fault = check_evidence(cells.findings())) return fault;
  return cells.play == Play::kNormal ? check_normal_cells(cells, rule)
                                     : check_misere_cells(cells, rule);
}

Fault check_completeness(const PlayCells& cells, const Rule& rule, const Requested& of_all) {
  const auto stage = static_cast<std::size_t>(cells.number("stage").value_or(0));
  if (stage >= of_all.stages.size()) return fmt::format("its config has no stage {}", stage);
  const Requested::Settings& requested = of_all.stages[stage];
  const std::string& stop = cells.text("stopped_by");
  const auto& wanted = requested.in(cells.play);
  if (!wanted || stop.empty())
    return wanted ? "its config asks for it, but it has no results"
                  : "its config does not ask for it";
  if (cells.is_unfinished()) return std::nullopt;
  const Heap reached = cells.findings().reached;
  if (stop == "max_heap" && reached < wanted->least_reach)
    return fmt::format("it is stopped_by max_heap, but reaches only heap {}", reached);

  const bool misere = cells.play == Play::kMisere;
  const auto terms = cells.file.series(cells.row, sequence_of(cells.play));
  if (!misere && requested.all_values && terms && terms->size() <= reached)
    return fmt::format("{} heaps are stored, but it claims to reach {}", terms->size(), reached);

  // Genus and counts come last, so a limit may have left nothing of them.
  const bool had_room = !requested.has_limits && !is_among(stop, "time memory");
  // Misère positions are counted in a layer or a quotient.
  const bool countable =
      !misere || rule.splits() || !cells.file.summary().text("quotient_status", cells.row).empty();
  for (const auto& [is_due, name] :
       {std::pair(misere && requested.layers && rule.splits(), series::kLayer),
        {misere && requested.genus && had_room, series::kGenus},
        {wanted->counts && countable && had_room, counts_of(cells.play)}}) {
    if (Fault fault = is_due ? check_present(cells, {name}) : std::nullopt)
      return *fault + ", which its config asks for";
  }
  return std::nullopt;
}

}  // namespace nimsweep
