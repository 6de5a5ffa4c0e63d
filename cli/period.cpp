#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/format/wording.hpp"
#include "analysis/tables/registry.hpp"
#include "cli/computation.hpp"
#include "cli/console.hpp"
#include "compute/base/text.hpp"
#include "compute/normal/normal_engine.hpp"
#include "compute/rules/shape.hpp"
#include "compute/solver/normal_outcomes.hpp"
#include "compute/store/schema.hpp"
#include "compute/wide/wide_engine.hpp"

namespace nimsweep::cli {
namespace {

Table period_fields(const Rule& rule, const Findings& findings, Heaps plus) {
  Table fields(1);
  fields.texts("rule")[0] = rule.code();
  add_fields(fields, findings);
  if (!plus.empty()) fields.texts("plus")[0] = fmt::format("{}", fmt::join(plus, "+"));
  return fields;
}

/// `period --search-to`.
Exit look_ahead(const Arguments& arguments, const Rule& rule, Heap search_to) {
  const Format format = read_format(arguments);
  const auto last = read_count(arguments, "--to");
  if (read_play(arguments) == Play::kMisere || arguments.has("--plus"))
    throw InputError("--search-to: only the values of normal play can be searched ahead");
  if (arguments.has("--outcomes"))
    throw InputError("--search-to: it finds periods of values, so it cannot go with --outcomes");
  if (needs_wide_engine(rule))
    throw InputError(
        fmt::format("--search-to: looking ahead needs the sparse method, which does not support {}",
                    quote(rule.code())));
  if (last > search_to)
    throw InputError(fmt::format("--search-to: it must be at least --to, which is {}", *last));
  const Resources resources = read_resources(arguments);
  Computation job(last, resources);
  Solver solver = job.solver(rule, Goal::kValues);
  const Stop stop = job.search(solver, search_to);

  const Findings findings = solver.findings();
  Table fields = period_fields(rule, findings, {});
  fields.numbers("searched")[0] = solver.searched();
  std::string& condition = fields.texts("condition")[0];
  if (solver.searched() > findings.reached && !findings.proved)
    condition = fmt::format("no heap after {} is rare", findings.reached);
  write_fields(stdout, format, fields);
  if (stop == Stop::kMaxHeap && solver.searched() < search_to) {
    say(
        fmt::format("nothing was searched beyond heap {}: looking ahead needs the sparse method, "
                    "and a pause in the rare heaps; a higher --to may bring them",
                    solver.searched()));
  }
  if (stop == Stop::kProof || stop == Stop::kMaxHeap) return Exit::kDone;
  if (solver.normal()->has_seen_cycle())
    say("the search has seen a cycle, which is a period if its heaps are confirmed");
  complain(fmt::format("stopped after confirming heap {} and searching to heap {}, at the {}",
                       findings.reached, solver.searched(), resources.limit_in_words(stop)));
  return Exit::kCutShort;
}

Exit period(const Arguments& arguments) {
  const Rule rule = read_rule(arguments);
  if (const auto search_to = read_count(arguments, "--search-to", 1))
    return look_ahead(arguments, rule, *search_to);
  const Play play = read_play(arguments);
  const Format format = read_format(arguments);
  const auto last = read_count(arguments, "--to");
  const std::vector<Heap> plus = read_plus(arguments);
  if (!plus.empty() && play == Play::kNormal) throw InputError("--plus: it needs --misere");
  Resources resources = read_resources(arguments);
  if (!last && !resources.time) resources.time = kDefaultTime;

  const bool of_outcomes = play == Play::kMisere || arguments.has("--outcomes");
  const auto print = [&](const Findings& findings, const ValueSource& terms) {
    Table fields = period_fields(rule, findings, plus);
    // The columns depend only on the rule.
    if (!of_outcomes && !shape_of(rule).fits(kTwoParts) && !findings.arithmetic)
      fields.numbers("saltus")[0] = findings.period ? 0 : Table::kUnknown;
    if (of_outcomes && is_for_people(format)) {
      const std::string remark = no_p_heap_in_words(findings, terms);
      if (!remark.empty()) fields.texts("remark")[0] = remark;
    }
    write_fields(stdout, format, fields);
  };
  const Heap largest = std::max(last.value_or(kHeapLimit), largest_heap(plus));
  Computation job(last, resources, read_solving_work(arguments, rule, largest));
  if (const std::vector<Heap> beside = heaps_with_moves(rule, plus); !beside.empty()) {
    const FamilySearch found = job.family(rule, beside);
    if (found.family) print(found.family->findings(), found.family->source());
    return job.report(found);
  }
  if (play == Play::kNormal && of_outcomes) {
    std::optional<NormalOutcomes> found;
    job.run(true,
            [&](const Budget& budget) { found = find_normal_outcomes(rule, budget, job.pool()); });
    print(found->findings,
          [&](Heap first, std::span<Value> terms) { found->outcomes.read(first, terms); });
    return job.report(found->stop, found->findings.reached);
  }
  Solver solver = job.solver(rule, goal_of(play));
  Stop stop = Stop::kProof;
  job.run(true, [&](const Budget& budget) { stop = solver.prove(budget); });
  print(solver.findings(), solver.view().source());
  return job.report(stop, solver.reached());
}

}  // namespace

Command period_command() {
  return {
      "period",
      "Find the period of one rule, and prove it if possible",
      with_resource_options({rule_operand(),
                             {"--to", "N", "The last heap (default: until a proof, or for 60s)"},
                             {"--search-to", "N",
                              "Look ahead for a cycle up to this heap, and confirm values beyond "
                              "--to only if there is one"},
                             {"--misere", "", "Of the misere outcomes instead of the values"},
                             {"--outcomes", "", "Of the P and N outcomes of normal play instead"},
                             plus_option(),
                             quotient_work_option(),
                             format_option()}),
      {"period 0.16", "period 0.56 --misere --format json", "period laskers-nim",
       "period 'sub(4,6,11,14)' --outcomes", "period kayles --misere --plus 4+4",
       "period 0.354 --search-to 2^30"},
      period};
}

}  // namespace nimsweep::cli
