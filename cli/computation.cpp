#include "cli/computation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "compute/base/ticker.hpp"

namespace nimsweep::cli {

Computation::Computation(std::optional<Heap> last_heap, const Resources& resources,
                         std::optional<std::int64_t> solving_work)
    : last_heap_(last_heap),
      resources_(resources),
      solving_work_(solving_work),
      pool_(resources.free_memory()) {}

Solver Computation::solver(const Rule& rule, Goal goal) {
  Solver made(rule, goal, pool_, {.keep_values = false});
  if (goal != Goal::kOutcomes || !last_heap_) return made;
  run(true, [&](const Budget& budget) { at_place("--to", [&] { made.require_reach(budget); }); });
  return made;
}

void Computation::run(bool with_progress, const std::function<void(Budget)>& work) const {
  std::atomic<Heap> reached = 0;
  ProgressBar bar("heaps");
  const Ticker ticker(Seconds(0.1), [&] {
    std::optional<double> fraction;
    if (last_heap_) fraction = static_cast<double>(reached) / static_cast<double>(*last_heap_ + 1);
    if (with_progress) bar.show(reached, fraction);
  });
  resources_.run([&](Budget budget) {
    budget.max_heap = last_heap_.value_or(kHeapLimit);
    budget.progress = &reached;
    budget.solving_work = solving_work_;
    work(budget);
  });
}

Stop Computation::search(Solver& solver, Heap search_to) const {
  constexpr Heap kFirstConfirmed = Heap{1} << 20;
  constexpr Seconds kLongestUnjoined{5};
  std::atomic<Heap> reached = 0;
  std::atomic<Heap> searched = 0;
  ProgressBar bar("heaps");
  const Ticker ticker(Seconds(0.1), [&] {
    bar.show(searched,
             std::min(1.0, static_cast<double>(searched) / static_cast<double>(search_to)),
             fmt::format("searched, {} confirmed", reached.load()));
  });
  Stop stop = Stop::kProof;
  resources_.run([&](Budget budget) {
    budget.max_heap = last_heap_.value_or(std::min(kFirstConfirmed, search_to));
    budget.search_to = search_to;
    budget.progress = &reached;
    budget.search_progress = &searched;
    // Stretches are joined only after a pause, and the time limit would lose those that are not.
    const auto advance = [&] {
      do {
        budget.pause_at = after(kLongestUnjoined);
        stop = solver.advance(budget);
      } while (stop == Stop::kCheckpoint);
      return stop;
    };
    while (advance() == Stop::kMaxHeap && !last_heap_ && solver.searched() < search_to)
      budget.max_heap = std::min(search_to, budget.max_heap + budget.max_heap / 4);
    budget.pause_at = Clock::time_point::max();
    stop = solver.prove(budget);
  });
  return stop;
}

FamilySearch Computation::family(const Rule& rule, Heaps plus) {
  Solver outcomes = solver(rule, Goal::kOutcomes);
  FamilySearch found;
  run(true, [&](const Budget& budget) { found = search_family(outcomes, plus, budget, pool_); });
  return found;
}

Exit Computation::report(const FamilySearch& found) const {
  if (found.known() >= last_heap_.value_or(kHeapLimit)) return Exit::kDone;
  const bool at_a_limit = found.stop != Stop::kProof && found.stop != Stop::kMaxHeap;
  if (!at_a_limit && !last_heap_ && found.family) return Exit::kDone;
  const std::string limit =
      at_a_limit ? resources_.limit_in_words(found.stop) : "limit of the methods for this game";
  if (found.known() >= 0) return report(limit, found.known());
  complain("stopped before the heaps of --plus were decided, at the " + limit);
  return Exit::kCutShort;
}

Exit Computation::report(Stop stop, Heap reached) const {
  if (stop == Stop::kProof || stop == Stop::kMaxHeap) return Exit::kDone;
  return report(resources_.limit_in_words(stop), reached);
}

Exit Computation::report(std::string_view limit, Heap reached) const {
  complain(fmt::format("stopped after heap {}, at the {}", reached, limit));
  return last_heap_ ? Exit::kCutShort : Exit::kDone;
}

Option certificate_option() {
  return {"--certificate", "FILE", "Also write the proof, for nimsweep verify"};
}

std::optional<Draft> read_certificate_path(const Arguments& arguments) {
  if (!arguments.has("--certificate")) return std::nullopt;
  return at_place("--certificate", [&] {
    return std::optional<Draft>(prepare_output(arguments.text("--certificate")));
  });
}

Option quotient_work_option() {
  return {
      "--quotient-work", "N",
      "Work to spend on solving the misere game, 0 for none (default: up to 2e9, some seconds)"};
}

std::int64_t read_solving_work(const Arguments& arguments, const Rule& rule, Heap last_heap) {
  return read_count(arguments, "--quotient-work").value_or(default_solving_work(rule, last_heap));
}

}  // namespace nimsweep::cli
