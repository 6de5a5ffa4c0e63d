#include "compute/solver/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compute/base/text.hpp"
#include "compute/misere/quotient/quotient_engine.hpp"
#include "compute/sequence/sequence_figures.hpp"
#include "compute/wide/wide_engine.hpp"

namespace nimsweep {

Solver::Solver(Rule rule, Goal goal, MemoryPool& pool, const SolverOptions& options)
    : rule_(std::move(rule)),
      play_(goal == Goal::kValues ? Play::kNormal : Play::kMisere),
      form_(options.standard_form ? standard_form(rule_) : StandardForm{rule_}) {
  if (goal == Goal::kValues) {
    engine_ =
        make_values_engine(form_.rule, NormalOptions{.keep_values = options.keep_values}, pool);
  } else if (goal == Goal::kQuotient) {
    auto engine = std::make_unique<QuotientEngine>(form_.rule, pool);
    quotient_ = engine.get();
    engine_ = std::move(engine);
  } else {
    auto engine = std::make_unique<MisereEngine>(form_.rule, pool, options.use_saved_solutions);
    misere_ = engine.get();
    engine_ = std::move(engine);
    genus_.emplace(form_.rule, pool);
  }
}

std::optional<Catalog::Opened> Solver::resume(const Catalog& catalog, const Budget& budget) {
  const Catalog::Entry* furthest = catalog.furthest(key());
  if (furthest == nullptr) return std::nullopt;
  std::optional<Catalog::Opened> saved = catalog.open(furthest->record.key, budget);
  if (saved) restore(saved->state);
  return saved;
}

void Solver::restore(const StateReader& in) {
  engine_->restore(in);
  if (const PrefixedReader genus(in, "genus."); genus_ && genus.has("found"))
    genus_->restore(genus);
  proof_sought_ = false;
}

void Solver::save(StateWriter& out) const {
  engine_->save(out);
  if (PrefixedWriter genus(out, "genus."); genus_) genus_->save(genus);
}

NormalEngine* Solver::normal() { return dynamic_cast<NormalEngine*>(engine_.get()); }

Budget Solver::renumbered(Budget budget) const {
  budget.max_heap = std::max<Heap>(budget.max_heap - form_.shift, 0);
  budget.search_to = std::max<Heap>(budget.search_to - form_.shift, 0);
  return budget;
}

Stop Solver::advance(Budget budget) {
  proof_sought_ = false;
  return engine_->advance(renumbered(budget));
}

void Solver::seek_proof() {
  if (!std::exchange(proof_sought_, true)) engine_->seek_proof();
}

Stop Solver::prove(const Budget& budget) {
  const Stop stop = advance(budget);
  rest();
  seek_proof();
  return proved() ? Stop::kProof : stop;
}

void Solver::require_reach(Budget budget) {
  if (misere_ == nullptr) return;
  const Heap limit = misere_->fallback().heap_limit();
  const Heap last = std::exchange(budget.max_heap, 0);
  if (last <= limit) return;
  budget.solving_work = budget.solving_work.value_or(default_solving_work(rule_, last));
  budget.solving_deadline = budget.deadline;
  if (advance(budget) == Stop::kInterrupt || misere_->is_settled() || reached() >= last) return;
  throw InputError(
      fmt::format("{} was not solved within the budget, so its misere limit is heap {}",
                  quote(rule_.code()), std::max(limit, reached())));
}

Stop Solver::advance_genus(Budget budget) { return genus().advance(renumbered(budget)); }

SavedResult Solver::result(Numbering member, const Wanted& wanted, const Budget& budget,
                           Counts& counts) const {
  const View view(*engine_, member);
  SavedResult saved;
  saved.result.code = member.rule.code();
  PlayResult& sequence = saved.result.in(play_);
  sequence.findings = view.findings(wanted.max_heap);
  sequence.method = engine_->method();
  engine_->describe(member, saved);
  if (wanted.search_to > 0) {
    saved.result.searched = std::max(
        sequence.reached(), std::min(wanted.search_to, engine_->searched() + member.shift));
  }
  // Values that are not stored may have been dropped, and to read them is to compute them again.
  const Heap at_hand = wanted.stored_to == kHeapLimit ? kHeapLimit : kDefaultWindow;
  add_sequence_figures(view.source(), at_hand, play_, sequence);

  const auto largest =
      static_cast<Value>(saved.result.figures ? saved.result.figures->max_value : 1);
  saved.series.insert(
      saved.series.begin(),
      view.as_series(sequence_of(play_), std::min(sequence.reached(), wanted.stored_to),
                     width_of(largest)));
  if (wanted.count_to > 0) {
    // In misère play, a quotient may reach further than the outcomes that were asked for.
    const Heap last =
        std::min(wanted.count_to, play_ == Play::kNormal ? sequence.known() : kHeapLimit);
    std::vector<std::string> earlier = std::move(counts.totals);
    counts = engine_->count_losing(member, last, budget);
    earlier.resize(std::min<std::size_t>(earlier.size(), last + 1));
    if (counts.cut && earlier.size() > counts.totals.size()) counts.totals = std::move(earlier);
    saved.add_lines(counts_of(play_), counts.totals);
  }
  if (genus_ && wanted.genus_to > 0 && !genus_->found().empty()) {
    const std::vector<Genus>& found = genus_->found();
    std::vector<std::string> symbols;
    for (Heap heap = 0; heap <= wanted.genus_to && heap - member.shift < std::ssize(found); ++heap)
      symbols.push_back(found[std::max<Heap>(heap - member.shift, 0)].symbol);
    saved.add_lines(series::kGenus, symbols);
  }
  return saved;
}

}  // namespace nimsweep
