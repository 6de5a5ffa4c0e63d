#include "analysis/verify/survey_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

Fault check_cell(const Table& table, std::string_view column, std::size_t row, Heap right) {
  const auto claimed = table.find(column) != nullptr ? table.number(column, row) : std::nullopt;
  if (!claimed || claimed == right) return std::nullopt;
  return fmt::format("its {} is {}, which does not fit its terms", column, *claimed);
}

Fault check_counted_cells(const PlayCells& cells, std::span<const Value> terms) {
  const bool normal = cells.play == Play::kNormal;
  const std::optional<Period> period = cells.findings().period;
  Heap losing = 0;
  Heap last_losing = -1;
  Heap exceptions = period ? 0 : -1;
  for (Heap heap = 0; heap < std::ssize(terms); ++heap) {
    if (terms[heap] == (normal ? 0U : 1U)) {
      ++losing;
      last_losing = heap;
    }
    if (!period || heap >= period->preperiod) continue;
    const Heap periods_later = (period->preperiod - heap - 1) / period->period + 1;
    if (terms[heap] != terms[heap + periods_later * period->period]) ++exceptions;
  }
  const Table& summary = cells.file.summary();
  if (Fault fault = check_cell(summary, normal ? "normal_exceptions" : "misere_exceptions",
                               cells.row, exceptions))
    return fault;
  if (normal) return std::nullopt;
  if (Fault fault = check_cell(summary, "misere_p_heaps", cells.row, losing)) return fault;
  return check_cell(summary, "misere_last_p_heap", cells.row, last_losing);
}

/// Whether the twin's stored terms, after its zeros, start with `stem`. Beyond those, its proved
/// period stands in, and one with a saltus is not checked.
bool starts_with_stem(const PlayCells& twin, std::span<const Value> stem, const Budget& budget) {
  const auto theirs = twin.file.series(twin.row, sequence_of(twin.play));
  if (!theirs) return false;
  std::vector<Value> batch;
  std::size_t matched = 0;
  for (Heap first = 0; first < theirs->size() && (stem.empty() || matched < stem.size());
       first += std::ssize(batch)) {
    budget.check();
    batch.resize(std::min<Heap>(1 << 16, theirs->size() - first));
    theirs->read(first, batch);
    for (const Value term : batch) {
      if (matched == 0 && term == 0) continue;
      if (matched == stem.size()) return !stem.empty();
      if (term != stem[matched++]) return false;
    }
  }
  if (matched == stem.size() || twin.text("status") == "proved-saltus") return true;
  const Findings findings = twin.findings();
  if (!findings.proved || !findings.period || findings.period->period < 1) return false;
  const auto period = static_cast<std::size_t>(findings.period->period);
  for (std::size_t i = matched; i < stem.size(); ++i) {
    if (stem[i] != (i < period ? 0 : stem[i - period])) return false;
  }
  return true;
}

Fault check_twin(const PlayCells& cells, std::span<const Value> terms, const RowsByCode& rows,
                 const Budget& budget) {
  const Table& summary = cells.file.summary();
  const std::string prefix = cells.play == Play::kNormal ? "" : "misere_";
  if (summary.find(prefix + "same_as") == nullptr) return std::nullopt;
  const std::string& code = summary.text(prefix + "same_as", cells.row);
  const std::optional<Heap> last = summary.number(prefix + "same_to", cells.row);
  if (code.empty() && !last) return std::nullopt;
  if (const auto twin = rows.find(code);
      twin != rows.end() && last >= 0 && last < std::ssize(terms)) {
    const auto compared = terms.first(*last + 1);
    const auto start = std::ranges::find_if(compared, [](Value term) { return term != 0; });
    if (starts_with_stem({cells.file, twin->second, cells.play}, {start, compared.end()}, budget))
      return std::nullopt;
  }
  return fmt::format("its terms are not those of its {}same_as, {}, as far as it says", prefix,
                     quote(code));
}

}  // namespace

RowsByCode rows_by_code(const ResultsReader& file) {
  RowsByCode rows;
  for (std::size_t row = 0; row < file.rows(); ++row) rows.emplace(file.code(row), row);
  return rows;
}

Fault check_survey_cells(const PlayCells& cells, std::span<const Value> terms,
                         const RowsByCode& rows, const Budget& budget) {
  if (Fault fault = check_counted_cells(cells, terms)) return fault;
  return check_twin(cells, terms, rows, budget);
}

}  // namespace nimsweep
