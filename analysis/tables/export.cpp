#include "analysis/tables/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/tables/conditions.hpp"
#include "analysis/tables/unfinished.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"

namespace nimsweep {
namespace {

const TableKind& find_kind(const std::string& typed) {
  const std::string name = replace_all(lower(typed), "_", "-");
  const auto found = std::ranges::find(table_kinds(), name, &TableKind::name);
  if (found != table_kinds().end()) return *found;
  throw InputError("--table: there is no table " + quote(name) + suggest(name, table_names()));
}

void refuse_idle_options(const TableKind& kind, const ExportRequest& request) {
  const auto refuse = [&](bool idle, std::string_view option, std::string_view advice = "") {
    if (!idle) return;
    throw InputError(fmt::format("{}: the table {} has no use for it{}{}", option, kind.name,
                                 advice.empty() ? "" : "; ", advice));
  };
  const TableScope& scope = request.scope;
  refuse((scope.from || scope.to) && !kind.has(kTakesRange), scope.to ? "--to" : "--from",
         kind.instead_of_range);
  refuse(scope.period && !kind.has(kTakesPeriod), "--period");
  refuse(!scope.plus.empty() && !kind.has(kTakesPlus), "--plus",
         "try --table layout or --table candidates");
  refuse(request.width && !kind.has(kTakesWidth), "--width", "try --table layout");
  refuse(request.one && !kind.has(kTakesOne), "--one", "try --table outcomes or --table values");
  refuse(!request.columns.empty() && !kind.has(kTakesColumns), "--columns");
  refuse(request.limit && (!kind.has(kTakesColumns) || request.width), "--limit", "try --to");
  refuse(request.filter.play == Play::kMisere && kind.play == PlayOf::kNormal, "--misere",
         "try --table outcomes, or --where misere_status=proved");
}

/// A key that is no column of the rules sorts the rows of each rule's own table.
void sort_rules(Export& job) {
  if (job.request.sort.empty()) return;
  const Table facts = job.results.facts();
  std::vector<SortKey> rule_keys;
  for (SortKey key : job.request.sort) {
    // A quotient is one row, whose `order` is the rule's `quotient_order`.
    if (job.kind.name == "quotient" && facts.find("quotient_" + key.column) != nullptr)
      key.column.insert(0, "quotient_");
    (job.kind.make != nullptr && facts.find(key.column) == nullptr ? job.row_keys : rule_keys)
        .push_back(key);
  }
  sort_rows(facts, rule_keys, job.rows);
}

/// A condition on no column of the rules is taken out of `filter`, to test the table's own rows.
void set_row_conditions(Export& job, RuleFilter& filter) {
  if (!job.kind.has(kTakesColumns)) return;
  job.rule_columns = job.results.summary().column_names();
  std::ranges::copy(job.results.statistics().column_names(), std::back_inserter(job.rule_columns));
  std::erase_if(job.rule_columns, is_layout_column);
  for (const std::string& condition : std::exchange(filter.conditions, {})) {
    const bool of_rules = std::ranges::count(job.rule_columns, tested_column(condition)) > 0;
    (of_rules ? filter.conditions : job.row_conditions).push_back(condition);
  }
}

/// The columns follow from the request, not from how many rules it happens to match.
void choose_rule_column(Export& job) {
  const std::vector<std::string>& asked = job.request.rules;
  if (asked.size() == 1 && !is_pattern(asked[0])) return;
  if (is_for_oeis(job.format) || job.kind.has(kOfOneRule) || job.request.width) {
    if (job.rows.size() == 1) return;
    throw InputError(fmt::format("{} is of one rule; choose it with --rule",
                                 is_for_oeis(job.format) ? "a sequence for the OEIS"
                                 : job.request.width     ? "a layout"
                                                         : "this table"));
  }
  for (const std::size_t row : job.rows)
    job.rule_width = std::max(job.rule_width, short_label(job.results.code(row)).size());
}

}  // namespace

Shortfall export_table(const Results& results, const ExportRequest& request, Output out) {
  const TableKind& kind = find_kind(request.table);
  const Format format =
      at_place("--format", [&] { return parse_format(request.format, kind.has(kTakesBFile)); });
  refuse_idle_options(kind, request);
  refuse_idle_caption(request.caption, format);
  if (!request.sort.empty() && (is_for_oeis(format) || request.width))
    throw InputError(
        "--sort: the terms of a b-file, an OEIS entry or a layout stay in their order");
  RuleFilter filter = request.filter;
  if (kind.play == PlayOf::kMisere || !request.scope.plus.empty() ||
      (kind.play == PlayOf::kMisereIfAny && results.has(Play::kMisere)))
    filter.play = Play::kMisere;
  Export job{results, kind, request, out, format, filter.play};
  set_row_conditions(job, filter);
  if (!job.row_conditions.empty() && (format == Format::kOeis || request.width))
    throw InputError("--where: an OEIS entry or a layout can leave out no term");
  job.rows = choose_rules(results, request.rules, filter, request.scope.budget);
  if (job.rows.empty() && !kind.has(kOfTheSweep))
    throw InputError(about(results.path(), "no rule in it meets the conditions"));
  sort_rules(job);
  choose_rule_column(job);
  const auto warning = request.notify ? unfinished_work(results) : std::nullopt;
  if (warning) request.notify(*warning);
  kind.write(job);
  return job.shortfall;
}

}  // namespace nimsweep
