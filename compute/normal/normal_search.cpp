// What a NormalEngine does under Budget::search_to: when it searches, and what it confirms.
//
//   1. Confirm the heaps up to Budget::max_heap. If they are many, search them first, so that they
//      can be confirmed in stretches.
//   2. If rare heaps have paused, which is when the watch starts, search on to `search_to`.
//   3. If that finds a cycle, confirm as many heaps as its proof needs.
//   4. If one of those is rare, confirm on until rare heaps have paused again, and go back to 2.
#include <algorithm>

#include "compute/normal/normal_engine.hpp"
#include "compute/normal/short_proof.hpp"

namespace nimsweep {
namespace {

constexpr std::int64_t kWorkPerSearchedHeap = 16;

}  // namespace

Heap NormalEngine::searched() const { return std::max(reached(), watch_.scanned() - 1); }

Heap NormalEngine::max_heap_for_proof() const { return unrequested_ > 0 ? 0 : reached(); }

SearchDepth NormalEngine::shallow_splits(Heap shift) const {
  const Heap depth = std::max({search_->depth, recurrence_.last_rare(), Heap{1}});
  return {search_->from + shift, depth + shift};
}

Heap NormalEngine::proof_length(Numbering numbering, const Period& period) const {
  return is_short_ ? heaps_for_short_proof(numbering.rule, period, shallow_splits(numbering.shift))
                   : heaps_for_proof(numbering.rule, period);
}

Heap NormalEngine::heaps_for_candidate(const Budget& budget) const {
  const Heap classical = heaps_for_proof(rule_, *watch_.candidate());
  if (budget.search_to == 0 || !rule_.finite()) return classical;
  return std::min(classical, heaps_for_short_proof(rule_, *watch_.candidate(), shallow_splits(0)));
}

Heap NormalEngine::goal(const Budget& budget) const {
  const Heap asked = budget.max_heap + 1;
  if (watch_.candidate()) {
    const Heap needed = heaps_for_candidate(budget);
    return budget.search_to > 0 ? needed : std::min(asked, needed);
  }
  const bool awaits_a_pause = unrequested_ > 0 && !watch_.watching();
  return awaits_a_pause ? std::max(asked, budget.search_to + 1) : asked;
}

Heap NormalEngine::search_goal(const Budget& budget) const {
  if (budget.search_to == 0 || !watch_.watching() || watch_.candidate()) return 0;
  if (ahead_ && ahead_->is_stuck()) return 0;
  if (history_.end() > budget.max_heap) return budget.search_to + 1;
  if (history_.whole()) return 0;
  // Other processes confirm only once, so they should get all that a cycle adds.
  return (leaves_stretches_ ? budget.search_to : budget.max_heap) + 1;
}

bool NormalEngine::has_other_work(const Budget& budget) const {
  return !proof() && budget.search_to > 0 &&
         (history_.end() < goal(budget) || watch_.candidate() ||
          watch_.scanned() < search_goal(budget));
}

HeapRange NormalEngine::due_in_stretches(const Budget& budget) const {
  if (!ahead_ || options_.keep_values || ahead_->guessed().whole()) return {};
  const Heap first = history_.end();
  const Heap affordable = (budget.max_work - work() - 1) / sparse_work() + 1;
  const HeapRange due{first, std::min({goal(budget), ahead_->guessed().end(), first + affordable})};
  return due.size() > ahead_->guessed().spacing() ? due : HeapRange{};
}

bool NormalEngine::step_ahead(const Budget& budget) {
  if (ahead_ && !ahead_->stretches().empty() && ahead_->stretches()[0].first == history_.end() &&
      history_.end() < goal(budget)) {
    const Stretch& next = ahead_->stretches()[0];
    // A heap in doubt is left to the sparse method proper, which can recall the whole sequence.
    if (next.size() == 0) return false;
    join(next, budget);
  } else if (watch_.scanned() < search_goal(budget)) {
    search(search_goal(budget), budget);
  } else if (const HeapRange due = due_in_stretches(budget); due.size() > 0) {
    if (leaves_stretches_) throw Halt(Stop::kInterrupt);
    std::vector<Stretch> fresh;
    confirm_share(due, budget, fresh);
  } else {
    return false;
  }
  return true;
}

bool NormalEngine::confirm_share(HeapRange share, const Budget& budget,
                                 std::vector<Stretch>& fresh) {
  if (!ahead_ || ahead_->gaps(share).empty()) return false;
  rest();
  ahead_->confirm(share, search_->depth, budget, fresh);
  return true;
}

std::vector<Heap> NormalEngine::basis_of_guesses() const {
  return {recurrence_.space.mask, static_cast<Heap>(recurrence_.space.flip),
          std::ssize(recurrence_.rare_heaps)};
}

void NormalEngine::export_stretches(StateWriter& out, std::span<const Stretch> stretches) const {
  out.put("basis", basis_of_guesses());
  save_stretches(out, stretches);
}

void NormalEngine::import_stretches(const StateReader& in) {
  if (!ahead_ || in.array("basis") != basis_of_guesses()) return;
  for (Stretch& stretch : load_stretches(in)) {
    if (stretch.first >= history_.end() && stretch.end <= ahead_->guessed().end())
      ahead_->add(std::move(stretch));
  }
}

void NormalEngine::search(Heap end, const Budget& budget) {
  if (!ahead_) ahead_.emplace(history_, options_.window, budget);
  const Heap first = watch_.scanned();
  const std::int64_t cost = kWorkPerSearchedHeap + tap_count();
  const Heap affordable = (std::min(budget.max_work - work(), kNormalWorkPerStep) - 1) / cost + 1;
  ahead_->search(std::min({end, first + affordable, first + 4 * kMaxBatch}));
}

void NormalEngine::join(const Stretch& stretch, const Budget& budget) {
  const Heap window = std::max(options_.window, history_.least_window());
  history_ = ahead_->guessed().up_to(stretch.end, window, budget);
  common_mex_.reset();
  rare_check_.reset();
  tally_.join(stretch.tally);
  tallied_ = stretch.end;
  add_work(stretch.size() * sparse_work());
  search_->depth = std::max(search_->depth, stretch.depth);
  if (stretch.end > budget.max_heap + 1) unrequested_ = stretch.end;
  const Stretch doubt{{stretch.end, stretch.end}, stretch.depth, stretch.ends_in_doubt};
  ahead_->drop_before(stretch.end);
  ahead_->add(doubt);
}

void NormalEngine::scan_guesses(const Budget& budget) {
  const Heap first = watch_.scanned();
  const auto charge = [&] {
    add_work((watch_.scanned() - first) * (kWorkPerSearchedHeap + tap_count()));
  };
  try {
    watch_.scan(ahead_->guessed(), budget);
  } catch (...) {
    charge();
    throw;
  }
  charge();
}

}  // namespace nimsweep
