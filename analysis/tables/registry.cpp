#include "analysis/tables/registry.hpp"

#include <fmt/format.h>

#include "analysis/tables/counter_tables.hpp"
#include "analysis/tables/layer_tables.hpp"
#include "analysis/tables/losing_heaps.hpp"
#include "analysis/tables/quotient_latex.hpp"
#include "analysis/tables/quotient_tables.hpp"
#include "analysis/tables/sweep_tables.hpp"
#include "analysis/tables/value_tables.hpp"
#include "compute/base/error.hpp"

namespace nimsweep {
namespace {

/// A column for each of some series of equal length, after one that counts the rows, if it is
/// named.
Table series_table(const StoredRule& stored, std::string_view index,
                   std::initializer_list<std::pair<std::string_view, Series>> columns) {
  Table table;
  for (const auto& [name, series] : columns) {
    std::vector<std::int64_t> numbers = stored.numbers(series);
    if (numbers.empty()) break;
    if (table.rows() == 0)
      table = index.empty() ? Table(numbers.size()) : Table::numbered(index, numbers.size());
    table.numbers(name) = std::move(numbers);
  }
  return table;
}

Heap known_values(const StoredRule& stored) { return stored.normal.known(); }

Table histogram(const StoredRule& stored, const TableScope& scope) {
  if (scope.from || scope.to) return histogram_of_range(stored, scope);
  return series_table(stored, "value", {{"count", series::kHistogram}});
}

Table records(const StoredRule& stored, const TableScope& /*scope*/) {
  return series_table(stored, "",
                      {{"heap", series::kRecordHeaps}, {"value", series::kRecordValues}});
}

Table zeros(const StoredRule& stored, const TableScope& /*scope*/) {
  return series_table(stored, "", {{"heap", series::kZeros}});
}

}  // namespace

TableScope heap_range(std::optional<Heap> from, std::optional<Heap> to) {
  check_count("--from", from);
  check_count("--to", to);
  if (from && to && *from > *to)
    throw InputError(fmt::format("--from: {} is beyond --to {}", *from, *to));
  return {from, to};
}

std::span<const TableKind> table_kinds() {
  using enum PlayOf;
  constexpr unsigned kOfRules = kOfTheSweep | kTakesColumns;
  constexpr unsigned kList = kTakesColumns | kTakesBFile;
  constexpr unsigned kOfHeaps = kList | kTakesRange;
  constexpr std::string_view kByReach = "--known-to chooses rules by their reach";
  constexpr std::string_view kLayer = "a rule that splits, and store_layers = true";
  // clang-format off
  static const std::vector<TableKind> kTables = {
      {.name = "summary", .play = kChosen, .traits = kOfRules, .write = write_summary,
       .instead_of_range = kByReach},
      {.name = "statistics", .play = kChosen, .traits = kOfRules, .write = write_statistics,
       .instead_of_range = kByReach},
      {.name = "overview", .play = kChosen, .traits = kOfRules, .write = write_overview,
       .instead_of_range = kByReach},
      {.name = "values", .play = kNormal, .traits = kOfHeaps | kTakesOne, .write = write_terms},
      {.name = "outcomes", .play = kMisere, .traits = kOfHeaps | kTakesOne, .write = write_terms},
      {.name = "p-heaps", .play = kChosen, .traits = kOfHeaps, .write = write_p_heaps},
      {.name = "residues", .play = kChosen, .traits = kOfOneRule | kTakesRange | kTakesPeriod,
       .write = write_residues},
      {.name = "layout", .play = kChosen,
       .traits = kOfOneRule | kTakesRange | kTakesWidth | kTakesPlus,
       .write = write_layout},
      {.name = "histogram", .play = kNormal, .traits = kOfHeaps, .make = histogram,
       .index = "value", .reach = known_values},
      {.name = "records", .play = kNormal, .traits = kOfHeaps, .make = records,
       .title = "Values that exceed all before them",
       // No new value comes after the first period, unless it has a saltus.
       .reach = [](const StoredRule& stored) {
         return stored.normal.arithmetic_proof() ? stored.normal.reached() : known_values(stored);
       }},
      {.name = "zeros", .play = kNormal, .traits = kList, .make = zeros,
       .instead_of_range = "try --table p-heaps"},
      {.name = "rare-heaps", .play = kNormal, .traits = kOfHeaps, .make = rare_heap_table,
       .reach = known_values, .needs = "a rule with a mask in the table statistics"},
      {.name = "twins", .play = kChosen, .traits = kOfRules, .write = write_twins,
       .instead_of_range = kByReach},
      {.name = "quotient", .play = kMisere, .traits = kList, .make = quotient_table,
       .write = write_quotients, .numbers = quotient_number_columns()},
      {.name = "heap-map", .play = kMisere, .traits = kOfHeaps | kTakesWidth, .make = heap_map_table,
       .title = "Each heap's element of the quotient", .index = "heap",
       .numbers = {.formulas = {"element"}}},
      {.name = "growth", .play = kMisere, .traits = kOfHeaps, .make = growth_table,
       .title = "Growth of the quotient",
       .reach = [](const StoredRule& stored) { return stored.quotient.value().known(); }},
      {.name = "genus", .play = kMisere, .traits = kOfHeaps | kTakesWidth, .make = genus_table,
       .title = "Genus", .index = "heap", .numbers = {.formulas = {"genus"}}},
      {.name = "counts", .play = kMisereIfAny, .traits = kList, .make = count_table,
       .title = "P-positions by their total", .index = "total", .numbers = {{"normal", "misere"}}},
      {.name = "winning-moves", .play = kMisere, .traits = kOfHeaps, .make = winning_move_table,
       .title = "Winning moves in misère play", .index = "heap",
       .numbers = {.formulas = {"winning_move"}}, .needs = kLayer},
      {.name = "pairs", .play = kMisere, .traits = kOfHeaps, .make = pair_table, .needs = kLayer},
      {.name = "differences", .play = kMisere, .traits = kOfHeaps, .make = difference_table,
       .title = "Where misère and normal outcomes differ", .reach = difference_reach,
       .needs = "both kinds of play"},
      {.name = "candidates", .play = kMisere, .traits = kList | kTakesPlus, .make = candidate_table,
       .title = "Periods that the misère outcomes have suggested",
       .needs = "misere outcomes without a proved period, to heap 5,000 at most, and with "
                "--plus a stored layer or quotient that covers those heaps"},
      {.name = "distinctions", .play = kMisere, .traits = kOfHeaps | kTakesPeriod,
       .make = distinction_table, .title = "What tells a heap from the one a normal period later",
       .index = "heap", .numbers = {.formulas = {"position"}},
       .needs = "store_layers = true, a layer beyond the period, and --period unless normal play "
                "has a proved one"},
      {.name = "certificate", .play = kMisere, .traits = kOfOneRule, .write = write_certificate},
      {.name = "counter", .play = kMisere, .traits = kOfOneRule, .write = write_counter},
  };
  // clang-format on
  return kTables;
}

std::vector<std::string_view> table_names() {
  std::vector<std::string_view> names;
  for (const TableKind& kind : table_kinds()) names.push_back(kind.name);
  return names;
}

}  // namespace nimsweep
