#include <fmt/format.h>

#include "analysis/tables/counter_tables.hpp"
#include "cli/computation.hpp"
#include "cli/console.hpp"
#include "compute/base/text.hpp"
#include "compute/misere/counter/counter_engine.hpp"

namespace nimsweep::cli {
namespace {

Exit counter(const Arguments& arguments) {
  const Rule rule = read_rule(arguments, Play::kMisere);
  const Format format = read_format(arguments);
  require_shape(rule, CounterEngine::kWidest, "the method of counters");
  if (!rule.splits()) {
    throw InputError(fmt::format(
        "rule {}: counters are sought only if a rule splits heaps; try period --misere or quotient",
        quote(rule.code())));
  }
  const Resources resources = read_resources(arguments);
  // Before the work, so that a path that cannot be written wastes none.
  std::optional<Draft> certificate = read_certificate_path(arguments);

  Computation job(std::nullopt, resources, read_solving_work(arguments, rule, kHeapLimit));
  Solver solver = job.solver(rule, Goal::kOutcomes);
  Stop stop = Stop::kProof;
  job.run(true, [&](Budget budget) {
    budget.max_heap = MisereEngine::kComparedHeaps;
    budget.solving_deadline = budget.deadline;
    stop = solver.prove(budget);
  });

  const MisereEngine& engine = solver.misere();
  const std::optional<Counter> solution = engine.find<CounterEngine>()->solution();
  if (solution && certificate) {
    const std::string text = to_json(certificate_of(rule.code(), *solution));
    certificate->file().write(0, std::as_bytes(std::span(text)));
    certificate->publish();
  }
  write_counter_solution(stdout, format, rule.code(), solution);
  if (solution) return Exit::kDone;
  if (certificate) say("there is no solution with a counter, so no certificate was written");
  if (engine.is_settled()) {
    say(fmt::format("{0} needs no counter; see nimsweep quotient {0}", rule.code()));
  } else if (stop == Stop::kMaxHeap) {
    say(
        fmt::format("no solution was proved from the quotient to heap {}; --quotient-work allows "
                    "more work",
                    engine.solved_to()));
  } else {
    std::ignore = job.report(stop, engine.solved_to());
    if (certificate) return Exit::kCutShort;
  }
  return Exit::kDone;
}

}  // namespace

Command counter_command() {
  return {"counter",
          "Solve a misere game whose quotient is infinite, with a monoid and a counter",
          with_resource_options(
              {rule_operand(), quotient_work_option(), certificate_option(), format_option()}),
          {"counter 4.7", "counter 0.26 --format latex --certificate 0.26.json"},
          counter};
}

}  // namespace nimsweep::cli
