#include "analysis/compare/term_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/compare/term.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// Brackets in a label, as in "a(n) = 0, 1", are no part of the list.
std::string_view list_of(const TextLine& line) {
  return trim(line.text.substr(line.text.find_last_of(":=") + 1));
}

std::optional<Reading> label_of(const TextLine& line) {
  const std::size_t end = line.text.find_last_of(":=");
  return end != std::string_view::npos ? reading_of_label(line.text.substr(0, end)) : std::nullopt;
}

bool is_pair(const TextLine& line) {
  const auto words = listed_words(line);
  return words.size() == 2 && !is_outcomes(words[0]);
}

/// Whether the first line is a pair, or two others are. The last line of a list may happen to be.
bool is_b_file(LineReader lines) {
  const TextLine first = lines.next_line().value();
  if (is_pair(first)) {
    if (lines.next_line()) return true;
    refuse_line(first.number,
                "this may be two terms, or a heap and its term; put a line 'heap value' "
                "before it, or write one term to a line");
  }
  int pairs = 0;
  while (const auto line = lines.next_line()) {
    if (is_pair(*line) && ++pairs == 2) return true;
  }
  return false;
}

TermFile read_b_file(LineReader lines, const Budget& budget) {
  TermFile file{.terms = {}, .numbered = true};
  while (const auto line = lines.next_line()) {
    const auto words = listed_words(*line);
    if (words.size() != 2) {
      refuse_line(line->number,
                  quote(trim(line->text)) + " is not a number and its term, as other lines are");
    }
    add_term(file, parse_term(words[0], line->number), words[1], line->number, budget);
  }
  return file;
}

/// In a list, a term's place is its only number, so nothing may put the places in doubt.
void refuse_doubtful_list(const TextLine& line, LineReader after) {
  const std::string_view list = list_of(line);
  if (const std::size_t end = line.text.find_last_of(":="); end != std::string_view::npos) {
    const auto label = words_of_line(line.text.substr(0, end));
    if (label.size() > 1 && std::ranges::all_of(label, looks_like_term))
      refuse_line(line.number, fmt::format("the numbers before '{}' may be terms or a label; take "
                                           "out that sign, or them",
                                           line.text[end]));
  }
  const std::string_view dots = from_dots(list);
  if (!dots.empty() && (after.next_line() || !words_of_line(dots).empty()))
    refuse_line(line.number,
                "terms are left out here; write each later term after its heap, one to a line");
  const std::size_t closed = list.find_first_of(")]}");
  if (list.find_first_of("([{", closed) != std::string_view::npos)
    refuse_line(line.number,
                "its brackets may hold pairs or parts of a list; write one pair to a line, or "
                "leave them out");
  if (list.find(' ') == std::string_view::npos) return;
  at_place(fmt::format("line {}", line.number), [&] { refuse_thousands_commas(list, "term"); });
}

/// Lines that start 0, 1, 2, 3, or with twelve terms each start 0, 12, 24, 36, are no list.
void refuse_unnamed_columns(LineReader lines) {
  constexpr std::size_t kLeastEvidence = 3;
  constexpr std::size_t kEnoughEvidence = 8;
  const TextLine first = LineReader(lines).next_line().value();
  std::vector<Heap> starts;
  for (auto line = lines.next_line(); line && starts.size() < kEnoughEvidence;
       line = lines.next_line()) {
    const auto words = listed_words(*line);
    if (words.size() < 3 || is_outcomes(words[0])) return;
    starts.push_back(parse_term(words[0], line->number));
  }
  if (starts.size() < kLeastEvidence) return;
  const Heap step = starts[1] - starts[0];
  if (step != 1 && step != std::ssize(listed_words(first)) - 1) return;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    if (starts[i] - starts[i - 1] != step) return;
  }
  refuse_line(first.number,
              "the lines seem to start with heaps; name the columns in a header such as "
              "'heap,value', or write the terms alone on one line");
}

/// Nor is a line 0 1 2 3 4 5 above another of its length.
void refuse_unnamed_rows(LineReader lines) {
  constexpr std::size_t kLeastEvidence = 6;
  const TextLine first = lines.next_line().value();
  const auto second = lines.next_line();
  if (!second) return;
  const auto heaps = listed_words(first);
  const auto below = listed_words(*second);
  if (heaps.size() < kLeastEvidence || consecutive(heaps) < heaps.size()) return;
  if (below.size() != heaps.size() || consecutive(below) == below.size()) return;
  refuse_line(first.number,
              "the table seems to run across; start this line with 'heap' and the next with "
              "'value', or write the terms alone on one line");
}

/// How many terms stand in the round brackets that end a list such as 0, (1, 0, 2, 3), ...
Heap bracketed_period(const TextLine& line, Heap terms, bool is_last) {
  const std::string_view list = list_of(line);
  const std::size_t open = list.find('(');
  if (open == std::string_view::npos) return 0;
  Heap inside = 0;
  for (const std::string_view word : words_of_line(list.substr(open)))
    inside += is_outcomes(word) ? std::ssize(word) : 1;
  if (inside == terms) return 0;  // They enclose the whole list.
  const std::size_t close = list.find(')', open);
  if (is_last && close != std::string_view::npos && words_of_line(list.substr(close)).empty())
    return inside;
  refuse_line(line.number, "brackets hold a period only if they end the list, on one line");
}

}  // namespace

std::vector<std::string_view> listed_words(const TextLine& line) {
  const std::size_t label = line.text.find_last_of(":=");
  if (label == std::string_view::npos) return words_of_line(line.text);
  auto words = words_of_line(line.text.substr(label + 1));
  if (words.size() > 2 && std::ranges::all_of(words, looks_like_term)) return words;
  return split(line.text, " \t,;|\":=");
}

bool is_title(const TextLine& line) {
  const auto words = listed_words(line);
  const bool starts_with_number =
      !words.empty() && words[0].find('.') == std::string::npos && looks_like_term(words[0]);
  const auto terms = std::ranges::count_if(
      words, [](std::string_view word) { return looks_like_term(word) || outcome_of(word); });
  return 2 * terms <= std::ssize(words) - (starts_with_number ? 1 : 0);
}

TermFile read_term_list(LineReader lines, const Budget& budget) {
  if (is_b_file(lines)) return read_b_file(lines, budget);
  refuse_unnamed_columns(lines);
  refuse_unnamed_rows(lines);
  TermFile file{.label = label_of(LineReader(lines).next_line().value())};
  while (const auto line = lines.next_line()) {
    refuse_doubtful_list(*line, lines);
    if (const auto label = label_of(*line); label && label != file.label)
      refuse_line(line->number, "another list starts here; compare one at a time");
    for (const std::string_view word : listed_words(*line)) {
      // Outcomes may be run together, as in NPNNP.
      const std::size_t length = is_outcomes(word) ? 1 : word.size();
      for (std::size_t at = 0; at < word.size(); at += length)
        add_term(file, std::ssize(file.terms), word.substr(at, length), line->number, budget);
    }
    if (line->text.find('(') != std::string_view::npos)
      file.period = bracketed_period(*line, std::ssize(file.terms), !LineReader(lines).next_line());
  }
  return file;
}

}  // namespace nimsweep
