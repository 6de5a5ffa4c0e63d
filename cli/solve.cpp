#include "analysis/positions/answer.hpp"
#include "cli/computation.hpp"
#include "cli/position.hpp"

namespace nimsweep::cli {
namespace {

Exit solve(const Arguments& arguments) {
  const Format format = read_format(arguments);
  Question question{read_rule(arguments), read_play(arguments), {}};
  question.explain = arguments.has("--explain");
  if (const auto limit = read_count(arguments, "--limit", 0, kMostMovesListed))
    question.most_listed = *limit;
  question.board = read_board(arguments, arguments.text("RULE"), "HEAP");
  question.row =
      question.board ? question.board->pins() : read_row(arguments, question.rule, "HEAP");
  if (question.board && !question.board->completions().empty()) {
    write_completions(stdout, format, question);
    return Exit::kDone;
  }
  if (question.row) {
    for (const Heap heap : question.row->heaps()) question.heaps.emplace_back(heap);
  } else {
    question.heaps = at_place("HEAP", [&] { return parse_heaps(arguments.all("HEAP")); });
    if (question.heaps.empty())
      throw InputError("solve: give heaps, --row or --chain; see nimsweep solve --help");
  }

  Resources resources = read_resources(arguments);
  if (!resources.time) resources.time = kDefaultTime;
  MemoryPool pool(resources.free_memory());
  const auto evaluator = find_evaluator(arguments, question.rule, question.capped_heaps(), pool);
  if (const auto cut =
          write_answer(stdout, format, question, evaluator.get(), resources.budget(), pool))
    return cut_short("the list of winning moves", *cut, resources);
  return evaluator ? Exit::kDone : Exit::kCutShort;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Find who wins a position, and every winning move",
          with_position_options(
              {rule_operand(),
               {"HEAP", "", "Heaps, of any size if the game is solved", Option::kRepeatable},
               {"--explain", "", "Show the nim-sum or the quotient's product"},
               {"--limit", "N", "List at most this many moves (default: 100)"},
               format_option()}),
          {"solve kayles 1 11 --explain", "solve kayles --row o.ooooooooooo --misere",
           "solve dawsonword --chain 'WORD GAME BALL WEED HOOK - LIKE WISE'",
           "solve treblecross --row X.......", "solve kayles 10^100 25 --limit 3 --format json",
           "solve officers 1e6 1000 --results results/runs/quickstart --limit 5"},
          solve};
}

}  // namespace nimsweep::cli
