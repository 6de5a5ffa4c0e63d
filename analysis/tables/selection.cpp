#include "analysis/tables/selection.hpp"

#include <algorithm>

#include "analysis/tables/conditions.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/sequence/twins.hpp"
#include "compute/store/schema.hpp"

namespace nimsweep {
namespace {

const Table::Column& column_of(const Table& table, std::string_view name) {
  return table.columns()[place_of(name, table.column_names())];
}

/// `text` itself, unless it is the short label of a stored rule.
std::string_view code_with_label(const Results& results, std::string_view text) {
  for (std::size_t row = 0; row < results.rows() && text.find("...#") != std::string_view::npos;
       ++row) {
    if (short_label(results.code(row)) == text) return results.code(row);
  }
  return text;
}

std::vector<std::size_t> match_patterns(const Results& results,
                                        std::span<const std::string> patterns) {
  std::vector<std::size_t> rows = all_rows(results.summary());
  if (patterns.empty()) return rows;

  std::vector<bool> taken(rows.size());
  rows.clear();
  for (const std::string& text : patterns) {
    bool matched = false;
    for (const Rule& rule : parse_rules(code_with_label(results, text))) {
      const std::optional<std::size_t> row = results.find(rule.code());
      if (!row) continue;
      matched = true;
      if (!taken[*row]) rows.push_back(*row);
      taken[*row] = true;
    }
    if (!matched) throw InputError(about(results.path(), "it holds no rule " + quote(text)));
  }
  return rows;
}

void keep_distinct(const Results& results, Play play, const Budget& budget,
                   std::vector<std::size_t>& rows) {
  const std::vector<std::optional<Twin>> twins = stored_twins(results, play, budget);
  std::vector<std::size_t> classes;
  std::vector<Heap> known;
  for (const std::size_t row : rows) {
    classes.push_back(twins[row] ? results.find(twins[row]->code).value_or(row) : row);
    known.push_back(results.result(row).in(play).known());
  }
  const std::vector<std::size_t> chosen = representatives(classes, known);
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (chosen[i] == i) kept.push_back(rows[i]);
  }
  rows = std::move(kept);
}

/// A text that sorts `sub(1,2)` before `sub(1,10)`: each number in brackets starts with a letter
/// for its length. The digits of a code stay as they are.
std::string in_numeric_order(std::string_view code) {
  std::size_t at = std::min(code.find('('), code.size());
  std::string text(code.substr(0, at));
  while (at < code.size()) {
    const std::size_t end = std::min(code.find_first_not_of("0123456789", at), code.size());
    if (end > at) text += static_cast<char>('A' + (end - at));
    text += code.substr(at, end + 1 - at);
    at = end + 1;
  }
  return text;
}

}  // namespace

Play play_of_twins(const Results& results, Play asked) {
  return results.has(Play::kNormal) ? asked : Play::kMisere;
}

std::vector<std::optional<Twin>> stored_twins(const Results& results, Play play,
                                              const Budget& budget) {
  std::vector<std::optional<Twin>> twins(results.rows());
  if (!results.made_of().empty()) {
    for (std::size_t row = 0; row < twins.size(); ++row)
      twins[row] = results.result(row).in(play).same_as;
    return twins;
  }
  std::vector<TwinCandidate> candidates;
  for (std::size_t row = 0; row < twins.size(); ++row) {
    budget.check();
    candidates.push_back(
        twin_candidate(results.rule(row), play, results.summary().text("standard_form", row)));
  }
  const std::vector<Kinship> kin = find_twins(
      candidates, play, [&](std::size_t row) { return results.rule(row); }, budget);
  for (std::size_t row = 0; row < twins.size(); ++row) {
    if (kin[row].first != row) twins[row] = {results.code(kin[row].first), kin[row].agrees_to};
  }
  return twins;
}

std::vector<std::size_t> choose_rules(const Results& results, std::span<const std::string> patterns,
                                      const RuleFilter& filter, const Budget& budget) {
  std::vector<std::size_t> rows = match_patterns(results, patterns);
  if (!filter.statuses.empty() || filter.known_to) {
    std::erase_if(rows, [&](std::size_t row) {
      const PlayResult result = results.result(row).in(filter.play);
      if (result.known() < filter.known_to.value_or(0)) return true;
      return !filter.statuses.empty() &&
             std::ranges::count(filter.statuses, status_of(*result.findings)) == 0;
    });
  }
  if (!filter.conditions.empty()) keep_where(results.facts(), filter.conditions, rows);
  if (filter.distinct) keep_distinct(results, play_of_twins(results, filter.play), budget, rows);
  return rows;
}

SortKey parse_sort_key(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string order = lower(trim(text.substr(colon)));
  if (!order.empty() && order != ":asc" && order != ":desc") {
    throw InputError("--sort: " + quote(text) + " must end in :asc or :desc, or have no colon");
  }
  return {lower(trim(text.substr(0, colon))), order == ":desc"};
}

void sort_rows(const Table& table, std::span<const SortKey> keys, std::vector<std::size_t>& rows,
               const NumberColumns& numbers) {
  for (std::size_t left = keys.size(); left > 0; --left) {
    const SortKey& key = keys[left - 1];
    const Table::Column& stored =
        *at_place("--sort", [&] { return &column_of(table, key.column); });
    std::optional<Table::Column> codes;
    if (holds_rules(stored.name)) {
      for (std::string& code : std::get<std::vector<std::string>>(codes.emplace(stored).cells))
        code = in_numeric_order(code);
    }
    const Table::Column& column = codes ? *codes : stored;
    const bool is_decimal = std::ranges::count(numbers.integers, column.name) > 0;
    const auto rank = [&](const Cell& cell) {
      return std::pair(is_decimal ? std::get<std::string_view>(cell).size() : 0, cell);
    };
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t first, std::size_t second) {
      const Cell a = column[first];
      const Cell b = column[second];
      if (a == Cell() || b == Cell()) return a != Cell();
      return key.descending ? rank(b) < rank(a) : rank(a) < rank(b);
    });
  }
}

}  // namespace nimsweep
