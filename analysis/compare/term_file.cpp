// Each form has a reader, which declines unless the text has that form's own marks. Lines are
// titles until a reader accepts one, or one holds mostly terms and so starts a plain list.
#include "analysis/compare/term_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/compare/digit_string.hpp"
#include "analysis/compare/labelled_rows.hpp"
#include "analysis/compare/latex_rows.hpp"
#include "analysis/compare/oeis_entry.hpp"
#include "analysis/compare/term.hpp"
#include "analysis/compare/term_list.hpp"
#include "analysis/compare/term_table.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// A header may stand below this many lines of titles.
constexpr std::size_t kMaxTitles = 100;

/// Whether `title` starts as a line of `file` does, like "0 99 (a remark on the empty heap)". A
/// count such as "10,000 terms of Kayles" does not.
bool starts_like_terms(const TextLine& title, const TermFile& file) {
  const auto words = listed_words(title);
  if (words.size() < 2 || words[0].find_first_not_of("0123456789") != std::string::npos)
    return false;
  const bool is_count = words[0] != "0" && words[1].size() == 3 &&
                        trim(title.text).starts_with(fmt::format("{},{} ", words[0], words[1]));
  if (file.letters) return is_outcomes(words[1]);
  return !is_count && words[1].find_first_not_of("0123456789") == std::string::npos;
}

using Reader = std::optional<TermFile> (*)(LineReader, const TermFileOptions&);

/// These forms name their columns or rows. The first to accept a line reads from there on.
constexpr std::array<Reader, 3> kTableReaders = {read_labelled_rows, read_table_across,
                                                 read_text_table};

/// A title speaks for the terms below it only if they increase, as a list of heaps does.
void take_label_from(std::span<const TextLine> titles, TermFile& file) {
  if (titles.empty() || file.label || file.letters) return;
  if (std::ranges::adjacent_find(file.terms, std::greater_equal(), &Term::number) ==
      file.terms.end())
    file.label = reading_of_label(titles.back().text);
}

void refuse_doubtful_titles(std::span<const TextLine> titles, const TermFile& file) {
  for (const TextLine& title : titles) {
    if (!starts_like_terms(title, file)) continue;
    refuse_line(title.number, quote(trim(title.text)) +
                                  " may be a title, or terms with a remark; put '#' before the "
                                  "title or the remark");
  }
}

/// Adds to `titles` the lines that it passes over.
TermFile read_below_titles(LineReader lines, const TermFileOptions& options,
                           std::vector<TextLine>& titles) {
  while (const auto line = LineReader(lines).next_line()) {
    if (auto page = read_oeis_page(lines, options)) return *std::move(page);
    for (const Reader read : kTableReaders) {
      if (auto table = read(lines, options)) return *std::move(table);
    }
    std::optional<TermFile> file = read_digit_string(lines, options);
    if (file || !is_title(*line)) {
      if (options.column)
        refuse_line(line->number, "no header before it names " + quote(*options.column));
      if (!file) file = read_term_list(lines, options.budget);
      refuse_doubtful_titles(titles, *file);
      take_label_from(titles, *file);
      return *std::move(file);
    }
    if (titles.size() == kMaxTitles) {
      refuse_line(line->number,
                  fmt::format("still no terms, after the limit of {} titles; put '#' before each",
                              kMaxTitles));
    }
    titles.push_back(lines.next_line().value());
  }
  for (const TextLine& title : titles) {
    if (title.text.find("\":") != std::string_view::npos)
      refuse_line(title.number, "this seems to be JSON, which must start with its list of rows");
  }
  return {};
}

/// Whether `text` starts like a JSON list of objects.
bool is_json_rows(std::string_view text) {
  text = trim(text);
  return text.starts_with('[') && trim(text.substr(1)).starts_with('{');
}

/// The `titles` point into `text`, which a LaTeX table replaces by its rows.
TermFile read_any_form(std::string& text, const TermFileOptions& options,
                       std::vector<TextLine>& titles) {
  if (auto entry = read_oeis_record(text, options)) return *std::move(entry);
  if (is_json_rows(text)) return read_json_table(text, options);
  if (is_latex_table(text, options.budget)) text = latex_rows(text, options.budget);
  return read_below_titles({text, options.budget}, options, titles);
}

}  // namespace

TermFile read_terms(std::string_view bytes, const TermFileOptions& options) {
  std::string text = decode_plain_text(bytes);
  if (text.starts_with("sep=")) text[0] = '#';  // Excel's hint.
  std::vector<TextLine> titles;
  TermFile file = read_any_form(text, options, titles);
  if (file.terms.empty())
    throw InputError("it holds no terms as a b-file, a CSV or a list has them");
  for (const TextLine& title : titles) {
    if (options.notify && std::ranges::any_of(listed_words(title), looks_like_term))
      options.notify(
          fmt::format("line {} is taken as a title: {}", title.number, quote(title.text)));
  }
  if (!std::ranges::is_sorted(file.terms, {}, &Term::index))
    std::ranges::stable_sort(file.terms, {}, &Term::index);
  // A term that is listed twice is evidence only once.
  const auto same = [](const Term& a, const Term& b) {
    return a.index == b.index && a.number == b.number;
  };
  file.terms.erase(std::unique(file.terms.begin(), file.terms.end(), same), file.terms.end());
  return file;
}

}  // namespace nimsweep
