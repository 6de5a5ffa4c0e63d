#include "analysis/tables/sweep_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/format/sequence_writer.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/tables/conditions.hpp"
#include "analysis/tables/losing_heaps.hpp"
#include "compute/base/text.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"
#include "compute/sequence/twins.hpp"
#include "compute/sweep/config.hpp"

namespace nimsweep {
namespace {

/// The `columns` of the summary for people, who would take a misère period of 1 for a pattern.
/// Nothing if no row shows one.
std::optional<Table> with_no_p_heaps(const Export& job, const Table& summary,
                                     const std::vector<std::string>& columns) {
  if (!is_for_people(job.format) || std::ranges::count(columns, "misere_period") == 0)
    return std::nullopt;
  Table::Column remarks = no_p_heap_column("remark", job.results, job.rows);
  auto& words = std::get<std::vector<std::string>>(remarks.cells);
  if (std::ranges::all_of(words, &std::string::empty)) return std::nullopt;
  Table shown(summary.rows());
  for (const std::string& name : columns) shown.add(summary.column(name));
  // Scripts split text at its spaces, so there the words come last.
  if (job.format == Format::kText) {
    shown.add(std::move(remarks));
    return shown;
  }
  const bool has_repeats = shown.find("misere_repeats") != nullptr;
  // In LaTeX the words spread over the columns beside them.
  const bool spreads = job.format == Format::kLatex && shown.find("misere_preperiod") != nullptr;
  for (const std::size_t row : job.rows) {
    const auto period = summary.number("misere_period", row);
    if (!words[row].empty() && has_repeats) shown.numbers("misere_repeats")[row] = Table::kUnknown;
    if (!words[row].empty() && spreads) shown.numbers("misere_preperiod")[row] = Table::kUnknown;
    if (words[row].empty() && period) words[row] = std::to_string(*period);
  }
  shown.find("misere_period")->cells = std::move(words);
  return shown;
}

void write_rows(const Export& job, const Table& table, std::vector<std::size_t> rows,
                const std::vector<std::string>& names) {
  keep_where(table, job.row_conditions, rows, {}, job.rule_columns);
  rows.resize(std::min(rows.size(), job.rows_left));
  const std::vector<std::string> columns =
      pick(names, choose_columns(names, job.request.columns, job.request.notify));
  const Budget& budget = job.request.scope.budget;
  if (const auto shown = with_no_p_heaps(job, table, columns))
    return write_table(job.out, job.format, *shown, rows, shown->column_names(),
                       {{"misere_period"}}, budget, job.request.caption);
  write_table(job.out, job.format, table, rows, columns, {}, budget, job.request.caption);
}

/// Columns that are asked for by name may come from the summary and the statistics alike.
void write_facts(const Export& job, const Table& table,
                 const std::vector<std::string>& usual_columns) {
  if (job.request.columns.empty()) return write_rows(job, table, job.rows, usual_columns);
  const Table facts = job.results.facts();
  write_rows(job, facts, job.rows, facts.column_names());
}

/// The job's conditions on the heap and its term, if it has any.
std::function<bool(Heap, Value)> term_test(const Export& job) {
  if (job.row_conditions.empty()) return {};
  const SequenceStyle style{.one = job.request.one};
  const std::array<Condition::Column, 2> columns = {
      {{"heap"}, {style.term_name(job.play), job.play == Play::kNormal || style.one}}};
  std::vector<Condition> conditions;
  for (const std::string& text : job.row_conditions)
    at_place("--where", [&] { conditions.emplace_back(text, columns, job.rule_columns); });
  return [conditions, style, play = job.play](Heap heap, Value term) {
    const auto cell = [&](std::size_t place) { return place == 0 ? heap : style.cell(play, term); };
    return std::ranges::all_of(conditions, [&](const Condition& one) { return one.holds(cell); });
  };
}

SequenceStyle style_of(const Export& job, bool losing_only) {
  SequenceStyle style{job.rule_width, losing_only,     job.request.columns,
                      term_test(job), job.request.one, job.request.caption};
  style.most_rows = job.rows_left;
  if (!is_for_oeis(job.format)) return style;
  const StoredRule stored = job.results.rule(job.rows.front());
  style.describe(job.format, stored.rule(), job.play);
  if (stored.in(job.play).findings) {
    style.caption.comment += fmt::format(" Of the {}, by heap size: {}.",
                                         job.play == Play::kNormal ? "values" : "outcomes",
                                         findings_in_words(stored, job.play));
  }
  return style;
}

void write_sequences(Export& job, bool losing_only) {
  const TableScope& scope = job.request.scope;
  SequenceWriter writer(job.out, job.format, job.play, scope.to.value_or(furthest_heap(job)),
                        style_of(job, losing_only));
  finish_after(writer, [&] {
    for (const std::size_t row : job.rows) {
      scope.budget.check();
      const StoredRule stored = job.results.rule(row);
      // A period that few heaps prove goes on until it fills the OEIS's line.
      const Heap least = job.format == Format::kOeis && stored.in(job.play).proof() ? 1'000'000 : 0;
      const Heap last = last_heap(job, stored, std::max(stored.in(job.play).reached(), least));
      if (const auto sequence = StoredSequence::open(stored, job.play))
        writer.write(scope.from.value_or(0), last + 1,
                     with_checks(sequence->source(), scope.budget), stored.code);
    }
  });
}

}  // namespace

Heap furthest_heap(const Export& job) {
  Heap furthest = -1;
  for (const std::size_t row : job.rows)
    furthest = std::max(furthest, job.results.result(row).in(job.play).reached());
  if (furthest >= 0) return furthest;
  throw InputError(
      about(job.results.path(),
            fmt::format("it holds no {} play for the rules asked for", to_string(job.play))));
}

Heap last_heap(Export& job, const RuleResult& result, Heap usual) {
  const TableScope& scope = job.request.scope;
  const Heap known = result.in(job.play).known();
  const Heap last = scope.to.value_or(std::max(scope.from.value_or(0), usual));
  if (last > known && !job.shortfall) {
    job.shortfall = fmt::format(
        "{} is {} in {} play", quote(result.code),
        known >= 0 ? fmt::format("known only to heap {}", known) : "missing", to_string(job.play));
  }
  return std::min(last, known);
}

void write_summary(Export& job) {
  const Table& summary = job.results.summary();
  if (job.format != Format::kLatex) return write_facts(job, summary, exported_columns(summary));
  // What fits the width of a page: the periods in the kinds of play that the sweep has.
  std::vector<std::string> columns = {"rule"};
  for (const Play play : kPlays) {
    if (job.results.has(play))
      std::ranges::copy(findings_columns(play), std::back_inserter(columns));
  }
  if (std::ranges::any_of(
          job.rows, [&](std::size_t row) { return summary.number("normal_saltus", row) > 0; }))
    columns.insert(std::ranges::find(columns, "normal_repeats"), "normal_saltus");
  write_facts(job, summary, columns);
}

void write_statistics(Export& job) {
  write_facts(job, job.results.statistics(), job.results.statistics().column_names());
}

void write_overview(Export& job) {
  const Table table = overview(job.results, job.rows);
  write_rows(job, table, all_rows(table), table.column_names());
}

void write_twins(Export& job) {
  const Play play = play_of_twins(job.results, job.play);
  const Budget& budget = job.request.scope.budget;
  const std::vector<std::optional<Twin>> twins = stored_twins(job.results, play, budget);
  const auto zeros_of = [&](std::size_t row, Heap count) {
    const StoredRule stored = job.results.rule(row);
    const StoredSequence terms = StoredSequence::open(stored, play).value();
    const Heap readable = std::min(count, terms.stored() + 1);
    const Heap zeros = leading_zeros(terms.source(), readable);
    return zeros == readable ? 0 : zeros;
  };
  std::erase_if(job.rows, [&](std::size_t row) { return !twins[row]; });
  Table table(job.rows.size());
  std::vector<std::string>& codes = table.texts("rule");
  std::vector<Heap>& from = table.numbers("from");
  std::vector<Heap>& to = table.numbers("to");
  std::vector<std::string>& others = table.texts("twin");
  std::vector<Heap>& other_from = table.numbers("twin_from");
  for (std::size_t i = 0; i < job.rows.size(); ++i) {
    budget.check();
    const Twin& twin = *twins[job.rows[i]];
    const std::size_t other = job.results.find(twin.code).value();
    codes[i] = job.results.code(job.rows[i]);
    from[i] = zeros_of(job.rows[i], twin.agrees_to + 1);
    to[i] = twin.agrees_to;
    others[i] = twin.code;
    other_from[i] = zeros_of(other, job.results.result(other).in(play).reached() + 1);
  }
  write_rows(job, table, all_rows(table), table.column_names());
}

void write_terms(Export& job) { write_sequences(job, false); }

void write_p_heaps(Export& job) {
  if (job.format == Format::kLatex && job.request.columns.empty() && job.row_conditions.empty() &&
      !job.request.limit)
    return write_p_heap_sentences(job);
  write_sequences(job, true);
}

std::string sweep_name(const Results& results) {
  const Config config = parse_config(results.config(), results.path().string());
  return config.name.value_or(std::filesystem::canonical(results.path()).parent_path().filename());
}

Table overview(const Results& results, std::span<const std::size_t> rows) {
  std::vector<Play> plays(kPlays.begin(), kPlays.end());
  std::erase_if(plays, [&](Play play) { return !results.has(play); });
  Table table(plays.size());
  table.texts("sweep").assign(plays.size(), sweep_name(results));
  table.texts("play");
  for (const char* name : {"rules", "proved", "observed", "none", "missing"})
    table.numbers(name).assign(plays.size(), 0);
  for (std::size_t i = 0; i < plays.size(); ++i) {
    table.texts("play")[i] = to_string(plays[i]);
    Heap& least = table.numbers("least_reached")[i];
    Heap& most = table.numbers("most_reached")[i];
    Heap& periodic = table.numbers("observed_periodic")[i] = 0;
    Heap& no_p_heap = table.numbers("observed_no_p_heap")[i] = 0;
    for (const char* name : {"proved_saltus", "observed_saltus"}) table.numbers(name)[i] = 0;
    for (const std::size_t row : rows) {
      const PlayResult result = results.result(row).in(plays[i]);
      if (!result.stopped_by) continue;  // A stage asks for this kind of play of other rules.
      const std::optional<Findings>& findings = result.findings;
      ++table.numbers("rules")[i];
      ++table.numbers(findings ? replace_all(std::string(findings->status()), "-", "_")
                               : "missing")[i];
      if (!findings || findings->proved || findings->arithmetic_proved) continue;
      least = least == Table::kUnknown ? findings->reached : std::min(least, findings->reached);
      most = std::max(most, findings->reached);
      if (!findings->period) continue;
      const bool is_gap =
          plays[i] == Play::kMisere && !no_p_heap_in_words(results.rule(row)).empty();
      ++(is_gap ? no_p_heap : periodic);
    }
    if (table.numbers("missing")[i] > 0) least = Table::kUnknown;
  }
  return table;
}

Table::Column no_p_heap_column(std::string name, const Results& results,
                               std::span<const std::size_t> rows) {
  std::vector<std::string> words(results.rows());
  for (const std::size_t row : rows) {
    if (results.summary().number("misere_period", row) == 1)
      words[row] = no_p_heap_in_words(results.rule(row));
  }
  return {std::move(name), std::move(words)};
}

std::vector<std::string> exported_columns(const Table& table) {
  std::vector<std::string> columns = table.column_names();
  std::erase_if(columns, is_layout_column);
  return columns;
}

}  // namespace nimsweep
