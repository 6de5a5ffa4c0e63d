#include "analysis/compare/latex_rows.hpp"

#include <algorithm>
#include <array>

#include "analysis/compare/text_rows.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// These change only how a cell looks. Any other command stays, and is then refused as a term.
constexpr auto kLooks = std::to_array<std::string_view>(
    {"\\textbf", "\\mathbf", "\\mathcal", "\\mathscr", "\\underline", "\\emph", "\\textit",
     "\\bfseries", "\\bf", "\\hline", "\\toprule", "\\midrule", "\\bottomrule", "$", "{", "}"});

}  // namespace

bool is_latex_table(std::string_view text, const Budget& budget) {
  if (text.find('&') == std::string_view::npos) return false;
  // Other files have these marks too, in names and in comments, but hardly in one row.
  const bool is_marked = text.find("\\begin{") != std::string_view::npos;
  for (LineReader lines(text, budget); const auto line = lines.next_line();) {
    const std::size_t cell = line->text.find('&');
    if (cell == std::string_view::npos) continue;
    if (is_marked || line->text.find("\\\\", cell) != std::string_view::npos) return true;
  }
  return false;
}

std::string latex_rows(std::string_view text, const Budget& budget) {
  // Our layouts of outcomes have a dot for N.
  const bool has_outcomes = text.find("\\textbf{P}") != std::string_view::npos;
  std::string rows;
  std::int64_t written = 1;
  bool is_later_head = false;  // A longtable gives its header again, for its further pages.
  for (LineReader lines(text, budget); const auto line = lines.next_line();) {
    if (line->text.starts_with("\\end")) is_later_head = line->text.starts_with("\\endfirsthead");
    if (is_later_head) continue;
    const std::size_t end = line->text.find("\\\\");
    std::string row(line->text.substr(0, end));
    if (row.find('&') == std::string::npos || row.find("\\multicolumn") != std::string::npos)
      continue;
    if (end != std::string_view::npos && line->text.find('&', end) != std::string_view::npos)
      refuse_line(line->number, "it has several rows of a table; write each on a line of its own");
    if (has_outcomes) row = replace_all(std::move(row), "\\cdot", "N");
    for (const std::string_view look : kLooks) row = replace_all(std::move(row), look, "");
    std::ranges::replace(row, '&', '|');
    rows.append(line->number - written, '\n').append("|").append(row);
    written = line->number;
  }
  return rows;
}

}  // namespace nimsweep
