#include "analysis/report/rule_plots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "analysis/format/grid.hpp"
#include "analysis/format/sequence_writer.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/report/outcome_grid.hpp"
#include "analysis/report/value_plots.hpp"
#include "analysis/tables/layer_tables.hpp"
#include "compute/base/files.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"

namespace nimsweep {
namespace {

/// A period that very few heaps prove is drawn this far.
constexpr Heap kLeastLastHeap = 47;

Heap reach_in(const StoredRule& stored, Play play) {
  const auto sequence = StoredSequence::open(stored, play);
  return sequence ? sequence->stored() : -1;
}

Heap values_reach(const StoredRule& stored) { return reach_in(stored, Play::kNormal); }
Heap outcomes_reach(const StoredRule& stored) { return reach_in(stored, Play::kMisere); }
Heap both_reach(const StoredRule& stored) {
  return std::min(values_reach(stored), outcomes_reach(stored));
}

Heap pairs_reach(const StoredRule& stored) {
  const Table table = pair_table(stored, {});
  return table.rows() > 0 ? grid_of_pairs(table).columns.count : -1;  // They start at heap 1.
}

struct HeapRange {
  Heap first;
  Heap last;
};

/// The heaps that were asked for, as far as `reach`. By default they end at `usual`.
HeapRange range_drawn(const PlotSubject& subject, Heap usual, Heap reach) {
  const Heap first = subject.scope.from.value_or(0);
  return {first,
          std::min(reach, subject.scope.to.value_or(std::max(usual, first + kLeastLastHeap)))};
}

Titles titles_of(const PlotSubject& subject, std::string main, std::string sub) {
  return {std::move(main), std::move(sub), subject.with_titles};
}

std::optional<SparseSpace> space_of(const PlotSubject& subject) {
  const std::optional<ValueFigures>& figures = subject.stored.figures;
  if (!figures || !figures->sparseness) return std::nullopt;
  return SparseSpace{figures->sparseness->mask, figures->sparseness->flip};
}

std::optional<Drawing> values(const PlotSubject& subject) {
  auto sequence = StoredSequence::open(subject.stored, Play::kNormal);
  if (!sequence) return {};
  const Findings findings = subject.stored.normal.findings.value();
  const auto [first, last] = range_drawn(subject, findings.reached, sequence->stored());
  if (last < first) return {};
  ValuePlot plot{titles_of(subject, "Values of " + short_label(subject.stored.code),
                           findings_in_words(findings)),
                 first, last, static_cast<Value>(subject.stored.figures.value().max_value),
                 space_of(subject)};
  if (findings.period) plot.preperiod = findings.period->preperiod;
  if (last < findings.reached && !subject.scope.to)
    plot.titles.main += ", as far as they are stored";
  plot.shows_all = first == 0 && last >= findings.reached && !findings.arithmetic_proved;
  const ValueSource source = with_checks(sequence->source(), subject.scope.budget);
  if (!plot.shows_all) {
    plot.largest = 0;
    for_each_value(first, last + 1, source,
                   [&](Heap, Value value) { plot.largest = std::max(plot.largest, value); });
  }
  return plot_values(plot, source);
}

std::optional<Drawing> histogram(const PlotSubject& subject) {
  const auto counts = subject.stored.find(series::kHistogram);
  if (!counts) return {};
  const Heap reached = subject.stored.normal.reached();
  return plot_histogram(titles_of(subject, "Histogram of " + short_label(subject.stored.code),
                                  "how often each value occurs in heaps 0 to " + grouped(reached)),
                        counts->read_all(), space_of(subject));
}

Heap row_width(const PlotSubject& subject) {
  constexpr Heap kWithoutPeriod = 20;
  const std::optional<Period> normal = subject.stored.normal.proof();
  return subject.width.value_or(
      normal && normal->period <= kMaxGridSide ? whole_periods(normal->period) : kWithoutPeriod);
}

/// Two grids share the page, so a long row is halved if it can be.
Heap row_width_of_two(const PlotSubject& subject) {
  constexpr Heap kLongRow = 24;
  const Heap width = row_width(subject);
  return !subject.width && width > kLongRow && width % 2 == 0 ? width / 2 : width;
}

/// Two proved periods show all that there is.
Heap usual_last_outcome(const PlayResult& result) {
  const std::optional<Period> proof = result.proof();
  return proof ? std::min(result.reached(), proof->preperiod + 2 * proof->period)
               : result.reached();
}

/// Single heaps in rows, which start at multiples of the width. Without a last heap from the user,
/// the last row is filled as far as `reach` allows.
class HeapRows {
 public:
  HeapRows(const PlotSubject& subject, Heap width, Heap reach)
      : subject_(subject),
        width_(width),
        range_(range_drawn(subject, usual_last_outcome(subject.stored.misere), reach)) {
    if (!subject.scope.to) range_.last = std::min(reach, (range_.last / width_ + 1) * width_ - 1);
    is_at_reach_ = range_.last == reach;
  }

  [[nodiscard]] bool is_empty() const { return range_.last < range_.first; }

  [[nodiscard]] OutcomeGrid grid(Play play, const std::string& title, std::string subtitle) const {
    return {.titles = titles_of(subject_, fmt::format("{}, in rows of {}", title, width_),
                                std::move(subtitle)),
            .columns = {fmt::format("heap mod {}", width_),
                        std::min(width_, range_.last - start() + 1)},
            .rows = {"heap", (range_.last - start()) / width_ + 1, start(), width_},
            .cell = cells(play),
            .has_unknown = is_at_reach_ && range_.first == start()};
  }

  [[nodiscard]] GridCells cells(Play play) const {
    std::vector<Value> terms(std::min(range_.last - range_.first + 1, kMaxGridSide * width_));
    StoredSequence::open(subject_.stored, play).value().read(range_.first, terms);
    return [terms = std::move(terms), play, width = width_, blank = range_.first - start()](
               Heap column, Heap row) {
      const Heap at = row * width + column - blank;
      if (at < 0 || at >= std::ssize(terms)) return GridCell::kUnknown;
      return is_losing(play, terms[at]) ? GridCell::kP : GridCell::kN;
    };
  }

 private:
  [[nodiscard]] Heap start() const { return range_.first - range_.first % width_; }

  const PlotSubject& subject_;
  Heap width_;
  HeapRange range_;
  bool is_at_reach_;
};

std::optional<Drawing> outcomes(const PlotSubject& subject) {
  const StoredRule& stored = subject.stored;
  const HeapRows rows(subject, row_width(subject), outcomes_reach(stored));
  if (rows.is_empty()) return {};
  return plot_grid(rows.grid(Play::kMisere, "Misère outcomes of " + short_label(stored.code),
                             findings_in_words(stored, Play::kMisere)));
}

std::optional<Drawing> both_plays(const PlotSubject& subject) {
  const StoredRule& stored = subject.stored;
  const HeapRows rows(subject, row_width_of_two(subject), both_reach(stored));
  if (rows.is_empty()) return {};
  OutcomeGrid grid = rows.grid(Play::kNormal, "Outcomes of " + short_label(stored.code),
                               "misère play beside normal play");
  grid.columns.name = play_in_words(Play::kNormal);
  grid.beside = rows.cells(Play::kMisere);
  grid.beside_name = play_in_words(Play::kMisere);
  return plot_grid(grid);
}

std::optional<Drawing> pairs(const PlotSubject& subject) {
  const Table table = pair_table(subject.stored, {.budget = subject.scope.budget});
  if (table.rows() == 0) return {};
  OutcomeGrid grid =
      grid_of_pairs(table, subject.scope.from.value_or(0), subject.scope.to.value_or(kHeapLimit));
  if (grid.columns.count <= 0) return {};
  grid.titles =
      titles_of(subject, "Misère outcomes of two heaps of " + short_label(subject.stored.code),
                "the pairs that the stored layer covers");
  return plot_grid(grid);
}

constexpr auto kPlots = std::to_array<PlotKind>({
    {"values", values, values_reach, false, "normal play"},
    {"histogram", histogram, nullptr, false, "normal play"},
    {"outcomes", outcomes, outcomes_reach, true, "misere play"},
    {"both-plays", both_plays, both_reach, true, "both kinds of play"},
    {"pairs", pairs, pairs_reach, false,
     "a rule that splits, misere play, and store_layers = true"},
});

std::string plot_file_name(std::string_view code, std::string_view plot) {
  constexpr std::size_t kMaxLength = 100;
  std::string name = fmt::format("{}", fmt::join(split(code, "(,)[]"), "_"));
  if (name.size() > kMaxLength)
    name = fmt::format("{:.{}}_{:08x}", name, kMaxLength, checksum(std::as_bytes(std::span(code))));
  return fmt::format("{}-{}.svg", name, plot);
}

}  // namespace

std::span<const PlotKind> plot_kinds() { return kPlots; }

std::vector<RulePlot> rule_plots(const PlotSubject& subject) {
  std::vector<RulePlot> plots;
  for (const PlotKind& kind : kPlots) {
    std::string svg;
    const auto cut = limit_met_by([&] {
      if (const auto drawing = kind.draw(subject)) svg = to_svg(*drawing);
    });
    if (cut) *subject.scope.cut = cut;
    if (!svg.empty())
      plots.push_back({plot_file_name(subject.stored.code, kind.name), std::move(svg)});
  }
  return plots;
}

}  // namespace nimsweep
