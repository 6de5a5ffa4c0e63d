#include "analysis/words/chain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/words/spelling.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMaxChainBytes = std::size_t{8} << 20;

bool is_dash(std::string_view character) {
  return character == "-" || character == "–" || character == "—" || character == "−";
}

bool is_gap(std::string_view entry) {
  return std::ranges::all_of(characters(entry), [](std::string_view character) {
    return is_dash(character) || character == "_" || character == "|";
  });
}

Place read_place(const std::string& entry) {
  if (is_gap(entry)) return {.standing = false};
  if (spelling(entry)) return {.standing = true, .frag = entry};
  if (std::ranges::any_of(characters(entry), is_dash)) {
    throw InputError(quote(entry) +
                     " may or may not hold a gap: put a space between neighbours, and a dash "
                     "between spaces for a gap");
  }
  throw InputError(quote(entry) + " is not a frag, which has only letters; '#' starts a comment");
}

/// A line that holds frags or gaps.
struct ChainLine {
  int number;
  std::string_view text;
  /// The places of the chain up to the end of this line.
  std::size_t end;
};

/// In a spreadsheet, an empty cell between two frags is the natural way to show a gap.
void refuse_empty_cells(std::string_view line) {
  std::string cells(line.substr(0, line.find('#')));
  std::erase_if(cells, [](char c) { return c == ' ' || c == '"'; });
  const std::size_t first = cells.find_first_not_of(",;\t");
  const std::size_t empty =
      std::min({cells.find(",,", first), cells.find(";;", first), cells.find("\t\t", first)});
  if (cells.find_first_not_of(",;\t", empty) == std::string::npos) return;
  throw InputError("an empty cell may or may not be a gap: write '-' in it, or take it out");
}

/// No capitals, all capitals, or some.
std::size_t letter_case(std::string_view frag) {
  if (!has_capital(frag)) return 0;
  return std::ranges::none_of(frag, [](char c) { return c >= 'a' && c <= 'z'; }) ? 1 : 2;
}

/// Whether all the frags of `rest` are alike in `trait`, and some frag of `head` is not.
bool stands_out(std::span<const Place> head, std::span<const Place> rest,
                std::size_t (*trait)(std::string_view)) {
  const std::size_t usual = trait(std::ranges::find_if(rest, &Place::standing)->frag);
  const auto fits = [&](const Place& place) {
    return !place.standing || trait(place.frag) == usual;
  };
  return std::ranges::all_of(rest, fits) && !std::ranges::all_of(head, fits);
}

/// A title is words too, and would be read as frags. So the first lines are refused if the rest of
/// the chain has one length of frag, one case, or one frag to a line, and they do not.
void refuse_title(const Row& chain, std::span<const ChainLine> lines) {
  constexpr std::size_t kMostTitles = 3;
  constexpr std::ptrdiff_t kLeastEvidence = 3;
  for (std::size_t count = 1; count <= std::min(kMostTitles, lines.size()); ++count) {
    const ChainLine& line = lines[count - 1];
    const auto head = std::span(chain.places()).first(line.end);
    const auto rest = std::span(chain.places()).subspan(line.end);
    if (!std::ranges::all_of(head, &Place::standing)) return;
    if (std::ranges::count_if(rest, &Place::standing) < kLeastEvidence) return;
    const bool heads_a_column = rest.size() == lines.size() - count && head.size() > count;
    if (!heads_a_column && !stands_out(head, rest, display_width) &&
        !stands_out(head, rest, letter_case)) {
      continue;
    }
    throw InputError(fmt::format(
        "line {}: {} looks like a title: put '#' before it if it is one, or else write the chain "
        "on one line",
        line.number, quote(line.text)));
  }
}

}  // namespace

Row parse_chain(std::string_view text) {
  Row chain;
  const bool one_line = trim(text).find('\n') == std::string_view::npos;
  std::vector<ChainLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t before = chain.places().size();
    const auto read_line = [&] {
      refuse_empty_cells(line);
      for (const std::string& entry : entries(line)) chain.add(read_place(entry));
    };
    one_line ? read_line() : at_place(fmt::format("line {}", number), read_line);
    if (chain.places().size() > before)
      lines.push_back({number, trim(line), chain.places().size()});
  }
  if (chain.runs().empty()) throw InputError("it holds no frags");
  refuse_title(chain, lines);
  return chain;
}

Row read_chain(std::string_view text) {
  const Path path(text);
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  const bool is_file = std::filesystem::exists(status) && !std::filesystem::is_directory(status);
  const bool looks_like_file =
      text.find('/') != std::string_view::npos || path.extension().string().size() > 1;
  if (!is_file && !looks_like_file) return parse_chain(decode_plain_text(text));
  const std::string bytes = read_input(path, kMaxChainBytes);
  return at_place(printable(text), [&] { return parse_chain(decode_plain_text(bytes)); });
}

std::string format_chain(const Row& chain, std::size_t width) {
  std::string text;
  std::size_t column = 0;
  for (const Place& place : chain.places()) {
    const std::string_view entry = place.standing ? std::string_view(place.frag) : "-";
    if (column > 0) {
      const bool fits = column + 1 + display_width(entry) <= width;
      text += fits ? ' ' : '\n';
      column = fits ? column + 1 : 0;
    }
    text += entry;
    column += display_width(entry);
  }
  return text;
}

Spans spans_of(const Rule& rule, std::optional<int> join) {
  require_row_game(rule);
  if (rule.max_take() < 2 || rule.max_take() > kMaxSpan) {
    throw InputError(
        fmt::format("{} is no game for chains: its longest move must take 2 to {} frags",
                    quote(rule.code()), kMaxSpan));
  }
  Spans spans;
  for (const Digit& digit : rule.digits()) {
    if (digit.take == 1 || !join) spans.push_back(static_cast<int>(digit.take));
  }
  if (join) spans.push_back(*join);
  return spans;
}

Table chain_faults(const Row& chain, const Spans& spans, const WordList& words) {
  std::vector<std::int64_t> places;
  std::vector<std::string> kinds;
  std::vector<std::string> texts;
  std::vector<std::string> reasons;
  const auto add = [&](const char* kind, std::size_t place, int span, std::string reason) {
    places.push_back(static_cast<std::int64_t>(place + 1));
    kinds.emplace_back(kind);
    texts.push_back(chain.word(place, span));
    reasons.push_back(std::move(reason));
  };
  std::map<std::string, std::size_t> first_places;
  for (const Run& run : chain.runs()) {
    for (std::size_t place = run.first; place < run.end(); ++place) {
      const auto [first, is_new] =
          first_places.emplace(spelling(chain.word(place, 1)).value(), place);
      if (!is_new) add("repeat", place, 1, fmt::format("already at place {}", first->second + 1));
      for (const int span : spans) {
        if (place + span > run.end()) break;
        const std::string word = spelling(chain.word(place, span)).value();
        if (words.contains(word)) continue;
        add(span == 1 ? "frag" : "join", place, span,
            words.left_out(word) ? "listed only as a proper name" : "not in the word list");
      }
    }
  }
  Table table(places.size());
  table.numbers("place") = std::move(places);
  table.texts("kind") = std::move(kinds);
  table.texts("text") = std::move(texts);
  table.texts("reason") = std::move(reasons);
  return table;
}

}  // namespace nimsweep
