// Lines and cells of a table as people save or paste it. Quotes are those of RFC 4180: within
// "a,""b""" the comma is text and two quotes stand for one. A line break in quotes is text too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/base/budget.hpp"

namespace nimsweep {

inline constexpr std::size_t kMaxTextLines = std::size_t{1} << 24;
inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;
/// A longer line is a list, and no row of a printed table.
inline constexpr std::size_t kMaxRowBytes = std::size_t{1} << 20;
/// The clock is read once for so many lines, or terms.
inline constexpr std::size_t kBudgetInterval = 4096;

inline constexpr std::string_view kAnySeparator = "\t;|, ";
inline constexpr std::string_view kBlankSeparator = " \t";

struct TextLine {
  std::int64_t number;
  std::string_view text;
};

/// Throws InputError.
[[noreturn]] void refuse_line(std::int64_t line, std::string_view why);

/// Gives the lines that hold letters, digits or just an unknown term, less comments from `#`, `%`
/// or `//` on. To look ahead, read from a copy.
class LineReader {
 public:
  LineReader(std::string_view text, const Budget& budget) : rest_(text), budget_(&budget) {}

  std::optional<TextLine> next_line() { return next_row({}); }

  /// With `separators`, a quoted cell may go on over further lines, which belong to the row.
  std::optional<TextLine> next_row(std::string_view separators);

 private:
  std::string_view rest_;
  const Budget* budget_;
  std::int64_t line_ = 1;
  std::size_t scanned_ = 0;
  std::size_t given_ = 0;
};

/// The first of tab, semicolon, bar and comma that `row` has outside quotes, or kBlankSeparator.
[[nodiscard]] std::string_view separator_of(std::string_view row);

/// Without their quotes, and trimmed. Between blanks, an empty cell must be written "".
[[nodiscard]] std::vector<std::string> cells_of_row(std::string_view row,
                                                    std::string_view separator);

/// The cells of `row` by its own separator, less the empty ones that a Markdown table has outside
/// its bars, and those at the end.
[[nodiscard]] std::vector<std::string> inner_cells(std::string_view row);

/// `text` from its first "..." on. Empty if it has none.
[[nodiscard]] std::string_view from_dots(std::string_view text);

/// The pieces between any separators, quotes and brackets, less any "...".
[[nodiscard]] std::vector<std::string_view> words_of_line(std::string_view line);

}  // namespace nimsweep
