// A solution with a counter, written out: as a statement that can go into a paper, and as data.
#pragma once

#include <optional>
#include <string>

#include "analysis/tables/registry.hpp"
#include "analysis/verify/certificate.hpp"
#include "compute/misere/counter/counter.hpp"

namespace nimsweep {

/// A solution in plain text, with the tables that it refers to.
struct CounterStatement {
  std::string words;
  Table heaps;
  /// Absent if products are nim-sums, or too many to show.
  std::optional<Table> products;
};

[[nodiscard]] CounterStatement counter_statement(const std::string& code, const Counter& solution);

/// Text, Markdown and LaTeX give the statement. CSV and JSON give the fields `rule`, `status`,
/// `order`, `preperiod`, `period`, `gain` and `threshold`, and the table `heaps`, with `heap`,
/// `value`, `weight` and `p_if`. Without a solution there are only fields, and `status` is `none`.
void write_counter_solution(Output out, Format format, const std::string& code,
                            const std::optional<Counter>& solution);

/// The same from stored results.
void write_counter(Export& job);

[[nodiscard]] Certificate certificate_of(const std::string& code, const Counter& solution);

}  // namespace nimsweep
