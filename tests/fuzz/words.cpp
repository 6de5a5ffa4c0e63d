// Chains, word lists, rows of pins and typed moves.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "analysis/words/chain.hpp"
#include "analysis/words/typed_move.hpp"
#include "analysis/words/word_game.hpp"
#include "compute/base/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace nimsweep::fuzz {
namespace {

bool check_list(const std::string& text) {
  const auto list = accepted([&] { return WordList(text, ProperNames::kIncluded); });
  if (!list) return false;
  const std::string saved = fmt::format("{}", fmt::join(list->words(), "\n"));
  require(WordList(saved, ProperNames::kLeftOut).words() == list->words(), "a list is read back");
  return true;
}

bool check_chain(const std::string& text) {
  const auto chain = accepted([&] { return parse_chain(text); });
  if (!chain) return false;
  const std::string line = format_chain(*chain, SIZE_MAX);
  const Row again = parse_chain(line);
  require(again.heaps() == chain->heaps() && format_chain(again, SIZE_MAX) == line,
          "a chain is read back");

  std::string words;
  for (const Run& run : chain->runs()) {
    for (std::size_t place = run.first; place < run.end(); ++place) {
      words += chain->word(place, 1) + "\n";
      if (place + 1 < run.end()) words += chain->word(place, 2) + "\n";
    }
  }
  const Table faults = chain_faults(*chain, {1, 2}, WordList(words, ProperNames::kIncluded));
  for (std::size_t row = 0; row < faults.rows(); ++row)
    require(faults.text("kind", row) == "repeat", "its frags and joins are in a list of them");
  return true;
}

bool check_pins(const std::string& text) {
  const auto row = accepted([&] { return parse_row(text); });
  if (!row) return false;
  const auto stands = [](char c) { return kStandingPins.find(c) != std::string_view::npos; };
  require(
      std::ranges::count_if(row->places(), &Place::standing) == std::ranges::count_if(text, stands),
      "each pin stands once");
  return true;
}

bool check_move(const std::string& text) {
  static const Rule rule = parse_game("word-kayles").rule;
  static const Row row = parse_chain("a b ab - café a b");
  const TypedMove typed = read_move(rule, row, text);
  require(typed.meanings.empty() != typed.objection.empty(), "a move is taken or objected to");
  for (const RowMove& move : typed.meanings)
    require(std::ranges::count(row.moves(rule), move) == 1, "a typed move is legal");
  return !typed.meanings.empty();
}

}  // namespace

bool words(std::string_view bytes) {
  const auto text = accepted([&] { return decode_plain_text(bytes); });
  if (!text) return false;
  require(decode_plain_text(*text) == *text, "text is decoded once and for all");
  const std::array results = {check_list(*text), check_chain(*text), check_pins(*text),
                              check_move(*text)};
  return std::ranges::count(results, true) > 0;
}

}  // namespace nimsweep::fuzz
