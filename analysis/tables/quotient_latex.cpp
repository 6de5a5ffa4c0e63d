#include "analysis/tables/quotient_latex.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/format/escape.hpp"
#include "analysis/format/grid.hpp"
#include "analysis/format/latex.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/tables/conditions.hpp"
#include "analysis/tables/quotient_tables.hpp"

namespace nimsweep {
namespace {

/// Some maps repeat only after 300,000 heaps.
constexpr std::size_t kMaxHeapsInLatex = 1000;

std::string presentation_in_latex(const std::string& code, const Solution& solution) {
  const Table fields = quotient_fields(code, solution);
  const auto list = [&](std::string_view name) { return latex_formulas(fields.text(name, 0)); };
  const std::string reach = solution.period ? "" : fmt::format("_{{{}}}", solution.reached());
  const std::string monoid =
      fields.text("generators", 0).empty()
          ? "$\\{1\\}$"
          : fmt::format(R"($\langle${}~$\mid$ {}$\rangle$)", list("generators"), list("relations"));
  return fmt::format(
      "\\begin{{flushleft}}\n"
      "\\hangindent=2em $\\mathcal{{Q}}{0}(\\mbox{{{1}}}) \\cong$~{2}\\par\\smallskip\n"
      "\\hangindent=2em $\\mathcal{{P}}{0} = \\{{${3}$\\}}$\n"
      "\\end{{flushleft}}\n",
      reach, escape_latex(code), monoid, list("p_portion"));
}

/// Whole periods, or else 10 or 5 heaps, as many as fit a line in small type.
Heap heap_map_width(const Solution& solution, std::size_t widest_name) {
  constexpr Heap kUsual = 12;
  const auto most = static_cast<Heap>(320 / (4.2 * static_cast<double>(widest_name) + 6));
  const Heap period = solution.period ? solution.period->period : kUnlimited;
  if (period <= most) return std::max<Heap>(std::min(most, kUsual) / period, 1) * period;
  return most >= 10 ? 10 : 5;
}

std::string quotient_in_words(const std::string& code, const Solution& solution, bool is_cut) {
  const auto [order, p_count, period, reached] = solution.figures();
  const std::string size =
      fmt::format("of order {}, its P-portion, and each heap's element", grouped(order));
  const std::string rest =
      is_cut ? fmt::format(" Only the first {} heaps are shown.", grouped(kMaxHeapsInLatex)) : "";
  if (!period) {
    return fmt::format(
        "The partial misère quotient of {}, {}. It holds only for positions whose heaps are at "
        "most {}.{}",
        code, size, grouped(reached), rest);
  }
  return fmt::format("The misère quotient of {}, {}. The elements have {}.{}", code, size,
                     findings_in_words({period, true, reached}),
                     is_cut ? rest : " The underlined ones repeat for ever.");
}

}  // namespace

void write_quotient_latex(Output out, const std::string& code, const Solution& solution,
                          const Caption& caption, bool may_float) {
  std::vector<std::string> names = heap_names(solution);
  const bool is_cut = names.size() > kMaxHeapsInLatex;
  if (is_cut) names.resize(kMaxHeapsInLatex);
  Grid grid{.terms = names, .content = Content::kFormulas};
  grid.width = std::min(heap_map_width(solution, grid_headings(grid, Format::kLatex)[1].width),
                        std::ssize(names));
  if (solution.period && !is_cut) grid.marked_from = solution.period->preperiod;
  TableWriter writer(out, Format::kLatex, grid_headings(grid, Format::kLatex),
                     caption.with_own(quotient_in_words(code, solution, is_cut)));
  writer.lead_with(presentation_in_latex(code, solution), may_float);
  write_grid(writer, grid);
}

void write_quotients(Export& job) {
  if (job.format != Format::kLatex || !job.request.columns.empty()) return write_per_rule(job);
  const Caption& caption = job.request.caption;
  const bool is_alone = job.rows.size() == 1 || job.rows_left == 1;
  if (!is_alone && !(caption.given.empty() && caption.label.empty()))
    throw InputError(
        "each quotient is a table of its own; for a caption or a label, choose one with --rule");
  bool is_any = false;
  for (const std::size_t row : job.rows) {
    job.request.scope.budget.check();
    const StoredRule stored = job.results.rule(row);
    const auto solution = Solution::load(stored);
    if (!solution) continue;
    is_any = true;
    std::vector<std::size_t> kept = {0};
    keep_where(quotient_fields(stored.code, *solution), job.row_conditions, kept, job.kind.numbers,
               job.rule_columns);
    if (kept.empty()) continue;
    if (job.rows_left == 0) break;
    write_quotient_latex(job.out, stored.code, *solution, caption, is_alone);
    --job.rows_left;
  }
  if (!is_any) write_per_rule(job);  // It throws, and says what is lacking.
}

}  // namespace nimsweep
