// Each function below takes a value apart into its cells, shows them to a Cells, and puts the value
// together again. If the Cells writes, the value is as it was. If it reads, the value is new.
#include "compute/store/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "compute/base/error.hpp"
#include "compute/base/text.hpp"
#include "nimsweep/rule.hpp"

namespace nimsweep {
namespace {

using Number = std::optional<std::int64_t>;

/// Is shown each column in turn, by the two parts of its name. Unknown is nothing, or empty text.
class Cells {
 public:
  virtual ~Cells() = default;
  virtual void number(std::string_view prefix, std::string_view name, Number& cell) = 0;
  virtual void text(std::string_view prefix, std::string_view name, std::string& cell) = 0;

  /// A text that is one of `words`, which name the values of an enumeration.
  template <class Enum>
  void word(std::string_view prefix, std::string_view name, std::optional<Enum>& value,
            std::span<const std::string_view> words) {
    std::string cell(value ? words[static_cast<std::size_t>(*value)] : "");
    text(prefix, name, cell);
    const auto found = std::ranges::find(words, cell);
    if (found != words.end()) value = static_cast<Enum>(found - words.begin());
  }
};

/// The member of a value that may be missing.
template <class Whole, class Member>
auto part(const std::optional<Whole>& whole, Member Whole::*member) {
  return whole ? std::optional((*whole).*member) : std::nullopt;
}

constexpr std::array<std::string_view, 2> kQuotientWords = {"partial", "proved"};

void map_period(Cells& cells, std::string_view prefix, std::optional<Period>& value) {
  Number preperiod = part(value, &Period::preperiod);
  Number period = part(value, &Period::period);
  cells.number(prefix, "preperiod", preperiod);
  cells.number(prefix, "period", period);
  if (period > 0) value = {preperiod.value_or(0), *period};
}

void map_findings(Cells& cells, std::string_view prefix, std::optional<Findings>& value) {
  std::optional<Status> status = value ? std::optional(status_of(*value)) : std::nullopt;
  std::optional<Period> period = value ? value->period : std::nullopt;
  std::optional<ArithmeticPeriod> arithmetic = value ? value->arithmetic : std::nullopt;
  if (arithmetic) period = arithmetic->steps();
  Number repeats = period ? Number(period->repeats(value->reached)) : std::nullopt;
  Number reached = part(value, &Findings::reached);
  cells.word(prefix, "status", status, kStatusWords);
  map_period(cells, prefix, period);
  cells.number(prefix, "repeats", repeats);
  cells.number(prefix, "reached", reached);
  if (!reached) return;
  value = {period, period && status == Status::kProved, *reached};
  if (!period || (status != Status::kProvedSaltus && status != Status::kObservedSaltus)) return;
  value = {std::nullopt,
           false,
           *reached,
           {{period->preperiod, period->period, arithmetic ? arithmetic->saltus : 0}},
           status == Status::kProvedSaltus};
}

/// Comes after map_findings(), which leaves the saltus that it reads at 0.
void map_saltus(Cells& cells, std::string_view prefix, std::optional<Findings>& value) {
  Number saltus = value && value->period ? Number(0) : std::nullopt;
  if (value && value->arithmetic) saltus = value->arithmetic->saltus;
  cells.number(prefix, "saltus", saltus);
  if (!value || !value->arithmetic) return;
  value->arithmetic->saltus = saltus.value_or(0);
  if (saltus <= 0) value = {std::nullopt, false, value->reached};
}

void map_play(Cells& cells, std::string_view prefix, PlayResult& value) {
  map_findings(cells, prefix, value.findings);
  cells.text(prefix, "method", value.method);
  cells.word(prefix, "stopped_by", value.stopped_by, kEndingWords);
}

void map_quotient(Cells& cells, std::string_view prefix, std::optional<QuotientResult>& value) {
  std::optional<Period> period = value ? value->period : std::nullopt;
  std::optional<bool> proved = value ? std::optional(period.has_value()) : std::nullopt;
  Number order = part(value, &QuotientResult::order);
  Number p_count = part(value, &QuotientResult::p_count);
  Number reached = part(value, &QuotientResult::reached);
  cells.word(prefix, "status", proved, kQuotientWords);
  cells.number(prefix, "order", order);
  cells.number(prefix, "p_count", p_count);
  map_period(cells, prefix, period);
  cells.number(prefix, "reached", reached);
  if (reached)
    value = {order.value_or(0), p_count.value_or(0), proved == true ? period : std::nullopt,
             *reached};
}

void map_sparseness(Cells& cells, std::optional<Sparseness>& value) {
  std::string mask = value ? fmt::format("{:#x}", value->mask) : "";
  std::optional<Flip> flip = part(value, &Sparseness::flip);
  Number rare_heaps = part(value, &Sparseness::rare_heaps);
  Number last_rare = value ? value->last_rare : std::nullopt;
  cells.text("", "mask", mask);
  cells.word("", "flip", flip, kFlipWords);
  cells.number("", "rare_heaps", rare_heaps);
  cells.number("", "last_rare", last_rare);
  if (!rare_heaps) return;
  value = {static_cast<Value>(std::strtoul(mask.c_str(), nullptr, 16)), flip.value_or(Flip::kNever),
           *rare_heaps, last_rare};
}

void map_twin(Cells& cells, std::string_view prefix, std::optional<Twin>& value) {
  std::string code = part(value, &Twin::code).value_or("");
  Number agrees_to = part(value, &Twin::agrees_to);
  cells.text(prefix, "same_as", code);
  cells.number(prefix, "same_to", agrees_to);
  if (agrees_to) value = {code, *agrees_to};
}

void map_survey(Cells& cells, RuleResult& result) {
  cells.number("misere_", "p_heaps", result.misere.p_heaps);
  cells.number("misere_", "last_p_heap", result.misere.last_p_heap);
  map_twin(cells, "", result.normal.same_as);
  map_twin(cells, "misere_", result.misere.same_as);
  for (const Play play : kPlays) {
    const std::string_view prefix = play == Play::kNormal ? "normal_" : "misere_";
    cells.number(prefix, "exceptions", result.in(play).exceptions);
    cells.number(prefix, "stage", result.in(play).stage);
    cells.text(prefix, "skipped_for", result.in(play).skipped_for);
  }
}

/// The columns of /summary. New ones go at the end.
void map_summary(Cells& cells, RuleResult& result) {
  std::optional<Tameness> tameness = result.tameness;
  cells.text("", "rule", result.code);
  cells.text("", "name", result.names);
  map_play(cells, "normal_", result.normal);
  map_play(cells, "misere_", result.misere);
  cells.word("misere_", "kind", tameness, kTamenessWords);
  map_quotient(cells, "quotient_", result.quotient);
  cells.text("", "standard_form", result.standard_form);
  cells.number("", "shift", result.shift);
  cells.text("", "note", result.note);
  map_saltus(cells, "normal_", result.normal.findings);
  cells.number("normal_", "searched", result.searched);
  map_survey(cells, result);
  result.tameness = *tameness;
}

/// The columns of /statistics. New ones go at the end.
void map_statistics(Cells& cells, RuleResult& result) {
  ValueFigures figures = result.figures.value_or(ValueFigures());
  cells.text("", "rule", result.code);
  for (const auto& [name, member] : {std::pair("reached", &ValueFigures::reached),
                                     {"max_value", &ValueFigures::max_value},
                                     {"max_value_heap", &ValueFigures::max_value_heap},
                                     {"zeros", &ValueFigures::zeros}}) {
    Number cell = part(result.figures, member);
    cells.number("", name, cell);
    if (cell) figures.*member = *cell;
    if (cell) result.figures = figures;
  }
  map_sparseness(cells, figures.sparseness);
  Number depth = part(figures.search, &SearchDepth::depth);
  Number from = part(figures.search, &SearchDepth::from);
  cells.number("", "search_depth", depth);
  cells.number("", "search_from", from);
  if (depth && from) figures.search = {*from, *depth};
  if (result.figures) result.figures = figures;
  cells.number("", "last_zero", result.normal.last_p_heap);
}

void map_all(Cells& cells, RuleResult& result) {
  map_summary(cells, result);
  map_statistics(cells, result);
}

std::string joined(std::string_view prefix, std::string_view name) {
  return std::string(prefix).append(name);
}

/// Finds or adds each column in a table, and puts the known cells into its first row.
struct ColumnMaker final : Cells {
  explicit ColumnMaker(Table& target) : table(target) {}
  void number(std::string_view prefix, std::string_view name, Number& cell) override {
    auto& cells = table.numbers(joined(prefix, name));
    if (cell) cells.at(0) = *cell;
    columns.push_back(table.find(joined(prefix, name)));
  }
  void text(std::string_view prefix, std::string_view name, std::string& cell) override {
    auto& cells = table.texts(joined(prefix, name));
    if (!cell.empty()) cells.at(0) = cell;
    columns.push_back(table.find(joined(prefix, name)));
  }
  Table& table;
  std::vector<Table::Column*> columns;
};

/// Reads or writes a row of the columns that a ColumnMaker has listed.
struct RowCells final : Cells {
  RowCells(Table::Column* const* columns, std::size_t index, bool writing)
      : next(columns), row(index), writes(writing) {}
  void number(std::string_view /*prefix*/, std::string_view /*name*/, Number& cell) override {
    std::int64_t& stored = std::get<std::vector<std::int64_t>>((*next++)->cells)[row];
    if (writes && cell) stored = *cell;
    if (!writes && stored != Table::kUnknown) cell = stored;
  }
  void text(std::string_view /*prefix*/, std::string_view /*name*/, std::string& cell) override {
    std::string& stored = std::get<std::vector<std::string>>((*next++)->cells)[row];
    if (writes && !cell.empty()) stored = cell;
    if (!writes) cell = stored;
  }
  Table::Column* const* next;
  std::size_t row;
  bool writes;
};

struct LineWriter final : Cells {
  void number(std::string_view prefix, std::string_view name, Number& cell) override {
    if (cell) lines += fmt::format("{}{} {}\n", prefix, name, *cell);
  }
  void text(std::string_view prefix, std::string_view name, std::string& cell) override {
    if (!cell.empty()) lines += fmt::format("{}{} {}\n", prefix, name, cell);
  }
  std::string lines;
};

struct LineReader final : Cells {
  explicit LineReader(std::string_view all) : lines(split(all, "\n")) {}
  [[nodiscard]] std::string_view find(std::string_view prefix, std::string_view name) const {
    const std::size_t length = prefix.size() + name.size();
    for (const std::string_view line : lines) {
      if (line.size() > length && line[length] == ' ' && line.starts_with(prefix) &&
          line.substr(prefix.size()).starts_with(name)) {
        return line.substr(length + 1);
      }
    }
    return {};
  }
  void number(std::string_view prefix, std::string_view name, Number& cell) override {
    const std::string_view digits = find(prefix, name);
    if (!digits.empty()) std::from_chars(digits.begin(), digits.end(), cell.emplace());
  }
  void text(std::string_view prefix, std::string_view name, std::string& cell) override {
    cell = find(prefix, name);
  }
  std::vector<std::string_view> lines;
};

}  // namespace

ResultRows::ResultRows(Table& summary, Table& statistics) {
  RuleResult unknown;
  ColumnMaker first(summary);
  ColumnMaker second(statistics);
  map_summary(first, unknown);
  map_statistics(second, unknown);
  columns_ = first.columns;
  columns_.insert(columns_.end(), second.columns.begin(), second.columns.end());
}

RuleResult ResultRows::get(std::size_t row) const {
  RuleResult result;
  RowCells cells(columns_.data(), row, false);
  map_all(cells, result);
  return result;
}

void ResultRows::put(std::size_t row, RuleResult result) {
  RowCells cells(columns_.data(), row, true);
  map_all(cells, result);
}

std::string to_lines(RuleResult result) {
  LineWriter cells;
  map_all(cells, result);
  return cells.lines;
}

RuleResult from_lines(std::string_view lines) {
  RuleResult result;
  LineReader cells(lines);
  map_all(cells, result);
  return result;
}

void add_fields(Table& fields, const Findings& findings) {
  std::optional value = findings;
  ColumnMaker cells(fields);
  map_findings(cells, "", value);
  if (findings.arithmetic) map_saltus(cells, "", value);
}

void add_fields(Table& fields, const QuotientResult& quotient) {
  std::optional value = quotient;
  ColumnMaker cells(fields);
  map_quotient(cells, "", value);
}

std::vector<std::string> findings_columns(Play play) {
  Table table;
  std::optional<Findings> unknown;
  ColumnMaker cells(table);
  map_findings(cells, joined(to_string(play), "_"), unknown);
  return table.column_names();
}

Status parse_status(std::string_view text) {
  const std::string word = replace_all(lower(trim(text)), "_", "-");
  if (word == "open") return Status::kNone;
  const auto* found = std::ranges::find(kStatusWords, word);
  if (found != kStatusWords.end()) return static_cast<Status>(found - kStatusWords.begin());
  throw InputError("there is no status " + quote(text) + suggest(text, kStatusWords));
}

bool holds_rules(std::string_view column) {
  return column == "rule" || column == "standard_form" || column == "twin" ||
         column.ends_with("same_as") || column.ends_with("_skipped_for");
}

std::string as_stored(std::string_view column, const std::string& text) {
  if (holds_rules(column)) return parse_rule(text).code();
  if (column == "quotient_status" && std::ranges::count(kQuotientWords, text) == 0)
    throw InputError("a quotient is proved or partial, not " + quote(text));
  const auto require_among = [&](std::span<const std::string_view> words) {
    if (text.empty() || std::ranges::count(words, text) > 0) return;
    throw InputError(fmt::format("{} is never {}{}", column, quote(text), suggest(text, words)));
  };
  if (column.ends_with("_stopped_by")) require_among(kEndingWords);
  if (column == "flip") require_among(kFlipWords);
  if (column == "misere_kind") require_among(std::span(kTamenessWords).subspan(1));
  if (column == "normal_status" || column == "misere_status")
    return std::string(kStatusWords.at(static_cast<std::size_t>(parse_status(text))));
  return text;
}

}  // namespace nimsweep
