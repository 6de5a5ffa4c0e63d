#include "compute/sweep/job_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compute/store/record_results.hpp"

namespace nimsweep {
namespace {

/// A sweep ends the search for the genus here, after about 70 MB.
constexpr std::int64_t kMaxGenusPositions = 1 << 20;

/// What genus and counts get when there is no time left. At their defaults they need far less.
constexpr Seconds kLeastTime{0.1};

bool is_pause(Stop stop) { return stop == Stop::kCheckpoint || stop == Stop::kInterrupt; }

Ending ending_of(const Findings& findings, const PlaySettings& settings, Stop stop) {
  if (findings.proved || findings.arithmetic_proved) return Ending::kProof;
  if (findings.reached == settings.max_heap && settings.search_to == 0) return Ending::kMaxHeap;
  // The job has a proof, but in this member's numbering it needs more heaps than were asked for.
  if (stop == Stop::kProof) return Ending::kMaxHeap;
  return is_pause(stop) ? Ending::kUnfinished : static_cast<Ending>(stop);
}

}  // namespace

JobRun::JobRun(const Config& config, const Job& job, const Catalog& catalog,
               std::int64_t process_memory, MemoryPool& pool, const Budget& budget)
    : config_(config),
      job_(job),
      settings_(*job.settings),
      process_memory_(process_memory),
      pool_(pool),
      solver_(job.rule, goal_of(job.play), pool,
              {.keep_values = settings_.store_values, .use_saved_solutions = job.solving_work > 0}),
      record_{job.key()} {
  const Catalog::Entry* start = starting_record(job, catalog);
  if (const auto saved =
          start != nullptr ? catalog.open(start->record.key, budget) : std::nullopt) {
    solver_.restore(saved->state);
    record_ = saved->record;
    if (std::exchange(record_.key, job.key()) == job.key()) own_part_ = saved->own_part;
    for (const SavedResult& earlier : load_results(saved->state)) {
      const auto found =
          std::ranges::find(earlier.series, counts_of(job.play).path, &SavedSeries::path);
      if (found != earlier.series.end())
        counts_[earlier.result.code].totals = open_series(saved->state, *found).read_lines();
    }
    start_ = Clock::now() - std::chrono::milliseconds(record_.milliseconds);
  }
}

Budget JobRun::with_limits(Budget budget) const {
  budget.max_heap = job_.max_heap;
  budget.search_to = job_.search_to;
  budget.max_work = job_.max_work;
  budget.solving_work = job_.solving_work;
  if (job_.max_work != kUnlimited) budget.last_stage = job_.asked_heap;
  if (const auto& time = settings_.limits.time_per_rule) budget.limit_time(start_, *time);
  return budget;
}

Stop JobRun::work(Budget budget, bool may_wait) {
  budget = with_limits(budget);
  budget.pause_at = after(settings_.limits.checkpoint_interval);
  return finish_stint(solver_.advance(budget), budget, may_wait);
}

Stop JobRun::migrate(Budget budget) {
  budget = with_limits(budget);
  budget.solving_deadline = Clock::time_point::min();
  const JobState state = record_state(job_, record_);
  if (state == JobState::kStopped && record_.stop == Stop::kMemory) process_memory_ = record_.limit;
  // A job that was done may still owe its first layers, if the config has changed since.
  const Stop stop = state == JobState::kDone      ? solver_.advance(budget)
                    : state == JobState::kStopped ? record_.stop
                                                  : Stop::kCheckpoint;
  Record unmigrated = record_;
  const Stop last_stop = finish_stint(stop, budget, false);
  if (last_stop != Stop::kInterrupt) return last_stop;

  // The state is saved without results, so the next merge goes on with it.
  unmigrated.milliseconds = record_.milliseconds;
  record_ = unmigrated;
  results_.clear();
  return last_stop;
}

Stop JobRun::finish_stint(Stop sequence_stop, const Budget& budget, bool may_wait) {
  const auto unless_crowded_out = [&](Stop stop) {
    if (stop != Stop::kMemory || !may_wait || !pool_.crowded_out()) return stop;
    waits_ = true;
    return Stop::kCheckpoint;
  };
  if (sequence_stop != Stop::kCheckpoint) solver_.rest();
  sequence_stop = unless_crowded_out(sequence_stop);
  if (!is_pause(sequence_stop)) {
    solver_.seek_proof();
    if (solver_.proved()) sequence_stop = Stop::kProof;
  }
  Stop stop = sequence_stop;
  if (const auto cut = derive_results(sequence_stop, budget); cut && !is_pause(sequence_stop)) {
    // A limit that has stopped the sequence is the one to raise first.
    const Stop later = unless_crowded_out(*cut);
    if (is_pause(later) || stop == Stop::kProof || stop == Stop::kMaxHeap) stop = later;
  }
  if (is_pause(stop)) shortfall_.clear();
  update_record(stop, !is_pause(sequence_stop));
  return stop;
}

std::optional<Stop> JobRun::derive_results(Stop sequence_stop, Budget budget) {
  if (is_pause(sequence_stop)) {
    budget = {.deadline = after(kLeastTime)};
  } else if (const auto& time = settings_.limits.time_per_rule) {
    // The sequence may well have used all of the time.
    budget.deadline = std::max(budget.deadline, after(kLeastTime + *time / 10));
  }
  const PlaySettings& settings = *settings_.settings(job_.play);
  const bool misere = job_.play == Play::kMisere;
  const Wanted wanted{settings.max_heap,
                      misere || settings_.store_values ? kHeapLimit : kAlwaysStored - 1,
                      settings.count_to, misere ? settings_.genus_to : 0, settings.search_to};
  shortfall_.clear();

  std::optional<Stop> genus_cut;
  if (wanted.genus_to > 0) {
    // Half of the time is kept for the counts.
    Budget share = budget;
    share.deadline -= (budget.deadline - Clock::now()) / 2;
    share.max_heap =
        wanted.genus_to - std::ranges::min(job_.members, {}, &Job::Member::shift).shift;
    share.max_work = kMaxGenusPositions;
    const Stop stop = solver_.advance_genus(share);
    if (stop != Stop::kMaxHeap && stop != Stop::kWork) genus_cut = stop;
    if (stop == Stop::kWork) shortfall_ = "its genus ends early, at the limit of 2^20 positions";
    // Only a search that an interrupt has ended goes on from its positions.
    if (stop != Stop::kInterrupt) solver_.genus().forget_positions();
  }

  std::optional<Stop> counts_cut;
  // After an interrupt, the counts still get their moment.
  if (genus_cut == Stop::kInterrupt) budget = {.deadline = after(kLeastTime)};
  results_.clear();
  for (const auto [row, shift] : job_.members) {
    const Rule& member = config_.rules[row].rule;
    Counts& counts = counts_[member.code()];
    results_.push_back(solver_.result({member, shift}, wanted, budget, counts));
    if (counts.cut) counts_cut = counts.cut;
    PlayResult& sequence = results_.back().result.in(job_.play);
    sequence.stopped_by = ending_of(*sequence.findings, settings, sequence_stop);
  }
  const std::optional<Stop> cut =
      genus_cut && counts_cut != Stop::kInterrupt ? genus_cut : counts_cut;
  if (cut)
    shortfall_ = fmt::format("its {} cut short by {}", genus_cut ? "genus was" : "counts were",
                             to_string(*cut));
  return cut;
}

void JobRun::update_record(Stop stop, bool sequence_ended) {
  const Record before = record_;
  const Budget further{.max_work = job_.max_work, .solving_deadline = Clock::time_point::min()};
  const bool depends_on_max_heap =
      solver_.engine().has_other_work(further) ||
      std::ranges::any_of(results_, [&](const SavedResult& saved) {
        return saved.result.in(job_.play).stopped_by == Ending::kMaxHeap;
      });
  // Rounding up makes each record of a job rank above the one before.
  const auto elapsed = std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - start_);
  record_ = {.key = job_.key(),
             .stop = stop,
             .limit = limit_for(stop, job_, process_memory_),
             .reached = solver_.reached(),
             .milliseconds = std::max(elapsed.count(), before.milliseconds + 1),
             .width = solver_.engine().held_values().width(),
             .solving_work = sequence_ended ? job_.solving_work : 0,
             .proved = solver_.proved(),
             .request = job_.request,
             .least_max_heap = job_.asked_heap,
             .most_max_heap = depends_on_max_heap ? job_.asked_heap : kHeapLimit,
             .drops_values = job_.play == Play::kNormal && !settings_.store_values};
  // A solution that is carried along but not used still ranks the state.
  if (record_.rank() < before.rank())
    std::tie(record_.proved, record_.reached) = std::tie(before.proved, before.reached);
}

void JobRun::save(StateWriter& out, const IdleThreads& idle_threads) const {
  // A checkpoint is soon replaced, and an interrupt leaves little time, so neither is compressed.
  DeflatingWriter::Widths sequences;
  for (const SavedResult& saved : results_) {
    if (is_pause(record_.stop) || !settings_.compress) break;
    const SavedSeries& terms = saved.series.front();
    sequences[terms.array] = terms.array_width;
  }
  DeflatingWriter deflating(out, std::move(sequences), idle_threads);
  // The results come first, so that the merge finds them in the first block that it reads.
  save_results(deflating, results_);
  solver_.save(deflating);
}

}  // namespace nimsweep
