#include "analysis/report/rule_section.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/format/escape.hpp"
#include "analysis/format/formula.hpp"
#include "analysis/format/sequence_writer.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/tables/counter_tables.hpp"
#include "analysis/tables/quotient_tables.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/names.hpp"
#include "compute/rules/parse.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMaxListedHeaps = 60;

/// The end tags that HTML can do without are left out, here and below: tables are most of a report.
std::string cell_html(const Cell& cell, bool is_formula) {
  if (const auto* number = std::get_if<std::int64_t>(&cell)) return fmt::format("<td>{}", *number);
  const auto* text = std::get_if<std::string_view>(&cell);
  if (text == nullptr) return "<td>";
  return "<td>" + (is_formula ? html_formula(*text) : escape_xml(*text));
}

std::string table_html(const Table& table, const TableKind& kind, std::size_t max_rows) {
  std::string html = "<table><thead><tr>";
  for (const Table::Column& column : table.columns())
    html += "<th>" + escape_xml(replace_all(column.name, "_", " "));
  html += "<tbody>";
  for (std::size_t row = 0; row < std::min(table.rows(), max_rows); ++row) {
    html += "<tr>";
    for (const Table::Column& column : table.columns())
      html += cell_html(column[row], std::ranges::count(kind.numbers.formulas, column.name) > 0);
  }
  html += "</table>";
  if (table.rows() <= max_rows) return html;
  return html +
         fmt::format("<p>The first {} of {} rows. <code>export --table {}</code> has all.</p>",
                     max_rows, grouped(static_cast<Heap>(table.rows())), kind.name);
}

std::string folded(std::string_view title, std::string_view html) {
  return fmt::format(
      R"(<details><summary>{}</summary><div class="scroll" tabindex="0">{}</div></details>)",
      escape_xml(title), html);
}

/// The words for a status are those of report.js.
std::string card(std::string_view title, std::string_view status, std::string_view html) {
  const std::string_view words = status == "none"      ? "open"
                                 : status == "missing" ? "not computed"
                                                       : status;
  const std::string badge =
      fmt::format(R"( <span class="status {}">{}</span>)", escape_xml(status), escape_xml(words));
  return fmt::format(R"(<div class="card"><h3>{}{}</h3>{}</div>)", title,
                     status.empty() ? "" : badge, html);
}

std::string paragraph(std::string sentence) {
  if (sentence[0] >= 'a' && sentence[0] <= 'z') sentence[0] -= 'a' - 'A';
  return fmt::format("<p>{}.</p>", escape_xml(sentence));
}

std::string moves_card(const StoredRule& stored) {
  std::string html;
  for (const std::string& move : moves_in_words(stored.rule())) html += "<li>" + escape_xml(move);
  html = "<ul>" + html + "</ul>";
  std::vector<std::string_view> names;
  for (const NamedGame& game : named_games()) {
    if (game.code == stored.code && game.name != stored.code) names.push_back(game.name);
  }
  if (!names.empty()) html += paragraph(fmt::format("known as {}", fmt::join(names, ", ")));
  if (stored.shift > 0)
    html += paragraph(
        fmt::format("heap n + {} plays as heap n of {}", *stored.shift, stored.standard_form));
  if (!stored.note.empty()) html += paragraph(stored.note);
  return card("Moves", "", html);
}

std::string losing_heaps(const PlotSubject& subject) {
  auto sequence = StoredSequence::open(subject.stored, Play::kMisere).value();
  constexpr Heap kMaxSearched = 10'000;
  const Heap last = std::min({sequence.reached(), sequence.stored(), kMaxSearched});
  std::vector<Heap> heaps;
  for_each_value(0, last + 1, sequence.source(), [&](Heap heap, Value term) {
    if (is_losing(Play::kMisere, term) && heaps.size() < kMaxListedHeaps) heaps.push_back(heap);
  });
  if (heaps.empty()) return paragraph(fmt::format("no heap up to {} is P", last));
  return paragraph(fmt::format("the P heaps up to {}: {}",
                               heaps.size() < kMaxListedHeaps ? last : heaps.back(),
                               fmt::join(heaps, ", ")));
}

std::string rule_link(const std::string& code) {
  return fmt::format(R"(<a href="#{}">{}</a>)", escape_xml(code), escape_xml(short_label(code)));
}

/// What a survey has done with the rule, and which rule it resembles.
std::string stages_and_twins(const PlayResult& result) {
  std::string html;
  if (result.stage > 0) html += paragraph(fmt::format("stage {} took it further", *result.stage));
  if (!result.skipped_for.empty()) {
    html += fmt::format("<p>A stage skipped it for its twin {}, which proves nothing about it.</p>",
                        rule_link(result.skipped_for));
  }
  if (result.same_as) {
    html += fmt::format("<p>A twin of {}: up to heap {}, their terms agree but for any shift.</p>",
                        rule_link(result.same_as->code), grouped(result.same_as->agrees_to));
  }
  return html;
}

std::string play_card(const PlotSubject& subject, Play play) {
  const PlayResult& result = subject.stored.in(play);
  if (!result.stopped_by) return {};
  const std::string stop(to_string(*result.stopped_by));
  const std::string_view title = play == Play::kNormal ? "Normal play" : "Misère play";
  if (!result.findings)
    return card(title, "missing",
                paragraph(stop == "missing" ? "it has not been run" : "no results: " + stop));
  const Findings& findings = *result.findings;
  std::string html = paragraph(findings_in_words(subject.stored, play));
  if (result.ended_early())
    html += paragraph(stop == "unfinished" ? "the work is not finished" : "stopped by: " + stop);
  if (play == Play::kNormal && subject.stored.figures) {
    const ValueFigures& figures = *subject.stored.figures;
    html += paragraph(fmt::format("the largest value{} is G({}) = {}",
                                  findings.proved ? "" : " of those heaps",
                                  grouped(figures.max_value_heap), grouped(figures.max_value)));
  }
  if (play == Play::kMisere) html += losing_heaps(subject);
  if (play == Play::kNormal && !findings.proved && subject.stored.searched > findings.reached) {
    const std::string searched = "a search up to heap " + grouped(*subject.stored.searched);
    html += paragraph(
        result.ended_early()
            ? searched + " may have ended at a cycle that is not yet confirmed"
            : fmt::format("{} saw no cycle, on the condition that no heap after {} is rare",
                          searched, grouped(findings.reached)));
  }
  return card(title, findings.status(), html + stages_and_twins(result));
}

/// The first `most` of some formulas, with commas between them. None is broken across lines.
std::string listed(std::string_view formulas, std::size_t most) {
  const std::vector<std::string_view> items = split(formulas, " ");
  std::vector<std::string> shown;
  for (const std::string_view item : std::span(items).first(std::min(items.size(), most)))
    shown.push_back(replace_all(html_formula(item), "=", "\u00A0=\u00A0"));
  if (items.empty()) return "none";
  const std::string text = fmt::format("{}", fmt::join(shown, ", "));
  return items.size() <= most ? text : fmt::format("{} and {} more", text, items.size() - most);
}

std::string quotient_card(const PlotSubject& subject, std::size_t most) {
  const Table quotient = quotient_table(subject.stored, subject.scope);
  if (quotient.rows() == 0) return {};
  const auto [order, p_count, period, reached] = subject.stored.quotient.value();
  const std::string size = fmt::format("order {}, with {} P element{}", grouped(order),
                                       grouped(p_count), p_count == 1 ? "" : "s");
  std::string html = period
                         ? paragraph(size) + paragraph("the heaps' elements have " +
                                                       findings_in_words({period, true, reached}))
                         : paragraph(fmt::format("only for positions with heaps up to {}: {}",
                                                 grouped(reached), size));
  if (subject.stored.tameness == Tameness::kTame)
    html += paragraph("the game is tame: it plays as misère Nim does");
  if (subject.stored.tameness == Tameness::kWild)
    html += paragraph("the game is wild: some heap plays as no position of misère Nim does");
  for (const auto& [column, label] : {std::pair{"generators", "Generators"},
                                      {"p_portion", "P-portion"},
                                      {"relations", "Relations"}}) {
    constexpr std::ptrdiff_t kMostUnfolded = 40;
    const std::string& formulas = quotient.text(column, 0);
    const std::string list = listed(formulas, most);
    const auto count = std::ranges::count(formulas, ' ') + 1;
    html += count <= kMostUnfolded
                ? fmt::format(R"(<p>{}: <span class="formulas">{}</span></p>)", label, list)
                : fmt::format(
                      R"(<details><summary>{} ({})</summary><p class="formulas">{}</p></details>)",
                      label, grouped(count), list);
  }
  return card("Misère quotient", quotient.text("status", 0), html);
}

std::string counter_card(const StoredRule& stored, std::size_t max_rows) {
  const std::optional<Counter> solution = Counter::stored_in(stored);
  if (!solution) return {};
  const CounterStatement statement = counter_statement(stored.code, *solution);
  const TableKind kind{.name = "counter", .play = PlayOf::kMisere, .traits = 0};
  std::string html = fmt::format("<p>{}</p>", escape_xml(replace_all(statement.words, "\n", " ")));
  html += folded("Values, weights and conditions", table_html(statement.heaps, kind, max_rows));
  if (statement.products)
    html += folded("Products", table_html(*statement.products, kind, statement.products->rows()));
  return card("Misère solution with a counter", "proved", html);
}

std::string verdict_card(const Verdict& verdict) {
  std::string html;
  for (const auto& [label, list] : {std::pair{"Fault", &verdict.fault},
                                    {"Confirmed", &verdict.confirmed},
                                    {"Not confirmed", &verdict.not_confirmed}}) {
    if (!list->empty()) html += fmt::format("<p><b>{}:</b> {}.</p>", label, escape_xml(*list));
  }
  return card(verdict.play == Play::kNormal ? "Check of normal play" : "Check of misère play", "",
              html);
}

}  // namespace

std::string rule_section(const PlotSubject& subject, std::span<const RulePlot> plots,
                         std::span<const Verdict> verdicts, std::size_t max_rows) {
  std::string html = R"(<div class="cards">)" + moves_card(subject.stored) +
                     play_card(subject, Play::kNormal) + play_card(subject, Play::kMisere) +
                     R"(</div><div class="cards">)";
  for (const Verdict& verdict : verdicts) html += verdict_card(verdict);
  html += "</div>" + counter_card(subject.stored, max_rows) + quotient_card(subject, max_rows) +
          R"(<div class="plots">)";
  for (const auto& [file, svg] : plots)
    html += fmt::format(R"(<figure data-file="{}">{}</figure>)", escape_xml(file), svg);
  html += R"(</div><div class="tables">)";
  for (const TableKind& kind : table_kinds()) {
    if (kind.title.empty()) continue;
    std::string title(kind.title);
    Table table;
    std::optional<Stop> cut;
    TableScope scope = subject.scope;
    scope.cut = &cut;
    if (const auto stop = limit_met_by([&] { table = kind.make(subject.stored, scope); }))
      cut = stop;
    if (cut) {
      *subject.scope.cut = cut;
      title += fmt::format(" (cut short by the limit on {})", to_string(*cut));
    } else if (table.rows() == 0) {
      continue;
    }
    const Heap reach = kind.reach != nullptr && !cut ? kind.reach(subject.stored) : kHeapLimit;
    if (reach < kHeapLimit) title += ", up to heap " + grouped(reach);
    html += folded(title, table_html(table, kind, max_rows));
  }
  return html + "</div>";
}

}  // namespace nimsweep
