#include "analysis/format/table_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <system_error>
#include <utility>

#include "analysis/format/escape.hpp"
#include "analysis/format/latex.hpp"
#include "compute/base/error.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/store/schema.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;

/// A LaTeX table with more lines than this is a longtable, which may break across pages.
constexpr std::size_t kMaxShortLines = 36;
/// So many characters make about one line: of LaTeX in a paragraph, and of a list in a cell.
constexpr std::size_t kLatexInALine = 100;
constexpr std::size_t kListInALine = 40;

/// JSON readers that use doubles would round larger integers.
constexpr std::int64_t kLargestExactInJson = std::int64_t{1} << 53;

void put_number(std::string& out, std::int64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

std::string plain(const Cell& cell) {
  if (const auto* number = std::get_if<std::int64_t>(&cell)) return fmt::format_int(*number).str();
  const auto* text = std::get_if<std::string_view>(&cell);
  return text != nullptr ? printable(*text) : "-";
}

void put_csv(std::string& out, const Cell& cell) {
  if (const auto* number = std::get_if<std::int64_t>(&cell)) return put_number(out, *number);
  if (const auto* text = std::get_if<std::string_view>(&cell)) put_csv_text(out, *text);
}

/// `digits` as a number if one can hold it.
Cell as_number(std::string_view digits) {
  std::int64_t number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return failure == std::errc() && end == digits.data() + digits.size() ? Cell(number) : digits;
}

void put_json_members(std::string& out, std::span<const Heading> headings,
                      std::span<const Cell> cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) out += ", ";
    put_json_text(out, headings[i].name);
    out += ": ";
    put_json(out, cells[i], headings[i].content);
  }
}

std::vector<Heading> headings_of(const Table& table, const NumberColumns& numbers) {
  std::vector<Heading> headings;
  for (const Table::Column& column : table.columns())
    headings.push_back(heading_of(column, all_rows(table), numbers));
  return headings;
}

/// Unknown cells, if the table has no such row.
std::vector<Cell> cells_of(const Table& table, std::size_t row) {
  std::vector<Cell> cells;
  for (const Table::Column& column : table.columns())
    cells.push_back(row < table.rows() ? column[row] : Cell());
  return cells;
}

template <class Visit>
void for_each_row(const Table& first, const MoreRows& more, const Visit& visit) {
  for (std::size_t row = 0; row < first.rows(); ++row) visit(cells_of(first, row));
  for (Table next; more && (next = more()).rows() > 0;) for_each_row(next, {}, visit);
}

void write_json_array(Output out, const Table& table, const NumberColumns& numbers,
                      const MoreRows& more) {
  const std::vector<Heading> headings = headings_of(table, numbers);
  std::string text = "[";
  std::string_view opening = "{";
  for_each_row(table, more, [&](const std::vector<Cell>& cells) {
    put_json_members(text.append(std::exchange(opening, ", {")), headings, cells);
    text += '}';
    if (text.size() >= kBufferSize) write_text(out, std::exchange(text, ""));
  });
  write_text(out, text + "]");
}

void write_side_by_side(Output out, Format format, const Table& fields, const Table& nested,
                        const NumberColumns& numbers, const MoreRows& more) {
  std::vector<Heading> headings = headings_of(fields, numbers);
  for (Heading& heading : headings_of(nested, numbers)) headings.push_back(std::move(heading));
  TableWriter writer(out, format, std::move(headings));
  const auto write_row = [&](const std::vector<Cell>& own) {
    std::vector<Cell> cells = cells_of(fields, 0);
    cells.insert(cells.end(), own.begin(), own.end());
    writer.row(cells);
  };
  if (nested.rows() == 0) write_row(cells_of(nested, 0));
  for_each_row(nested, more, write_row);
  writer.finish();
}

}  // namespace

std::vector<std::string_view> format_names(bool is_sequence) {
  std::vector<std::string_view> names = {"text", "csv", "json", "markdown", "latex"};
  if (is_sequence) names.insert(names.end(), {"bfile", "oeis"});
  return names;
}

Format parse_format(std::string_view name, bool is_sequence) {
  const std::vector<std::string_view> choices = format_names(is_sequence);
  const auto found = std::ranges::find(choices, lower(name));
  if (found != choices.end()) return static_cast<Format>(found - choices.begin());
  throw InputError(quote(name) + " is not a format for this output" + suggest(name, choices));
}

void refuse_idle_caption(const Caption& caption, Format format) {
  if (lower(caption.label).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:.-_/") !=
      std::string::npos)
    throw InputError("--label: " + quote(caption.label) +
                     " may hold only letters, digits and the marks : . - _ /");
  if (format != Format::kLatex && (caption.is_tex || !caption.label.empty()))
    throw InputError(
        fmt::format("{}: it needs --format latex", caption.is_tex ? "--tex-caption" : "--label"));
  if (format != Format::kBFile && caption.as_header)
    throw InputError("--header: it needs --format bfile");
  if ((format == Format::kCsv || format == Format::kJson) && !caption.given.empty())
    throw InputError("--caption: CSV and JSON have no place for one");
}

namespace {

ResultColumn::Kind kind_of(const Heading& heading) {
  using enum ResultColumn::Kind;
  if (heading.content == Content::kInteger) return kLargeNumbers;
  if (heading.content == Content::kIntegers) return kLists;
  return heading.numeric ? kNumbers : kTexts;
}

/// As people see a cell of that column. Programs get a rule's whole code.
std::string labelled(std::string_view column, const Cell& cell) {
  return holds_rules(column) ? short_label(plain(cell)) : plain(cell);
}

}  // namespace

Heading heading_of(const Table::Column& column, std::span<const std::size_t> rows,
                   const NumberColumns& numbers) {
  Heading heading{column.name, 0, std::holds_alternative<std::vector<std::int64_t>>(column.cells)};
  if (std::ranges::count(numbers.integers, column.name) > 0) {
    heading.numeric = true;
    heading.content = Content::kInteger;
  }
  if (std::ranges::count(numbers.lists, column.name) > 0) heading.content = Content::kIntegers;
  if (std::ranges::count(numbers.formulas, column.name) > 0) heading.content = Content::kFormulas;
  for (const std::size_t row : rows)
    heading.width = std::max(heading.width, display_width(labelled(column.name, column[row])));
  return heading;
}

void put_json(std::string& out, const Cell& cell, Content content) {
  const auto* text = std::get_if<std::string_view>(&cell);
  if (content == Content::kIntegers) {
    out += '[';
    for (const std::string_view digits : split(text != nullptr ? *text : "", " ")) {
      if (out.back() != '[') out += ", ";
      put_json(out, digits, Content::kInteger);
    }
    out += ']';
  } else if (text != nullptr) {
    content == Content::kInteger ? put_json(out, as_number(*text)) : put_json_text(out, *text);
  } else if (const auto* number = std::get_if<std::int64_t>(&cell); number == nullptr) {
    out += "null";
  } else if (*number > kLargestExactInJson) {
    put_json_text(out, std::to_string(*number));
  } else {
    put_number(out, *number);
  }
}

TableWriter::TableWriter(Output out, Format format, std::vector<Heading> headings, Caption caption,
                         const Budget& budget)
    : out_(out),
      format_(format),
      headings_(std::move(headings)),
      caption_(std::move(caption)),
      budget_(budget) {
  if (auto* const* table = std::get_if<ResultTable*>(&out)) {
    for (const Heading& heading : headings_)
      (*table)->columns.push_back({heading.name, kind_of(heading)});
    return;
  }
  if (format == Format::kLatex) return;
  foot_ = format == Format::kJson ? "\n]\n" : "";
  if (format == Format::kJson) buffer_ = "[";
  if (format == Format::kBFile) buffer_ = b_file_header(caption_);
  if (format == Format::kJson || is_for_oeis(format)) return;

  std::vector<Cell> names;
  for (Heading& heading : headings_) {
    heading.width = std::max(heading.width, heading.name.size());
    names.emplace_back(heading.name);
  }
  const std::string words =
      caption_.title() + (caption_.note().empty() ? "" : " ") + caption_.note();
  if (format == Format::kText && !words.empty()) buffer_ = printable(words) + "\n\n";
  row(names);
  if (format != Format::kMarkdown) return;
  for (const Heading& heading : headings_) buffer_ += heading.numeric ? "|--:" : "|:--";
  buffer_ += "|\n";
  if (!words.empty()) foot_ = "\nTable: " + escape_markdown(words) + "\n";
}

void TableWriter::lead_with(std::string latex, bool may_float) {
  lead_ = std::move(latex);
  lines_ = may_float ? lead_.size() / kLatexInALine : kMaxShortLines;
}

void TableWriter::row(std::span<const Cell> cells, const std::vector<bool>& marked) {
  auto* const* table = std::get_if<ResultTable*>(&out_);
  if (table == nullptr) return put_row(cells, marked);
  add_row(**table, cells);
  if (++rows_ % kBufferSize == 0) budget_.check();
}

void TableWriter::put_row(std::span<const Cell> cells, const std::vector<bool>& marked) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto* text = std::get_if<std::string_view>(&cells[i]);
    if (text == nullptr || text->size() <= kLongestLabel || format_ == Format::kCsv ||
        format_ == Format::kJson || !holds_rules(headings_[i].name))
      continue;
    const std::string label = short_label(*text);
    std::vector<Cell> shorter(cells.begin(), cells.end());
    shorter[i] = label;
    return put_row(shorter, marked);
  }
  if (format_ == Format::kJson) {
    buffer_ += rows_ == 0 ? "\n{" : ",\n{";
    put_json_members(buffer_, headings_, cells);
    buffer_ += '}';
  } else if (format_ == Format::kText) {
    put_text(cells, marked);
  } else if (format_ == Format::kMarkdown) {
    put_markdown(cells, marked);
  } else if (format_ == Format::kLatex) {
    put_latex(cells, marked);
  } else if (format_ == Format::kOeis) {
    oeis_.add(plain(cells[0]), plain(cells[1]));
  } else if (cells.size() == 1 && (cells[0] == Cell() || cells[0] == Cell(""))) {
    buffer_ += "\"\"\n";  // Readers of CSV drop an empty line.
  } else {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // A minus sign before digits starts no formula.
      const auto* text = std::get_if<std::string_view>(&cells[i]);
      const bool is_integer = text != nullptr && headings_[i].content == Content::kInteger;
      put_csv(buffer_, is_integer ? as_number(*text) : cells[i]);
      buffer_ += format_ == Format::kCsv ? ',' : ' ';
    }
    buffer_.back() = '\n';
  }
  ++rows_;
  if (buffer_.size() < kBufferSize) return;
  flush();
  budget_.check();
}

void TableWriter::put_text(std::span<const Cell> cells, const std::vector<bool>& marked) {
  constexpr std::size_t kGap = 2;
  std::size_t owed = 0;  // Spaces are written only when something follows them.
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::string text = plain(cells[i]);
    if (i < marked.size() && marked[i]) text.insert(text.begin(), '*');
    const std::size_t padding =
        headings_[i].width - std::min(headings_[i].width, display_width(text));
    if (text.empty()) {
      owed += padding + kGap;
      continue;
    }
    buffer_.append(owed + (headings_[i].numeric ? padding : 0), ' ').append(text);
    owed = kGap + (headings_[i].numeric ? 0 : padding);
  }
  buffer_ += '\n';
}

void TableWriter::put_markdown(std::span<const Cell> cells, const std::vector<bool>& marked) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string_view bold = i < marked.size() && marked[i] ? "**" : "";
    buffer_.append("| ").append(bold);
    if (const auto* text = std::get_if<std::string_view>(&cells[i])) {
      buffer_ += escape_markdown(*text);
    } else {
      put_csv(buffer_, cells[i]);
    }
    buffer_.append(bold).append(" ");
  }
  buffer_ += "|\n";
}

void TableWriter::put_latex(std::span<const Cell> cells, const std::vector<bool>& marked) {
  buffer_.append(latex_row(cells, headings_, marked)).append(" \\\\\n");
  std::size_t longest = 0;
  for (const Cell& cell : cells) {
    if (const auto* text = std::get_if<std::string_view>(&cell))
      longest = std::max(longest, text->size());
  }
  lines_ += 1 + longest / kListInALine;
  if (lines_ > kMaxShortLines && !foot_) open_latex(true);
}

void TableWriter::open_latex(bool is_long) {
  Frame frame = latex_table(headings_, caption_, lead_, is_long);
  buffer_.insert(0, frame.opening);
  foot_ = std::move(frame.closing);
}

void TableWriter::flush() {
  if (!foot_) return;
  write_text(out_, buffer_);
  buffer_.clear();
}

void TableWriter::finish() {
  if (std::holds_alternative<ResultTable*>(out_)) return;
  if (!foot_) open_latex(false);
  buffer_ += format_ == Format::kOeis ? oeis_.text(caption_) : *foot_;
  flush();
}

void write_table(Output out, Format format, const Table& table, std::span<const std::size_t> rows,
                 std::span<const std::string> columns, const NumberColumns& numbers,
                 const Budget& budget, const Caption& caption) {
  std::vector<const Table::Column*> chosen;
  std::vector<Heading> headings;
  for (const std::string& name : columns)
    headings.push_back(heading_of(*chosen.emplace_back(&table.column(name)), rows, numbers));
  TableWriter writer(out, format, std::move(headings), caption, budget);
  std::vector<Cell> cells(chosen.size());
  finish_after(writer, [&] {
    for (const std::size_t row : rows) {
      for (std::size_t i = 0; i < chosen.size(); ++i) cells[i] = (*chosen[i])[row];
      writer.row(cells);
    }
  });
}

std::vector<std::size_t> all_rows(const Table& table) {
  std::vector<std::size_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void write_table(Output out, Format format, const Table& table, const NumberColumns& numbers,
                 const MoreRows& more) {
  TableWriter writer(out, format, headings_of(table, numbers));
  for_each_row(table, more, [&](const std::vector<Cell>& cells) { writer.row(cells); });
  writer.finish();
}

void write_fields(Output out, Format format, const Table& fields, const NumberColumns& numbers) {
  write_fields(out, format, fields, "", std::nullopt, numbers);
}

void write_fields(Output out, Format format, const Table& fields, std::string_view name,
                  const std::optional<Table>& nested, const NumberColumns& numbers,
                  const MoreRows& more) {
  std::string text;
  if (format == Format::kJson) {
    put_json_members(text, headings_of(fields, numbers), cells_of(fields, 0));
    if (name.empty()) return write_text(out, "{" + text + "}\n");
    put_json_text(text += ", ", name);
    write_text(out, "{" + text + (nested ? ": " : ": null"));
    if (nested) write_json_array(out, *nested, numbers, more);
    return write_text(out, "}\n");
  }
  if (format != Format::kText) {
    return write_side_by_side(out, format, fields, nested.value_or(Table()), numbers, more);
  }
  std::size_t width = name.size();
  for (const Table::Column& column : fields.columns()) width = std::max(width, column.name.size());
  for (const Table::Column& column : fields.columns())
    text += fmt::format("{:{}}  {}\n", column.name, width, labelled(column.name, column[0]));
  if (!name.empty()) {
    text += fmt::format("{:{}}  {}\n", name, width, nested ? std::to_string(nested->rows()) : "-");
  }
  if (!nested || nested->rows() == 0) return write_text(out, text);
  write_text(out, text + "\n");
  write_table(out, format, *nested, numbers, more);
}

}  // namespace nimsweep
