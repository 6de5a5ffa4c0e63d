// A row of pins, or a chain of frags: a position whose moves have places. Each run of standing
// neighbours is a heap, and a move takes neighbours from its end, from within it, or all of it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compute/sequence/evaluator.hpp"

namespace nimsweep {

inline constexpr std::size_t kMaxPlaces = 100'000;

/// A pin or a frag, or the gap where one stood. People count places from 1, and the code from 0.
struct Place {
  bool standing = true;
  /// As it was written. A pin has none.
  std::string frag = {};
};

struct Run {
  std::size_t first;
  Heap length;

  [[nodiscard]] std::size_t end() const { return first + length; }
};

/// Takes `take` neighbours from `place` on, and leaves of their run `before` and `after`.
struct RowMove {
  std::size_t place;
  Heap take;
  Heap before;
  Heap after;

  [[nodiscard]] Heap heap() const { return before + take + after; }
  bool operator==(const RowMove&) const = default;
};

class Row {
 public:
  /// These throw InputError beyond kMaxPlaces. append() puts a gap before `other`, if need be.
  void add(Place place);
  void append(const Row& other);

  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] bool has_frags() const;
  [[nodiscard]] std::vector<Run> runs() const;
  [[nodiscard]] std::vector<Heap> heaps() const;

  /// The frags of `count` places from `first` on, written together.
  [[nodiscard]] std::string word(std::size_t first, Heap count) const;

  /// These list moves by place and then by amount.
  [[nodiscard]] std::vector<RowMove> moves(const Rule& rule) const;
  [[nodiscard]] std::vector<RowMove> winning_moves(const Rule& rule,
                                                   const Evaluator& evaluator) const;

  [[nodiscard]] Row after(const RowMove& move) const;

 private:
  std::vector<Place> places_;
};

inline constexpr std::string_view kStandingPins = "oO|Ii";

/// `text` with one character for each place. Blanks may stand between all places or between none.
/// Throws InputError.
[[nodiscard]] std::string signs_of_row(std::string_view text);

/// One of kStandingPins for a pin that stands, and `.`, `-` or `_` for one that is down. Between
/// upright pins alone, as in IIXII, `X` is down too. Throws InputError.
[[nodiscard]] Row parse_row(std::string_view text);

/// Throws InputError if `rule` is a wider one, or has a move that takes nothing, and so no place to
/// be named by.
void require_row_game(const Rule& rule);

}  // namespace nimsweep
