// Every table that can be made of stored results, and the options that each takes. `export`, its
// help and the report all work from this one list.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "analysis/format/table_writer.hpp"
#include "compute/base/budget.hpp"
#include "compute/result/stored_rule.hpp"

namespace nimsweep {

struct Export;

/// What the user gave as --from, --to, --period, --plus and --time-limit.
struct TableScope {
  std::optional<Heap> from = {};
  std::optional<Heap> to = {};
  std::optional<Heap> period = {};
  Budget budget = {};
  /// Receives the limit that ended a table after some of its rows, which are still returned.
  std::optional<Stop>* cut = nullptr;
  /// Whether a table may add remarks in words.
  bool for_people = true;
  /// Heaps that stand beside each heap (sequence/family.hpp).
  std::vector<Heap> plus = {};
  /// Whether the rows before `from` are needed too, to number the later ones as the OEIS does.
  bool is_numbered = false;
};

/// The scope with just these. Throws InputError unless they are heaps, and in order.
[[nodiscard]] TableScope heap_range(std::optional<Heap> from, std::optional<Heap> to);

constexpr bool is_for_people(Format format) {
  return format == Format::kText || format == Format::kMarkdown || format == Format::kLatex;
}

/// The kind of play that a table is of, which is also the one that --status and --known-to test.
enum class PlayOf : std::uint8_t {
  kChosen,  ///< Normal play, unless the user says --misere.
  kNormal,
  kMisere,
  kMisereIfAny,  ///< Misère play, unless the sweep has none.
};

/// What a table allows. An option that it has no use for is refused, and not ignored.
enum TableTrait : unsigned {
  kTakesRange = 1,
  kTakesPeriod = 2,
  kTakesWidth = 4,
  kTakesColumns = 8,
  kTakesBFile = 16,
  kOfOneRule = 32,
  /// It has a row for each rule or fewer, and so may be of no rule at all.
  kOfTheSweep = 64,
  kTakesPlus = 128,
  kTakesOne = 256,
};

/// Writes the `make` of each rule, as a single table.
void write_per_rule(Export& job);

struct TableKind {
  /// For --table.
  std::string_view name;
  PlayOf play;
  unsigned traits;
  /// Most tables are one for each rule. This makes it, without rows if the rule has none. --from
  /// and --to are then applied to its column `heap`, if it has one. It may throw Halt.
  Table (*make)(const StoredRule&, const TableScope&) = nullptr;
  /// The others write themselves, as may one that has a form of its own in LaTeX.
  void (*write)(Export&) = write_per_rule;

  /// Its heading in the report, which leaves out a table without one.
  std::string_view title = {};
  /// The column that counts its rows one by one, if any. A b-file is numbered by it.
  std::string_view index = {};
  /// For a table that lists only some heaps: the last heap of which it speaks. Others end with
  /// their last row.
  Heap (*reach)(const StoredRule&) = nullptr;
  NumberColumns numbers = {};
  /// What to tell a user who finds that the sweep lacks it.
  std::string_view needs = {};
  /// What to tell one who gives it a range of heaps in vain.
  std::string_view instead_of_range = "it has no column of heaps";

  [[nodiscard]] bool has(TableTrait trait) const { return (traits & trait) != 0; }
};

/// The first is the default.
[[nodiscard]] std::span<const TableKind> table_kinds();

[[nodiscard]] std::vector<std::string_view> table_names();

}  // namespace nimsweep
