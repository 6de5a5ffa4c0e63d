// A sequence as the literature prints it: in rows, so that a period shows as equal columns.
// A term is exceptional if it differs from what the period, carried backwards, would put there.
//
// Rows start at multiples of the width. Text, Markdown and LaTeX mark the exceptions, and give the
// findings in a caption. CSV and JSON have columns for both.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/format/grid.hpp"
#include "analysis/format/sequence_writer.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/tables/stored_family.hpp"
#include "analysis/tables/sweep_tables.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"
#include "compute/store/schema.hpp"

namespace nimsweep {
namespace {

/// The columns are made wide enough for this many terms.
constexpr Heap kMeasuredTerms = 1 << 20;

bool shows_dots(const Export& job) {
  return job.format == Format::kLatex && job.play == Play::kMisere;
}

/// Among dots, the exceptions to a period of 1 show by themselves.
bool marks_exceptions(const Export& job, const Findings& findings) {
  return findings.period && !(shows_dots(job) && findings.period->period == 1);
}

std::string caption_of(const Export& job, std::string_view rule, const Findings& findings,
                       const ValueSource& terms, Heap width) {
  const std::vector<Heap>& plus = job.request.scope.plus;
  const std::string family = plus.empty() ? "" : fmt::format("n+{} in ", fmt::join(plus, "+"));
  std::string marks =
      job.format == Format::kText ? " Exceptions are starred." : " Exceptions are in bold.";
  if (!findings.period) marks.clear();
  if (shows_dots(job))
    marks = marks_exceptions(job, findings) ? " A dot is N. Exceptions are underlined."
                                            : " A dot is N.";
  return fmt::format("{} of {}{} in {}, in rows of {}: {}.{}",
                     job.play == Play::kNormal ? "Values" : "Outcomes", family, short_label(rule),
                     play_in_words(job.play), width,
                     findings_in_words(findings, rule, job.play, terms), marks);
}

/// By default, the period, which LaTeX repeats if it is short. Throws InputError if there is none,
/// or it is too long for a row.
Heap layout_width(const Export& job, std::string_view rule, const Findings& findings) {
  if (job.request.width) return *job.request.width;
  if (findings.arithmetic && findings.arithmetic->period <= kMaxLayoutWidth)
    return findings.arithmetic->period;
  if (findings.period && findings.period->period <= kMaxLayoutWidth)
    return job.format == Format::kLatex ? whole_periods(findings.period->period)
                                        : findings.period->period;
  throw InputError(fmt::format(
      "{} has {} in {} play; choose the length of the rows with --width", quote(rule),
      findings.period || findings.arithmetic ? "a period too long for a row" : "no known period",
      to_string(job.play)));
}

/// The end of the first full rows that hold a whole period, or of the data.
Heap usual_last_heap(const Findings& findings, Heap width) {
  if (!findings.period) return findings.reached;
  const auto whole_rows = [&](Heap heaps) { return (heaps + width - 1) / width * width; };
  const Heap last =
      whole_rows(findings.period->preperiod) + whole_rows(findings.period->period) - 1;
  return findings.proved ? last : std::min(last, findings.reached);
}

/// Nothing if the layout is of single heaps.
std::optional<Family> family_to_lay_out(const Export& job, const StoredRule& stored) {
  if (!asks_for_family(stored, job.request.scope)) return std::nullopt;
  if (auto family = stored_family(stored, job.request.scope)) return family;
  throw InputError(fmt::format("--plus: no stored layer or quotient of {} covers these heaps",
                               quote(stored.code)));
}

}  // namespace

void write_layout(Export& job) {
  furthest_heap(job);  // Throws if the results hold nothing for these rules.
  StoredRule stored = job.results.rule(job.rows.front());
  const std::optional<Family> family = family_to_lay_out(job, stored);
  if (family) stored.misere.findings = family->findings();
  const Findings& findings = stored.in(job.play).findings.value();
  const Heap width = layout_width(job, stored.code, findings);
  const Heap first = job.request.scope.from.value_or(0);
  const Heap last = last_heap(job, stored, usual_last_heap(findings, width));
  const ValueSource source = with_checks(
      family ? family->source() : StoredSequence::open(stored, job.play).value().source(),
      job.request.scope.budget);
  const Heap preperiod = findings.period ? findings.period->preperiod : 0;
  std::vector<Value> cycle(first < preperiod ? findings.period->period : 0);
  if (!cycle.empty()) source(preperiod, cycle);
  const auto is_exception = [&](Heap heap, Value term) {
    return heap < preperiod && marks_exceptions(job, findings) &&
           term != cycle.rbegin()[(preperiod - 1 - heap) % std::ssize(cycle)];
  };

  Value largest = 0;
  for_each_value(first, std::min(last, first + kMeasuredTerms) + 1, source,
                 [&](Heap, Value term) { largest = std::max(largest, term); });
  const std::size_t star = job.format == Format::kText && first < preperiod ? 1 : 0;
  std::vector<Heading> headings =
      grid_headings(width, last,
                    {"", std::to_string(largest).size() + star, true,
                     shows_dots(job) ? Content::kOutcome : Content::kWords});
  std::vector<Cell> blank(headings.size(), job.format == Format::kText ? Cell("") : Cell());
  const bool for_programs = !is_for_people(job.format);
  Table fields(1);
  if (for_programs) {
    headings.push_back({"exceptions", 0, false, Content::kIntegers});
    blank.emplace_back();
    add_fields(fields, findings);
  }
  for (const Table::Column& column : fields.columns()) {
    headings.push_back({column.name});
    blank.push_back(column[0]);
  }

  TableWriter writer(
      job.out, job.format, std::move(headings),
      job.request.caption.with_own(caption_of(job, stored.code, findings, source, width)));
  std::vector<Cell> cells = blank;
  std::vector<bool> marked(cells.size());
  std::string exceptions;
  const auto add_term = [&](Heap heap, Value term) {
    const Heap column = heap % width;
    cells[1 + column] = term_cell(job.play, term);
    marked[1 + column] = is_exception(heap, term);
    if (marked[1 + column]) exceptions += fmt::format("{}{}", exceptions.empty() ? "" : " ", heap);
    if (column < width - 1 && heap < last) return;
    cells[0] = heap - column;
    if (for_programs) cells[1 + width] = exceptions;
    writer.row(cells, marked);
    cells = blank;
    marked.assign(marked.size(), false);
    exceptions.clear();
  };
  finish_after(writer, [&] { for_each_value(first, last + 1, source, add_term); });
}

}  // namespace nimsweep
