// `values` and `misere`.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "analysis/format/sequence_writer.hpp"
#include "cli/computation.hpp"
#include "cli/console.hpp"
#include "compute/base/text.hpp"
#include "compute/sequence/arithmetic.hpp"
#include "compute/sequence/big_heap.hpp"
#include "compute/sequence/for_each_value.hpp"

namespace nimsweep::cli {
namespace {

/// Heaps are printed in batches as they come, well before the engine drops them.
constexpr Heap kBatch = Heap{1} << 20;

/// What was asked for.
struct Request {
  Rule rule;
  Play play;
  Format format;
  BigInt first;
  BigInt last;
  Resources resources;
  std::int64_t solving_work = 0;
  /// The heaps beside each heap, less those without a move.
  std::vector<Heap> plus = {};
  SequenceStyle style = {};
};

/// Prints the rows that `row_of` gives for the heaps asked for, which may be of any size.
Exit print_big_rows(const Request& request, const Computation& job, Heading terms,
                    const std::function<void(const BigInt& heap, TableWriter&)>& row_of) {
  TableWriter table(
      stdout, request.format,
      {{"heap", request.last.str().size(), true, Content::kInteger}, std::move(terms)},
      request.style.caption);
  Exit exit = Exit::kDone;
  job.run(false, [&](const Budget& budget) {
    for (BigInt heap = request.first; heap <= request.last && !table.is_full(); ++heap) {
      row_of(heap, table);
      if (heap == request.last || Clock::now() < budget.deadline) continue;
      complain(fmt::format("stopped after heap {}, at the time limit", heap.str()));
      exit = Exit::kCutShort;
      break;
    }
  });
  table.finish();
  return exit;
}

/// Values that grow with a proved saltus, and may pass 32 bits.
Exit print_with_saltus(const Request& request, const Computation& job, const Solver& solver) {
  const auto value_of = [&, source = solver.view().source()](const BigInt& heap) {
    return big_value(*solver.engine().arithmetic_proof(), heap, source).str();
  };
  if (const SequenceStyle& style = request.style; style.one) {
    return print_big_rows(request, job, {style.term_name(request.play)},
                          [&](const BigInt& heap, TableWriter& table) {
                            const Value zero_or_not = value_of(heap) == "0" ? 0 : 1;
                            table.row({heap.str(), style.cell(request.play, zero_or_not)});
                          });
  }
  return print_big_rows(request, job,
                        {"value", value_of(request.last).size(), true, Content::kInteger},
                        [&](const BigInt& heap, TableWriter& table) {
                          table.row({heap.str(), value_of(heap)});
                        });
}

Exit print_computed(const Request& request) {
  const auto last = request.last.convert_to<Heap>();
  auto next = request.first.convert_to<Heap>();
  Computation job(last, request.resources, request.solving_work);
  Solver solver = job.solver(request.rule, goal_of(request.play));
  if (solver.engine().may_have_saltus() && last > kBatch) {
    // The table's columns depend on whether the values will fit 32 bits.
    job.run(true, [&](const Budget& budget) { solver.advance(budget); });
    if (solver.proved() && solver.known() < last) return print_with_saltus(request, job, solver);
  }
  SequenceWriter writer(stdout, request.format, request.play, last, request.style);

  Stop stop = Stop::kCheckpoint;
  Heap written = 0;
  // Rows that appear on the terminal show the progress themselves.
  job.run(isatty(STDOUT_FILENO) == 0 || next > 0, [&](Budget budget) {
    while (stop == Stop::kCheckpoint || (stop == Stop::kMaxHeap && next <= last)) {
      budget.max_heap = std::min(last, next + kBatch);
      budget.pause_at = after(Seconds(0.5));
      stop = solver.advance(budget);
      const Heap end = std::min(last, solver.known()) + 1;
      if (end <= next) continue;
      try {
        writer.write(next, end, [&](Heap first, std::span<Value> values) {
          if (solver.proved()) budget.check();  // A period gives rows without end.
          solver.read(first, values);
          written = first + std::ssize(values) - 1;
        });
      } catch (const Halt& halt) {
        stop = halt.reason;
      }
      next = end;
      if (!writer.is_full()) continue;
      stop = Stop::kMaxHeap;
      break;
    }
  });
  writer.finish();
  return job.report(stop, std::max(written, solver.reached()));
}

Exit print_family(const Request& request) {
  const auto last = request.last.convert_to<Heap>();
  Computation job(last, request.resources, request.solving_work);
  const FamilySearch found = job.family(request.rule, request.plus);
  SequenceWriter writer(stdout, request.format, request.play, last, request.style);
  const auto first = request.first.convert_to<Heap>();
  Heap written = 0;
  const std::optional<Stop> cut = limit_met_by([&] {
    if (first > found.known()) return;
    const ValueSource source = with_checks(found.family->source(), request.resources.budget());
    writer.write(first, std::min(last, found.known()) + 1, [&](Heap heap, std::span<Value> terms) {
      source(heap, terms);
      written = heap + std::ssize(terms) - 1;
    });
  });
  writer.finish();
  return cut ? job.report(*cut, written) : job.report(found);
}

/// How many of the heaps before `end` are P.
BigInt losing_before(const BigInt& end, const Period& period, const KnownHeaps& outcomes) {
  const auto losing = [&](Heap first, Heap stop) {
    Heap count = 0;
    for (Heap heap = first; heap < stop; ++heap) count += outcomes[heap];
    return count;
  };
  const Heap same = reduce_heap(period, end);
  return losing(0, same) +
         (end - same) / period.period * losing(period.preperiod, period.preperiod + period.period);
}

Exit print_periodic_terms(const Request& request, const Computation& job, const KnownHeaps& terms) {
  const Period period = terms.period().value();
  const bool lists_losing_heaps = request.style.numbers_losing_heaps(request.format, request.play);
  BigInt losing = lists_losing_heaps ? losing_before(request.first, period, terms) : 0;
  return print_big_rows(request, job, {request.style.term_name(request.play)},
                        [&](const BigInt& heap, TableWriter& table) {
                          const Value value = terms[reduce_heap(period, heap)];
                          if (!lists_losing_heaps) {
                            table.row({heap.str(), request.style.cell(request.play, value)});
                          } else if (value == 1) {
                            table.row({(++losing).str(), heap.str()});
                          }
                        });
}

/// Heaps beyond kHeapLimit, which only a proved period reaches.
Exit print_periodic(Request request) {
  constexpr std::string_view kNoProof = "no period was proved, and heaps beyond 2^62 need one";
  if (!request.resources.time) request.resources.time = kDefaultTime;
  Computation job(kHeapLimit, request.resources, request.solving_work);
  if (!request.plus.empty()) {
    const FamilySearch found = job.family(request.rule, request.plus);
    if (found.known() == kHeapLimit) {
      return print_periodic_terms(
          request, job,
          {found.family->source(), found.family->findings().period, kHeapLimit, {}, job.pool()});
    }
    complain(kNoProof);
    std::ignore = job.report(found);
    return Exit::kCutShort;
  }
  Solver solver = job.solver(request.rule, goal_of(request.play));
  Stop stop = Stop::kProof;
  job.run(true, [&](const Budget& budget) { stop = solver.prove(budget); });
  if (solver.engine().arithmetic_proof()) return print_with_saltus(request, job, solver);
  if (solver.proved())
    return print_periodic_terms(request, job, solver.view().heaps_to(kHeapLimit, {}));
  complain(kNoProof);
  std::ignore = job.report(stop, solver.reached());
  return Exit::kCutShort;
}

Exit print_genus(const Request& request) {
  if (is_for_oeis(request.format))
    throw InputError("--genus: a b-file or an OEIS entry holds only numbers");
  if (request.last > kMaxGenusHeap) {
    throw InputError(fmt::format("--to: with --genus the limit is heap {}", kMaxGenusHeap));
  }
  const auto last = request.last.convert_to<Heap>();
  Computation job(last, request.resources);
  Solver solver = job.solver(request.rule, Goal::kOutcomes);
  const std::vector<Genus>& found = solver.genus().found();
  TableWriter table(
      stdout, request.format,
      {{"heap", std::to_string(last).size()}, {"outcome"}, {"genus", 0, false, Content::kFormulas}},
      request.style.caption);
  Stop stop = Stop::kMaxHeap;
  job.run(false, [&](Budget budget) {
    for (Heap heap = 0; heap <= last; ++heap) {
      budget.max_heap = heap;
      stop = solver.advance_genus(budget);
      if (heap == std::ssize(found)) break;
      if (heap >= request.first)
        table.row({heap, request.style.cell(Play::kMisere, found[heap].losing ? 1 : 0),
                   found[heap].symbol});
      table.flush();
    }
  });
  table.finish();
  const Heap reached = std::ssize(found) - 1;
  if (stop != Stop::kMaxHeap || reached == last) return job.report(stop, reached);
  return job.report("limit on the terms of a genus", reached);
}

Exit print_sequence(const Arguments& arguments, Play play) {
  Request request{read_rule(arguments, play),
                  play,
                  read_format(arguments, true),
                  arguments.get("--from", parse_big_count).value_or(0),
                  arguments.get("--to", parse_big_count).value(),
                  read_resources(arguments)};
  request.plus = heaps_with_moves(request.rule, read_plus(arguments));
  const auto last = std::min(request.last, BigInt(kHeapLimit)).convert_to<Heap>();
  request.solving_work =
      read_solving_work(arguments, request.rule, std::max(last, largest_heap(request.plus)));
  if (request.first > request.last) {
    throw InputError(fmt::format("--from: {} is beyond --to {}",
                                 printable(arguments.text("--from")),
                                 printable(arguments.text("--to"))));
  }
  if (arguments.has("--genus") && arguments.has("--plus"))
    throw InputError("--plus: the genus is only of single heaps");
  request.style.one = arguments.get("--one", parse_outcome);
  request.style.caption = read_caption(arguments);
  refuse_idle_caption(request.style.caption, request.format);
  request.style.describe(request.format, request.rule, play, request.plus);
  if (arguments.has("--genus")) return print_genus(request);
  if (request.last > kHeapLimit) return print_periodic(request);
  return request.plus.empty() ? print_computed(request) : print_family(request);
}

std::vector<Option> options(const std::vector<Option>& own = {}) {
  std::vector<Option> all = {rule_operand(),
                             {"--to", "N", "The last heap", Option::kRequired},
                             {"--from", "N", "The first heap (default: 0)"}};
  all.insert(all.end(), own.begin(), own.end());
  all.push_back(format_option(true));
  return with_resource_options(with_caption_options(std::move(all), true));
}

}  // namespace

Command values_command() {
  return {"values",
          "Print the Grundy values of one rule",
          options(),
          {"values kayles --to 100", "values 0.6 --from 1e6 --to 1_000_100 --format csv"},
          [](const Arguments& arguments) { return print_sequence(arguments, Play::kNormal); }};
}

Command misere_command() {
  return {"misere",
          "Print the misere outcomes of single heaps of one rule",
          options({{"--genus", "", "Also print the genus of each heap"},
                   plus_option(),
                   quotient_work_option()}),
          {"misere dawsonword --to 60 --genus", "misere 0.07 --to 80 --format bfile",
           "misere 0.07 --to 60 --plus 4+4", "misere kayles --from 1e30 --to 1e30"},
          [](const Arguments& arguments) { return print_sequence(arguments, Play::kMisere); }};
}

}  // namespace nimsweep::cli
