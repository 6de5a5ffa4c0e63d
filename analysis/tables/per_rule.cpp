// Writes a table that each rule has, such as `genus`, for many rules as one.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/format/grid.hpp"
#include "analysis/tables/conditions.hpp"
#include "analysis/tables/export.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// The widths of columns come from this many rows. Later rules are written one by one.
constexpr std::size_t kRowsAhead = 1 << 16;

/// One rule's table, and the rows of it that were asked for.
struct Piece {
  std::string_view rule;
  Table table;
  std::vector<std::size_t> rows;
};

Piece make_piece(Export& job, std::size_t rule_row, const TableScope& scope) {
  scope.budget.check();
  const StoredRule stored = job.results.rule(rule_row);
  Piece piece{job.results.code(rule_row), job.kind.make(stored, scope), {}};
  piece.rows = all_rows(piece.table);
  if (!piece.table.columns().empty())
    keep_where(piece.table, job.row_conditions, piece.rows, job.kind.numbers, job.rule_columns);
  if (piece.table.columns().empty() || (piece.table.rows() == 0 && job.kind.reach == nullptr))
    return piece;
  if (scope.from || scope.to) {
    Heap last = job.kind.reach != nullptr ? job.kind.reach(stored) : 0;
    if (piece.table.find("heap") != nullptr) {
      const std::vector<Heap>& heaps = piece.table.numbers("heap");
      std::erase_if(piece.rows, [&](std::size_t row) {
        return heaps[row] < scope.from.value_or(0) || heaps[row] > scope.to.value_or(kHeapLimit);
      });
      if (job.kind.reach == nullptr) last = heaps.back();
    }
    if (last < scope.to.value_or(scope.from.value_or(0)) && !job.shortfall)
      job.shortfall =
          fmt::format("the table {} of {} ends at heap {}", job.kind.name, quote(piece.rule), last);
  }
  sort_rows(piece.table, job.row_keys, piece.rows, job.kind.numbers);
  piece.rows.resize(std::min(piece.rows.size(), job.rows_left));
  job.rows_left -= piece.rows.size();
  return piece;
}

std::vector<Heading> widest_headings(std::span<const Piece> pieces, const NumberColumns& numbers) {
  std::vector<Heading> headings;
  for (const Piece& piece : pieces) {
    for (const Table::Column& column : piece.table.columns()) {
      Heading heading = heading_of(column, piece.rows, numbers);
      const auto known = std::ranges::find(headings, column.name, &Heading::name);
      if (known == headings.end()) {
        headings.push_back(std::move(heading));
      } else {
        known->width = std::max(known->width, heading.width);
      }
    }
  }
  return headings;
}

void write_piece(TableWriter& writer, const Piece& piece, std::span<const Heading> headings) {
  std::vector<const Table::Column*> columns;
  for (const Heading& heading : headings) columns.push_back(piece.table.find(heading.name));
  std::vector<Cell> cells(columns.size());
  for (const std::size_t row : piece.rows) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const Cell fallback = headings[i].name == "rule" ? Cell(piece.rule) : Cell();
      cells[i] = columns[i] != nullptr ? (*columns[i])[row] : fallback;
    }
    writer.row(cells);
  }
}

/// The terms are numbered by the column `index`, or without one from 1, whatever the range.
void write_bfile(const Export& job, const Piece& piece, std::vector<Heading> headings) {
  const std::string_view index = job.kind.index;
  if (headings.size() == 2 && headings[0].name == index) headings.erase(headings.begin());
  if (headings.size() != 1 || !headings[0].numeric)
    throw InputError("a b-file holds one sequence of numbers; choose it with --columns");
  TableWriter writer(job.out, job.format, {{"n"}, headings[0]},
                     job.request.caption.with_own(
                         fmt::format("The column {} of nimsweep's table {}, for the game {}.",
                                     headings[0].name, job.kind.name, piece.rule)));
  for (const std::size_t row : piece.rows) {
    const Cell term = piece.table.column(headings[0].name)[row];
    if (term == Cell() && job.format == Format::kOeis) break;  // Its terms have no indices.
    if (term == Cell()) continue;
    writer.row(
        {index.empty() ? Cell(static_cast<Heap>(row) + 1) : piece.table.column(index)[row], term});
  }
  writer.finish();
}

/// Only the table's formulas, in rows of --width. Its rows must be of consecutive heaps.
void write_in_rows(const Export& job, Piece& piece) {
  if (!job.request.columns.empty()) throw InputError("--columns: those of a layout are fixed");
  const std::span<const std::string> terms = piece.table.texts(job.kind.numbers.formulas.at(0));
  const std::size_t first = piece.rows.empty() ? 0 : piece.rows[0];
  const Grid grid{terms.subspan(first, piece.rows.size()), Content::kFormulas,
                  job.request.width.value(), static_cast<Heap>(first)};
  TableWriter writer(job.out, job.format, grid_headings(grid, job.format), job.request.caption,
                     job.request.scope.budget);
  write_grid(writer, grid);
}

[[noreturn]] void refuse_empty_table(const Export& job) {
  const TableKind& kind = job.kind;
  throw InputError(about(job.results.path(),
                         fmt::format("it holds no table {} for the {} asked for{}{}", kind.name,
                                     job.request.scope.from ? "rules and heaps" : "rules",
                                     kind.needs.empty() ? "" : "; that needs ", kind.needs)));
}

}  // namespace

void write_per_rule(Export& job) {
  const TableKind& kind = job.kind;
  std::optional<Stop> cut;
  TableScope scope = job.request.scope;
  scope.cut = &cut;
  scope.for_people = is_for_people(job.format);
  scope.is_numbered = is_for_oeis(job.format);
  std::vector<Piece> ahead;
  std::size_t next = 0;
  const auto has_more = [&] { return next < job.rows.size() && job.rows_left > 0 && !cut; };
  const std::optional<Stop> halted = limit_met_by([&] {
    for (std::size_t rows = 0; has_more() && rows < kRowsAhead;) {
      Piece piece = make_piece(job, job.rows[next++], scope);
      rows += piece.table.rows();
      if (piece.table.rows() > 0 || (ahead.empty() && !piece.table.columns().empty()))
        ahead.push_back(std::move(piece));
    }
  });
  if (halted) cut = halted;
  if (ahead.empty() && cut) throw Halt(*cut);
  if (ahead.empty()) refuse_empty_table(job);

  std::vector<Heading> headings = widest_headings(ahead, kind.numbers);
  if (job.rule_width > 0 && ahead[0].table.find("rule") == nullptr)
    headings.insert(headings.begin(), {"rule", job.rule_width, false});
  headings =
      pick(headings, choose_columns(names_of(headings), job.request.columns, job.request.notify));
  if (job.request.width) {
    write_in_rows(job, ahead[0]);
  } else if (is_for_oeis(job.format)) {
    write_bfile(job, ahead[0], std::move(headings));
  } else {
    TableWriter writer(job.out, job.format, headings, job.request.caption,
                       cut ? Budget() : scope.budget);
    finish_after(writer, [&] {
      for (const Piece& piece : ahead) write_piece(writer, piece, headings);
      ahead.clear();
      while (has_more()) write_piece(writer, make_piece(job, job.rows[next++], scope), headings);
    });
  }
  if (cut) throw Halt(*cut);
}

}  // namespace nimsweep
