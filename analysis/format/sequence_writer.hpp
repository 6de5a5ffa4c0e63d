// Writes Grundy values or outcomes, heap by heap.
#pragma once

#include "analysis/format/table_writer.hpp"
#include "compute/sequence/period.hpp"

namespace nimsweep {

/// Whether a heap with this term of its sequence is P.
constexpr bool is_losing(Play play, Value term) { return term == (play == Play::kNormal ? 0 : 1); }

enum class Outcome : std::uint8_t { kN, kP };

/// `P` or `N`. Throws InputError.
[[nodiscard]] Outcome parse_outcome(std::string_view letter);

/// A value as a number, or a misère outcome as its letter.
[[nodiscard]] inline Cell term_cell(Play play, Value term) {
  return play == Play::kNormal ? Cell(Heap{term}) : Cell(is_losing(play, term) ? "P" : "N");
}

struct SequenceStyle {
  /// With a width, a column `rule` comes first.
  std::size_t rule_width = 0;
  /// Only the P heaps, in a column `heap`. A b-file of misère outcomes has this form too,
  /// unless `one` is given.
  bool losing_only = false;
  /// By default, all.
  std::vector<std::string> columns = {};
  /// If set, only the heaps that it accepts are written.
  std::function<bool(Heap, Value)> keeps = {};
  /// If given, the terms are outcomes, in either kind of play: 1 for this one, and 0 for the other.
  std::optional<Outcome> one = {};
  Caption caption = {};
  std::size_t most_rows = static_cast<std::size_t>(kUnlimited);

  [[nodiscard]] Cell cell(Play play, Value term) const {
    return one ? Cell(Heap{is_losing(play, term) == (one == Outcome::kP) ? 1 : 0})
               : term_cell(play, term);
  }
  [[nodiscard]] const char* term_name(Play play) const {
    return play == Play::kNormal && !one ? "value" : "outcome";
  }
  /// Whether the rows are the P heaps, numbered from 1.
  [[nodiscard]] bool numbers_losing_heaps(Format format, Play play) const {
    return is_for_oeis(format) && (losing_only || (play == Play::kMisere && !one));
  }

  /// For the OEIS, has the caption name the sequence and state the moves. The heaps `plus` stand
  /// beside each heap.
  void describe(Format format, const Rule& rule, Play play, std::span<const Heap> plus = {});
};

/// The columns are `heap` and then `value` or `outcome`. A b-file of P heaps numbers them from 1.
class SequenceWriter {
 public:
  /// `last_heap` only sets the width of a column. Throws InputError if a column is unknown.
  SequenceWriter(Output out, Format format, Play play, Heap last_heap,
                 const SequenceStyle& style = {});

  /// Writes the heaps from `first` to `end` - 1.
  void write(Heap first, Heap end, const ValueSource& source, std::string_view rule = {});

  /// Whether it has no room for further terms, as an OEIS entry soon has not.
  [[nodiscard]] bool is_full() const { return table_.is_full(); }

  void finish() { table_.finish(); }

 private:
  /// Counts a row against the style's `most_rows`, and says whether it may be written.
  bool admit_row() { return style_.most_rows > 0 && style_.most_rows-- > 0; }
  void write_terms(Heap first, Heap end, const ValueSource& source, std::string_view rule);
  void number_losing_heaps(Heap first, Heap end, const ValueSource& source);

  Play play_;
  SequenceStyle style_;
  bool numbers_losing_heaps_;
  /// Of rule, heap and term: which are written.
  std::vector<std::size_t> places_;
  TableWriter table_;
  /// For a b-file of P heaps: how many heaps have been looked at, and how many of them are P.
  Heap counted_ = 0;
  Heap losing_ = 0;
};

}  // namespace nimsweep
