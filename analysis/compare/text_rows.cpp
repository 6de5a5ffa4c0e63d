#include "analysis/compare/text_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "compute/base/error.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// A spreadsheet's error is a damaged cell, and no comment.
bool starts_with_error(std::string_view text) {
  constexpr auto kErrors = std::to_array<std::string_view>(
      {"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"});
  return std::ranges::any_of(kErrors, [&](auto error) { return text.starts_with(error); });
}

bool starts_comment(std::string_view row, std::size_t at) {
  if (at > 0 && row[at - 1] != ' ' && row[at - 1] != '\t') return false;
  if (row[at] == '#') return !starts_with_error(row.substr(at));
  return (at == 0 && row[at] == '%') || row.substr(at).starts_with("//");
}

/// The first separator, line break or comment outside quotes, or else the end. A doubled quote
/// needs no case of its own: it leaves the quotes and enters them again.
std::size_t find_unquoted(std::string_view row, std::size_t from, std::string_view separators) {
  for (bool quoted = false; from < row.size(); ++from) {
    const char c = row[from];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '\n' || std::ranges::count(separators, c) > 0 || starts_comment(row, from)) break;
  }
  return from;
}

bool is_quoted(std::string_view cell) {
  return cell.starts_with('"') && cell.ends_with('"') && std::ranges::count(cell, '"') % 2 == 0;
}

/// The length of the first row of `text`, up to its comment. Only a cell that is wholly in quotes
/// may hold a line break, so that the lone quote in 5" does not swallow the rows below.
std::size_t row_length(std::string_view text, std::string_view separators) {
  if (separators.empty()) return find_unquoted(text.substr(0, text.find('\n')), 0, {});
  for (std::size_t start = 0;;) {
    const std::size_t end = find_unquoted(text, start, separators);
    const std::string_view cell = text.substr(start, end - start);
    const std::size_t line_break = cell.find('\n');
    if (line_break != std::string_view::npos && !is_quoted(trim(cell))) return start + line_break;
    if (end == text.size() || separators.find(text[end]) == std::string_view::npos) return end;
    start = end + 1;
  }
}

}  // namespace

void refuse_line(std::int64_t line, std::string_view why) {
  throw InputError(fmt::format("line {}: {}", line, why));
}

std::optional<TextLine> LineReader::next_row(std::string_view separators) {
  while (!rest_.empty()) {
    if (++scanned_ % kBudgetInterval == 0) budget_->check();
    const TextLine row{line_, rest_.substr(0, row_length(rest_, separators))};
    line_ += 1 + std::ranges::count(row.text, '\n');
    rest_.remove_prefix(std::min(rest_.find('\n', row.text.size()), rest_.size() - 1) + 1);
    const std::string_view cell = trim(row.text);
    const bool is_unknown_term =
        cell == "?" || cell == "-" || (cell == R"("")" && !separators.empty());
    if (!is_unknown_term &&
        std::ranges::none_of(row.text, [](unsigned char c) { return std::isalnum(c) != 0; }))
      continue;
    if (++given_ > kMaxTextLines)
      refuse_line(row.number, fmt::format("the limit is {} lines", kMaxTextLines));
    // Cells take many times the memory of their text.
    if (row.text.size() > kMaxLineBytes)
      refuse_line(row.number, "it is longer than the limit of " + format_bytes(kMaxLineBytes));
    return row;
  }
  return std::nullopt;
}

std::string_view separator_of(std::string_view row) {
  for (const std::string_view separator : {"\t", ";", "|", ","}) {
    if (find_unquoted(row, 0, separator) < row.size()) return separator;
  }
  return kBlankSeparator;
}

std::vector<std::string> cells_of_row(std::string_view row, std::string_view separator) {
  std::vector<std::string> cells;
  for (std::size_t start = 0; start <= row.size();) {
    const std::size_t end = find_unquoted(row, start, separator);
    const std::string_view cell = trim(row.substr(start, end - start));
    if (is_quoted(cell)) {
      cells.push_back(
          replace_all(std::string(trim(cell.substr(1, cell.size() - 2))), "\"\"", "\""));
    } else if (!cell.empty() || separator != kBlankSeparator) {
      cells.emplace_back(cell);
    }
    start = end + 1;
  }
  return cells;
}

std::vector<std::string> inner_cells(std::string_view row) {
  if (trim(row).starts_with('|')) row = trim(row).substr(1);
  std::vector<std::string> cells = cells_of_row(row, separator_of(row));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string_view from_dots(std::string_view text) {
  return text.substr(std::min({text.find("..."), text.find("…"), text.size()}));
}

std::vector<std::string_view> words_of_line(std::string_view line) {
  std::vector<std::string_view> words = split(line, " \t\n,;|\"'[]{}()");
  for (std::string_view& word : words) {
    if (word.ends_with("…")) word.remove_suffix(std::string_view("…").size());
    while (word.ends_with('.')) word.remove_suffix(1);
  }
  std::erase(words, "");
  return words;
}

}  // namespace nimsweep
