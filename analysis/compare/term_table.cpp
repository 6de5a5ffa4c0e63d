#include "analysis/compare/term_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <sstream>

#include "analysis/compare/term.hpp"
#include "analysis/compare/term_list.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"

namespace nimsweep {
namespace {

/// What headers call their columns, in lower case and letters only. The earlier is preferred.
constexpr auto kHeapNames = std::to_array<std::string_view>(
    {"heap", "heaps", "heapsize", "pheap", "pheaps", "size", "n", "index"});
constexpr auto kValueNames = std::to_array<std::string_view>(
    {"value", "values", "nimvalue", "grundyvalue", "grundy", "nimber", "gn", "g", "an", "term"});
constexpr auto kOutcomeNames = std::to_array<std::string_view>({"outcome", "outcomes"});
constexpr auto kRuleNames = std::to_array<std::string_view>({"rule", "code", "game"});

std::string simplified(std::string_view name) {
  std::string letters = lower(name);
  std::erase_if(letters, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return letters;
}

/// A column of heaps alone lists the P heaps, unless its name says otherwise.
std::optional<Reading> kind_of_heaps(std::string_view name) {
  if (is_heap_name(name)) return Reading::kLosingHeaps;
  return reading_of_label(name);
}

/// The names of the columns, and the places of those that we read.
struct Header {
  std::vector<std::string> names = {};
  std::optional<std::size_t> rule = {};
  std::optional<std::size_t> heap = {};
  std::optional<std::size_t> term = {};

  [[nodiscard]] std::optional<std::size_t> find(std::span<const std::string_view> choices) const {
    for (const std::string_view choice : choices) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (simplified(names[i]) == choice) return i;
      }
    }
    return std::nullopt;
  }

  /// The named columns that have no part yet.
  [[nodiscard]] std::vector<std::size_t> others() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!names[i].empty() && i != rule && i != heap && i != term) places.push_back(i);
    }
    return places;
  }
};

/// Nothing, unless one of the `names` is that of heaps or of terms.
std::optional<Header> find_columns(std::vector<std::string> names, const TermFileOptions& options) {
  Header header{std::move(names)};
  header.rule = header.find(kRuleNames);
  header.heap = header.find(kHeapNames);
  if (options.column) {
    const std::string name = simplified(*options.column);
    header.term = header.find(std::array{std::string_view(name)});
    if (header.term == header.heap) header.heap.reset();
    return header.term ? std::optional(header) : std::nullopt;
  }
  const auto value = header.find(kValueNames);
  const auto outcome = header.find(kOutcomeNames);
  header.term = (options.play == Play::kMisere && outcome) || !value ? outcome : value;
  return header.heap || header.term ? std::optional(header) : std::nullopt;
}

/// Takes the terms of our rule from the rows below a header.
class TableTerms {
 public:
  /// If only the heaps or only the terms have a known name, one other column is the rest.
  TableTerms(Header header, std::int64_t line, const TermFileOptions& options)
      : header_(std::move(header)), options_(options), is_ours_(!header_.rule) {
    const std::vector<std::size_t> others = header_.others();
    if (!header_.term && others.empty()) std::swap(header_.heap, header_.term);
    if (header_.term) file_.label = kind_of_heaps(header_.names[*header_.term]);
    if ((header_.heap && header_.term) || others.empty() || file_.label) return;
    if (others.size() > 1) {
      refuse_line(line, header_.term ? "no column is called heap or n"
                                     : "choose the column of terms with --column");
    }
    (header_.term ? header_.heap : header_.term) = others[0];
  }

  void add_row(std::span<const std::string> cells, std::int64_t line) {
    // Tables that are joined, or printed on pages, repeat their header.
    if (std::ranges::equal(cells, header_.names)) return;
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    };
    for (std::size_t i = header_.names.size(); i < cells.size(); ++i) {
      if (!cells[i].empty()) refuse_line(line, "it has more cells than the header");
    }
    if (header_.rule && cell(*header_.rule) != last_rule_ && !cell(*header_.rule).empty()) {
      last_rule_ = cell(*header_.rule);
      is_ours_ = at_place(fmt::format("line {}", line),
                          [&] { return parse_rule(last_rule_).code() == options_.rule.code(); });
    }
    if (!is_ours_ || (header_.heap && cells.size() == 1 && cells[0].empty())) return;
    const Heap index = header_.heap ? parse_term(cell(*header_.heap), line) : next_index_++;
    const std::string_view term = cell(header_.term.value());
    if (!term.empty() && term != "-" && term != "?")
      add_term(file_, index, term, line, options_.budget);
  }

  TermFile finish() {
    if (file_.terms.empty() && header_.rule)
      throw InputError("it holds no terms of the rule " + quote(options_.rule.code()));
    file_.numbered = header_.heap.has_value();
    return std::move(file_);
  }

 private:
  Header header_;
  const TermFileOptions& options_;
  TermFile file_;
  Heap next_index_ = 0;
  /// A row with no rule belongs to the last one that was named.
  std::string last_rule_;
  bool is_ours_;
};

/// Whether `row` has terms, in about as many cells as a header has `columns`.
bool fits_below_header(std::string_view row, std::string_view separator, std::size_t columns) {
  const auto words = words_of_line(row);
  if (std::ranges::none_of(words, looks_like_term)) return false;
  const std::size_t cells = cells_of_row(row, separator).size();
  if (separator != kBlankSeparator) return cells > 1;
  // The list 0,1,2 is one cell between blanks, but several words. So is a text in quotes.
  const bool has_quoted_text = cells > 1 && row.find('"') != std::string::npos;
  return cells == columns && (words.size() == cells || has_quoted_text);
}

/// A row of a table that runs across.
struct NamedRow {
  std::int64_t line;
  std::string name;
  std::vector<std::string> cells;
};

/// Between blanks, a name goes on up to the first term, as in "heap size 0 1 2". A colon ends it.
NamedRow named_row(const TextLine& line) {
  const std::size_t mark = line.text.find_first_of(":=|");
  if (mark != std::string_view::npos && !trim(line.text).starts_with('|') &&
      line.text.substr(0, mark).find_first_of(",;") == std::string_view::npos) {
    return {line.number, std::string(trim(line.text.substr(0, mark))),
            inner_cells(trim(line.text.substr(mark + 1)))};
  }
  NamedRow row{line.number, "", inner_cells(line.text)};
  if (row.cells.empty()) return row;
  auto end = row.cells.begin() + 1;
  if (separator_of(line.text) == kBlankSeparator)
    end = std::find_if(end, row.cells.end(), looks_like_term);
  row.name = fmt::format("{}", fmt::join(row.cells.begin(), end, " "));
  row.cells.erase(row.cells.begin(), end);
  return row;
}

/// Adds each column of `block` as a row.
void add_turned(TableTerms& table, const Header& header, std::span<const NamedRow> block) {
  std::vector<std::string> names;
  for (const NamedRow& row : block) {
    names.push_back(row.name);
    if (row.cells.size() == block[0].cells.size()) continue;
    refuse_line(row.line, fmt::format("the table runs across, and this row has {} cells below {} "
                                      "heaps",
                                      row.cells.size(), block[0].cells.size()));
  }
  if (names != header.names)
    refuse_line(block[0].line,
                "the table runs across, and this block has other rows than the first");
  std::vector<std::string> cells(block.size());
  for (std::size_t column = 0; column < block[0].cells.size(); ++column) {
    for (std::size_t i = 0; i < block.size(); ++i) cells[i] = block[i].cells[column];
    table.add_row(cells, block[header.term.value_or(1)].line);
  }
}

/// Keys that we do not know are read like a b-file if there are two, and like a list if one.
Header header_of_keys(const std::vector<std::string>& keys, std::int64_t line,
                      const TermFileOptions& options) {
  if (auto header = find_columns(keys, options)) return *std::move(header);
  if (options.column) refuse_line(line, "this row has no key " + quote(*options.column));
  if (keys.size() == 1) return {.names = keys, .term = 0};
  if (keys.size() == 2) return {.names = keys, .heap = 0, .term = 1};
  refuse_line(line, "choose the key of the terms with --column");
}

/// A real is cut from the end of the text `parsed` so far, since a double would round it, and would
/// turn the rule 0.00007 into 7e-05.
std::string cell_text(const nlohmann::json& value, std::string_view parsed) {
  if (value.is_null()) return {};
  if (value.is_string()) return std::string(trim(value.get_ref<const std::string&>()));
  if (!value.is_number_float()) return value.dump();
  parsed = parsed.substr(0, parsed.find_last_of("0123456789") + 1);
  return std::string(parsed.substr(parsed.find_last_of(": \t\n") + 1));
}

/// Moves the cells out of one object, in the order of `keys`.
std::vector<std::string> take_cells(std::map<std::string, std::string>& object,
                                    const std::vector<std::string>& keys, std::int64_t line) {
  if (object.size() < keys.size()) refuse_line(line, "this row lacks a key of the first");
  std::vector<std::string> cells;
  for (const std::string& key : keys) {
    if (auto entry = object.extract(key)) cells.push_back(std::move(entry.mapped()));
  }
  if (!object.empty())
    refuse_line(line, "the first row has no key " + quote(object.begin()->first));
  return cells;
}

}  // namespace

bool is_heap_name(std::string_view name) {
  return std::ranges::count(kHeapNames, simplified(name)) > 0;
}

std::optional<TermFile> read_text_table(LineReader lines, const TermFileOptions& options) {
  const auto top = lines.next_row(kAnySeparator);
  if (!top || std::ranges::all_of(words_of_line(top->text), looks_like_term)) return std::nullopt;
  if (std::ranges::all_of(listed_words(*top), looks_like_term))
    return std::nullopt;  // A labelled list.
  const std::string_view separator = separator_of(top->text);
  auto header = find_columns(cells_of_row(top->text, separator), options);
  if (!header) return std::nullopt;
  // Words such as "Grundy values" are a title, though each could name a column.
  if (separator == kBlankSeparator && header->names.size() > 1 && !header->heap && !options.column)
    return std::nullopt;
  auto row = lines.next_row(separator);
  if (!row || !fits_below_header(row->text, separator, header->names.size())) return std::nullopt;

  TableTerms table(*std::move(header), top->number, options);
  for (; row; row = lines.next_row(separator))
    table.add_row(cells_of_row(row->text, separator), row->number);
  return table.finish();
}

std::optional<TermFile> read_table_across(LineReader lines, const TermFileOptions& options) {
  constexpr std::size_t kLeastHeaps = 3;
  const auto first = lines.next_line();
  auto next = lines.next_line();
  if (!next || first->text.size() > kMaxRowBytes) return std::nullopt;
  std::vector<NamedRow> block = {named_row(*first)};
  const std::string heap_name = block[0].name;
  const std::vector<std::string_view> heaps(block[0].cells.begin(), block[0].cells.end());
  const bool names_heaps = is_heap_name(heap_name);
  // The lines "P heaps: 1 4 9" and "N heaps: 0 2 3" are two lists.
  if (heap_name.size() > 1 && reading_of_label(heap_name)) return std::nullopt;
  const std::string below = named_row(*next).name;
  const auto is_name = [](std::string_view name) {
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0;
  };
  if (heaps.size() < kLeastHeaps || !is_name(heap_name) || !is_name(below) || below == heap_name ||
      !(names_heaps
            ? std::ranges::all_of(heaps, [](auto cell) { return plain_number(cell).has_value(); })
            : consecutive(heaps) == heaps.size()))
    return std::nullopt;

  Header header;
  std::optional<TableTerms> table;
  for (; !block.empty(); next = lines.next_line()) {
    std::optional<NamedRow> row = next ? std::optional(named_row(*next)) : std::nullopt;
    if (!row || row->name == heap_name) {
      if (!table) {
        for (const NamedRow& named : block) header.names.push_back(named.name);
        header.term = find_columns(header.names, options).value_or(header).term;
        header.heap = 0;
        if (options.column && !header.term)
          refuse_line(first->number, "no row below it is named " + quote(*options.column));
        table.emplace(header, first->number, options);
      }
      add_turned(*table, header, block);
      block.clear();
    }
    if (row) block.push_back(*std::move(row));
  }
  return table.value().finish();
}

// The parser hands over each row as it ends, and then drops it. A tree of the whole file would have
// no line numbers, and would take some hundred bytes for each term.
TermFile read_json_table(std::string_view text, const TermFileOptions& options) {
  using nlohmann::json;
  using Event = json::parse_event_t;
  std::istringstream stream{std::string(text)};
  const auto parsed = [&] {
    return text.substr(0, stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  };
  std::optional<TableTerms> table;
  std::vector<std::string> keys;  // Of the first row.
  std::size_t rows = 0;
  // The row that is being read.
  std::int64_t line = 1;
  std::size_t row_start = 0;
  std::map<std::string, std::string> object;
  std::string key;
  // The list has depth 0, its rows 1, and their cells 2. The result says whether to keep the item.
  const auto on_event = [&](int depth, Event event, const json& item) {
    if (depth == 1 && event == Event::object_start) {
      line += std::ranges::count(parsed().substr(row_start), '\n');
      row_start = parsed().size();
    } else if (event == Event::key) {
      key = item.get<std::string>();
      if (!table) keys.push_back(key);
    } else if (depth == 2 && event == Event::value) {
      if (!object.emplace(key, cell_text(item, parsed())).second)
        refuse_line(line, "this row has the key " + quote(key) + " twice");
    } else if (event == Event::object_end) {
      if (++rows % kBudgetInterval == 0) options.budget.check();
      if (!table) table.emplace(header_of_keys(keys, line, options), line, options);
      table->add_row(take_cells(object, keys, line), line);
      return false;
    } else if (depth > 0) {
      refuse_line(line, R"(each row must be like {"heap": 3, "value": 1})");
    }
    return true;
  };
  try {
    std::ignore = json::parse(stream, on_event);
  } catch (const json::exception& error) {
    throw InputError("not valid JSON: " + json_complaint(error.what()));
  }
  return table.value().finish();
}

}  // namespace nimsweep
