// The tables of `nimsweep export`, in memory. docs/commands.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimsweep/api.hpp"
#include "nimsweep/types.hpp"

namespace nimsweep {

struct ResultColumn {
  enum class Kind : std::uint8_t {
    kNumbers,
    kTexts,
    /// Each text is an integer of any size, in decimal.
    kLargeNumbers,
    /// Each text is a list of such integers, with spaces between them.
    kLists,
  };

  std::string name;
  Kind kind = Kind::kNumbers;
  /// The cells of Kind::kNumbers.
  std::vector<std::optional<std::int64_t>> numbers = {};
  /// Those of the other kinds. An unknown one is empty.
  std::vector<std::string> texts = {};
};

/// It has the columns that the format `csv` has.
struct NIMSWEEP_API ResultTable {
  std::vector<ResultColumn> columns;
  std::size_t rows = 0;

  /// Throws InputError if there is no such column.
  [[nodiscard]] const ResultColumn& column(std::string_view name) const;
};

/// Each member is the option of `nimsweep export` that has its name.
struct TableQuery {
  std::string table = "summary";
  /// Rules or patterns. By default, all.
  std::vector<std::string> rules = {};
  /// Play::kMisere is --misere.
  Play play = Play::kNormal;
  std::vector<std::string> status = {};
  std::optional<Heap> known_to = {};
  std::vector<std::string> where = {};
  bool distinct = false;
  std::vector<std::string> columns = {};
  std::vector<std::string> sort = {};
  std::optional<Heap> limit = {};
  std::optional<Heap> from = {};
  std::optional<Heap> to = {};
  std::optional<Heap> width = {};
  std::optional<Heap> period = {};
  std::vector<Heap> plus = {};
  std::optional<std::string> one = {};
};

/// Likewise, the options that say how a table is written.
struct TableStyle {
  std::string format = "text";
  std::string caption = {};
  std::string label = {};
};

/// Likewise for `nimsweep plot`.
struct PlotQuery {
  std::string rule;
  std::string plot = "values";
  std::optional<Heap> from = {};
  std::optional<Heap> to = {};
  std::optional<Heap> width = {};
  bool with_title = true;
};

/// A table or a picture, and what the command would say beside it.
template <class Content>
struct Exported {
  Content content;
  /// Set if it lacks some of what was asked for, such as heaps beyond those that are known.
  std::optional<std::string> shortfall = {};
  /// Such as that the sweep is unfinished.
  std::vector<std::string> notes = {};
};

}  // namespace nimsweep
