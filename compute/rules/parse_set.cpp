#include "compute/rules/parse_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "compute/base/error.hpp"
#include "compute/base/files.hpp"
#include "compute/base/quantity.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMaxSetFileSize = std::size_t{1} << 24;
constexpr auto kMissingNumbers = std::to_array<std::string_view>({"nan", "na", "n/a", "inf"});
constexpr std::string_view kOpeners = "({[";

/// The word before the first bracket, without blanks and hyphens.
std::string keyword_of(std::string_view text) {
  std::string word = lower(text.substr(0, text.find_first_of(kOpeners)));
  std::erase_if(word, [](char c) { return c == ' ' || c == '-' || c == '_' || c == '='; });
  return word;
}

/// `text` without the pairs of brackets round it.
std::string_view unwrapped(std::string_view text) {
  for (text = trim(text); text.size() > 1; text = trim(text.substr(1, text.size() - 2))) {
    const std::size_t kind = kOpeners.find(text.front());
    if (kind == std::string_view::npos || text.back() != ")}]"[kind]) break;
  }
  return text;
}

std::string_view inside_brackets(std::string_view text, std::string_view advice) {
  const std::string_view rest = text.substr(std::min(text.find_first_of(kOpeners), text.size()));
  if (unwrapped(rest).size() == rest.size()) throw InputError(std::string(advice));
  return unwrapped(rest);
}

/// Amounts, each of them once however many ranges hold it.
class AmountSet {
 public:
  /// Numbers and ranges such as `2..4`, between commas, semicolons or blanks.
  void add_list(std::string_view list) {
    std::string text(list);
    for (const std::string_view spaced : {" ..", ".. "})
      text = replace_all(std::move(text), spaced, "..");
    // sub(1,500) has two amounts, but sub(2, 1,500) is in doubt.
    if (text.find(' ') != std::string::npos) refuse_thousands_commas(text, "amount");
    for (const std::string_view item : split(text, ",; \t")) add_item(item);
  }

  /// In increasing order.
  [[nodiscard]] std::vector<Heap> amounts() {
    if (ranges_.empty()) throw InputError("the set is empty");
    std::ranges::sort(ranges_);
    std::vector<Heap> all;
    for (const auto& [first, last] : ranges_) {
      for (Heap amount = std::max(first, all.empty() ? 0 : all.back() + 1); amount <= last;
           ++amount)
        all.push_back(amount);
    }
    return all;
  }

 private:
  void add_item(std::string_view item) {
    if (item.find("...") != std::string_view::npos || item.find("…") != std::string_view::npos ||
        item.starts_with("..") || item.ends_with("..")) {
      throw InputError(
          "a range has two ends, like 2..9; for an infinite set, write sub(squares), "
          "sub(primes), allbut(2,3) or a code like 0.[30]");
    }
    const auto amount = [](std::string_view text) {
      return parse_count(text, 1, kMaxSubtractionAmount);
    };
    const std::size_t dots = item.find("..");
    const Heap first = amount(item.substr(0, dots));
    const Heap last = dots == std::string_view::npos ? first : amount(item.substr(dots + 2));
    if (last < first) throw InputError(fmt::format("the range {} runs backwards", quote(item)));
    ranges_.emplace_back(first, last);
  }

  std::vector<std::pair<Heap, Heap>> ranges_;
};

/// A b-file, or a table with an index, would pass for a set with twice the amounts.
void refuse_numbered_rows(const std::vector<std::string>& rows) {
  if (rows.size() < 3) return;
  const std::size_t first = std::strtoul(rows[0].c_str(), nullptr, 10);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto cells = split(rows[i], ",; \t");
    if (cells.size() != 2 || cells[0] != std::to_string(first + i)) return;
  }
  throw InputError(
      "its first column seems to number the rows, as in a b-file; keep only the amounts");
}

/// `line` without its comment, and without the brackets and quotes that JSON and CSV add.
std::string bare_row(std::string_view line) {
  // A spreadsheet's #N/A or #DIV/0! is no comment, and is left to be refused.
  const std::string_view rest = trim(line.substr(std::min(line.find('#'), line.size())));
  const bool is_error = rest == "#N/A" || (rest.find(' ') == std::string_view::npos &&
                                           rest.find_first_of("!?") != std::string_view::npos);
  std::string row(is_error ? line : line.substr(0, line.find('#')));
  std::erase_if(
      row, [](char c) { return std::string_view("{}[]\"").find(c) != std::string_view::npos; });
  // A column of floating-point numbers has 2.0 for 2.
  row = trim(row);
  if (row.ends_with(".0") && !row.ends_with("..0")) row.resize(row.size() - 2);
  return row;
}

/// A list as in a rule, on any number of lines, with comments from `#` on. Lines without a digit
/// may come first, as a title.
std::vector<Heap> amounts_in_text(std::string_view text) {
  AmountSet set;
  std::vector<std::string> rows;
  std::vector<std::size_t> line_numbers;
  for (std::size_t start = 0, end = 0, number = 1; start < text.size(); start = end + 1, ++number) {
    end = std::min(text.find('\n', start), text.size());
    std::string row = bare_row(text.substr(start, end - start));
    const bool is_title = rows.empty() && row.find_first_of("0123456789#") == std::string::npos &&
                          std::ranges::count(kMissingNumbers, lower(row)) == 0;
    if (is_title || split(row, ",; \t").empty()) continue;
    rows.push_back(std::move(row));
    line_numbers.push_back(number);
  }
  refuse_numbered_rows(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    at_place(fmt::format("line {}", line_numbers[i]), [&] {
      // In a column, 1,500 may well be one amount.
      if (rows.size() > 1 && std::ranges::count(rows[i], ',') == 1)
        refuse_thousands_commas(rows[i], "amount");
      set.add_list(rows[i]);
    });
  }
  return set.amounts();
}

std::vector<Heap> amounts_of(std::string_view list, const Path& folder = {}) {
  if (list.starts_with('@')) {
    const Path path = folder / trim(list.substr(1));
    const std::string bytes = read_input(path, kMaxSetFileSize);
    return at_place(printable(path.string()),
                    [&] { return amounts_in_text(decode_plain_text(bytes)); });
  }
  AmountSet set;
  set.add_list(list);
  return set.amounts();
}

void check_family_size(Heap amounts, Heap size) {
  if (size > amounts)
    throw InputError(fmt::format("{} amounts have no subset of {}", amounts, size));
  Heap sets = 1;
  for (Heap i = 0; i < std::min(size, amounts - size); ++i) {
    sets = sets * (amounts - i) / (i + 1);
    if (sets > kMaxRules)
      throw InputError(fmt::format("the family has more than the limit of {} rules", kMaxRules));
  }
  if (sets * size > kMaxDigitsInPattern)
    throw InputError(
        fmt::format("its sets may have at most {} amounts in all", kMaxDigitsInPattern));
}

constexpr std::string_view kFamilyAdvice = "write a family like subsets(3, 1..15)";

/// The size of the subsets, and the list of amounts.
std::pair<std::string_view, std::string_view> family_parts(std::string_view text) {
  const std::string_view inside = inside_brackets(text, kFamilyAdvice);
  const std::size_t comma = inside.find_first_of(",;");
  if (comma == std::string_view::npos) throw InputError(std::string(kFamilyAdvice));
  return {inside.substr(0, comma), unwrapped(inside.substr(comma + 1))};
}

}  // namespace

bool is_family(std::string_view text) { return text.starts_with("subsets"); }

bool starts_like_set(std::string_view text) {
  const std::string word = keyword_of(text);
  return text.starts_with('{') || word == "s" || word.starts_with("sub") ||
         word.starts_with("allbut");
}

Rule parse_set(std::string_view text) {
  constexpr std::string_view kAdvice =
      "write a subtraction set like sub(1,3,4), sub(squares) or allbut(2,3)";
  const std::string word = keyword_of(text);
  if (word == "subtractasquare") return RuleBuilder::infinite(InfiniteSet::kSquares);
  constexpr auto kWords =
      std::to_array<std::string_view>({"", "s", "sub", "subtraction", "allbut"});
  if (std::ranges::count(kWords, word) == 0) throw InputError(std::string(kAdvice));
  const std::string_view list = inside_brackets(text, kAdvice);
  if (const std::string name = lower(list); name == "squares" || name == "primes") {
    if (word == "allbut") throw InputError("all-but games are supported only for finite sets");
    return RuleBuilder::infinite(name == "squares" ? InfiniteSet::kSquares : InfiniteSet::kPrimes);
  }
  if (!list.empty() && lower(list)[0] >= 'a' && lower(list)[0] <= 'z') {
    throw InputError(
        fmt::format("the set {} is not supported; there are squares and primes, and sub(@FILE) "
                    "reads a finite set",
                    quote(list)));
  }
  return word == "allbut" ? RuleBuilder::all_but(amounts_of(list))
                          : RuleBuilder::subtraction(amounts_of(list));
}

std::vector<Rule> parse_family(std::string_view text) {
  const auto [size_text, list] = family_parts(text);
  const Heap size = parse_count(trim(size_text), 1, kMaxSubtractionAmount);
  const std::vector<Heap> amounts = amounts_of(list);
  const Heap spare = std::ssize(amounts) - size;
  check_family_size(std::ssize(amounts), size);

  std::vector<Rule> rules;
  std::vector<Heap> chosen(size);
  std::iota(chosen.begin(), chosen.end(), 0);
  while (true) {
    std::vector<Heap> set(size);
    std::ranges::transform(chosen, set.begin(), [&](Heap index) { return amounts[index]; });
    rules.push_back(RuleBuilder::subtraction(std::move(set)));
    Heap place = size - 1;
    while (place >= 0 && chosen[place] == spare + place) --place;
    if (place < 0) return rules;
    std::iota(chosen.begin() + place, chosen.end(), chosen[place] + 1);
  }
}

std::string with_files_written_out(std::string_view config, const std::filesystem::path& folder) {
  constexpr auto kNone = std::string_view::npos;
  std::string text;
  std::size_t copied = 0;
  for (std::size_t at = config.find('@'); at != kNone; at = config.find('@', at + 1)) {
    const std::size_t line = config.rfind('\n', at) + 1;
    const std::size_t open = config.find_last_of("\"'", at);
    if (open == kNone || open < line || config.substr(line, open - line).find('#') != kNone)
      continue;
    const std::size_t close = config.find(config[open], at);
    const std::string_view rule = config.substr(open + 1, close - open - 1);
    const std::size_t end = rule.find_last_not_of(")}] ") + 1 + open + 1;
    if (close == kNone || !starts_like_set(lower(trim(rule))) ||
        rule.find_first_of(kOpeners) > at - open || end == close)
      continue;
    const std::string code = at_place("rule " + quote(rule), [&] {
      return RuleBuilder::subtraction(amounts_of(config.substr(at, end - at), folder)).code();
    });
    text.append(config.substr(copied, at - copied)).append(inside_brackets(code, ""));
    at = copied = end;
  }
  return text.append(config.substr(copied));
}

}  // namespace nimsweep
