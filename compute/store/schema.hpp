// The schema: the one list of the columns of /summary and /statistics, and what each means in a
// RuleResult. The same list writes and reads. A column that an older file lacks is unknown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/base/table.hpp"
#include "compute/result/rule_result.hpp"

namespace nimsweep {

/// The two tables, seen as one RuleResult for each row.
class ResultRows {
 public:
  /// Adds any columns that the tables lack. They must stay where they are.
  ResultRows(Table& summary, Table& statistics);

  [[nodiscard]] RuleResult get(std::size_t row) const;

  /// Sets the cells that `result` knows, and leaves the others.
  void put(std::size_t row, RuleResult result);

 private:
  /// In the order of the schema.
  std::vector<Table::Column*> columns_;
};

/// The known cells of a result as lines like `normal_period 12`, and back.
[[nodiscard]] std::string to_lines(RuleResult result);
[[nodiscard]] RuleResult from_lines(std::string_view lines);

/// One row of `status`, `preperiod`, `period`, `repeats` and `reached`, after those that `fields`
/// has.
void add_fields(Table& fields, const Findings& findings);
/// Likewise `status`, `order`, `p_count`, `preperiod`, `period` and `reached`.
void add_fields(Table& fields, const QuotientResult& quotient);

/// Those five columns of the summary, for one kind of play.
[[nodiscard]] std::vector<std::string> findings_columns(Play play);

/// These throw InputError. A slip must not pass for a condition that no rule meets.
[[nodiscard]] Status parse_status(std::string_view text);
/// What a user typed, as `column` would hold it: `open` is `none`, and `kayles` is `0.77`.
[[nodiscard]] std::string as_stored(std::string_view column, const std::string& text);

/// Whether the cells of that column, in any table, are codes of rules.
[[nodiscard]] bool holds_rules(std::string_view column);

}  // namespace nimsweep
