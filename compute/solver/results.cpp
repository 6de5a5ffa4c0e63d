#include "compute/solver/results.hpp"

#include <fmt/format.h>

#include "compute/base/text.hpp"
#include "compute/solver/solver.hpp"

namespace nimsweep {
namespace {

/// Whether a heap is rare depends on its value and its parity. So under a proved period p, a rare
/// heap n from the preperiod on recurs at n + 2p, n + 4p, and so on. The data of a proof hold two
/// whole periods, so if they have no such heap, there is none. A short proof holds only one, but
/// its theorem shows that no later heap is rare.
void add_end_of_rare_heaps(const Table& summary, Table& statistics) {
  std::vector<std::string>& cells = statistics.texts("rare_heaps_stop");
  for (std::size_t row = 0; row < std::min(summary.rows(), statistics.rows()); ++row) {
    if (summary.text("normal_status", row) != "proved" || !statistics.number("rare_heaps", row))
      continue;
    const bool recur =
        statistics.number("last_rare", row) >= summary.number("normal_preperiod", row);
    cells[row] = recur ? "never" : "yes";
  }
}

constexpr std::size_t kMostAmountColumns = 16;

bool is_set_code(std::string_view code) { return code.starts_with("sub("); }

bool is_about_sets(std::span<const std::string> codes, std::string_view config) {
  return lower(config).find("subsets") != std::string::npos ||
         (codes.size() >= 2 && std::ranges::all_of(codes, is_set_code));
}

/// The columns amount_1, amount_2, ... of the subtraction sets.
void add_amounts(Table& summary) {
  const std::vector<std::string>& codes = summary.texts("rule");
  for (std::size_t row = 0; row < codes.size(); ++row) {
    if (!is_set_code(codes[row]) || std::ranges::count(codes[row], ',') >= Heap{kMostAmountColumns})
      continue;
    const std::vector<Heap> amounts = parse_rule(codes[row]).takes(kLeaveOne);
    for (std::size_t i = 0; i < amounts.size() && amounts.size() <= kMostAmountColumns; ++i)
      summary.numbers(fmt::format("amount_{}", i + 1))[row] = amounts[i];
  }
}

}  // namespace

void add_derived_columns(Table& summary, Table& statistics, std::string_view test) {
  add_end_of_rare_heaps(summary, statistics);
  if (lower(test).find("amount_") == std::string::npos) return;
  for (std::size_t i = 1; i <= kMostAmountColumns; ++i)
    summary.numbers(fmt::format("amount_{}", i));
  add_amounts(summary);
}

Results::Results(const Path& folder_or_file, const Budget& budget)
    : ResultsReader(folder_or_file, budget), rows_(summary_, statistics_) {
  add_end_of_rare_heaps(summary_, statistics_);
  if (is_about_sets(summary_.texts("rule"), config())) add_amounts(summary_);
}

bool Results::has(Play play) const {
  const Table::Column& endings = summary_.column(fmt::format("{}_stopped_by", to_string(play)));
  for (std::size_t row = 0; row < rows(); ++row) {
    if (endings[row] != Cell()) return true;
  }
  return false;
}

StoredRule Results::rule(std::size_t row) const {
  // The solver that replays values is made at the first need, and shared by all copies.
  const auto solver = std::make_shared<std::optional<Solver>>();
  const auto replay = [this, row, solver](Play play, Heap first, std::span<Value> values) {
    const Folder folder{path().parent_path()};
    if (!*solver) {
      if (!catalog_) catalog_.emplace(folder);
      Solver saved(parse_rule(code(row)), goal_of(play), MemoryPool::unlimited(),
                   {.standard_form = true, .keep_values = false});
      saved.resume(*catalog_);
      solver->emplace(std::move(saved));
    }
    if ((*solver)->known() >= result(row).in(play).known()) return (*solver)->read(first, values);
    throw Error(about(
        folder.parts(),
        fmt::format(
            "the values of {} from heap {} on were not stored, and no part here can replay them",
            quote(code(row)), series(row, sequence_of(play)).value().size())));
  };
  return {result(row), [this, row](Series name) { return series(row, name); }, replay};
}

std::optional<std::size_t> Results::find(std::string_view code) const {
  if (row_of_code_.empty()) {
    for (std::size_t row = 0; row < rows(); ++row) row_of_code_.emplace(this->code(row), row);
  }
  const auto found = row_of_code_.find(code);
  return found == row_of_code_.end() ? std::nullopt : std::optional(found->second);
}

std::unique_ptr<Evaluator> load_misere_evaluator(const StoredRule& stored, Heaps position,
                                                 const Budget& budget, MemoryPool& pool) {
  const Rule rule = stored.rule();
  for (const MethodEntry& method : misere_methods()) {
    if (!method.supports(rule)) continue;
    if (auto evaluator = method.load_evaluator(stored, position, budget, pool)) return evaluator;
  }
  return nullptr;
}

Table Results::facts() const {
  Table both(rows());
  for (const Table* table : {&summary_, &statistics_}) {
    for (const Table::Column& column : table->columns()) {
      if (!is_layout_column(column.name) && both.find(column.name) == nullptr) both.add(column);
    }
  }
  return both;
}

}  // namespace nimsweep
