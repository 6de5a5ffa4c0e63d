#include "compute/sweep/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "compute/base/text.hpp"
#include "compute/misere/methods.hpp"
#include "compute/rules/standard_form.hpp"
#include "compute/sequence/fingerprint.hpp"

namespace nimsweep {
namespace {

/// Raise this when results gain a series, a column or a method. `run` then takes finished jobs up
/// again from their saved states.
constexpr int kResultsRevision = 3;

std::uint64_t request_of(const Job& job, const Config& config) {
  const Settings& settings = *job.settings;
  std::string text = fmt::format("{} {}", kResultsRevision, settings.settings(job.play)->count_to);
  text += job.play == Play::kNormal
              ? fmt::format(" {}", settings.store_values)
              : fmt::format(" {} {}", settings.genus_to, job.solving_work > 0);
  if (const Heap search_to = settings.settings(job.play)->search_to; search_to > 0)
    text += fmt::format(" search {}", search_to);
  for (const Job::Member& member : job.members) text += ' ' + config.rules[member.row].rule.code();
  Fingerprint fingerprint(std::ssize(text));
  for (const char character : text) fingerprint.add(character);
  return std::max<std::uint64_t>(fingerprint.hash(), 1);
}

/// A job without members.
Job new_job(const Rule& rule, Play play, StageSet stages,
            std::shared_ptr<const Settings> settings) {
  const PlaySettings& asked = settings->settings(play).value();
  Job job{rule, play, 0, asked.max_work, {}};
  job.asked_heap = asked.max_heap;
  if (play == Play::kMisere)
    job.solving_work = settings->solving_work.value_or(default_solving_work(rule, asked.max_heap));
  job.stages = stages;
  job.settings = std::move(settings);
  return job;
}

/// Values that were dropped cannot be stored.
bool suits(const Record& record, const Job& job) {
  return record.key.stages == job.stages || !record.drops_values || !job.settings->store_values;
}

/// Whether the job would have passed through the record's state on its own way.
bool is_on_the_way(const Record& record, const Job& job) {
  const bool within_work =
      job.max_work == kUnlimited || (record.stop == Stop::kWork && record.limit <= job.max_work);
  return within_work && record.reached <= job.max_heap && record.solving_work <= job.solving_work;
}

template <class Accepts>
const Catalog::Entry* best_accepted(const Job& job, const Catalog& catalog,
                                    const Accepts& accepts) {
  const Catalog::Entry* best = nullptr;
  for (const Catalog::Entry* entry : catalog.in_all_stages(job.key())) {
    if (!suits(entry->record, job) || !accepts(entry->record)) continue;
    if (best == nullptr || best->record.rank() <= entry->record.rank()) best = entry;
  }
  return best;
}

/// For a job of the stages {1, 3}, those are {}, {1} and {1, 3}.
bool leads_to(const Record& record, const Job& job) {
  const StageSet earlier = (StageSet{1} << std::bit_width(record.key.stages)) - 1;
  return (job.stages & earlier) == record.key.stages;
}

}  // namespace

Plan::Plan(const Config& config) : config_(&config), courses_(config.rules.size()) {
  Choice all;
  for (std::vector<std::size_t>& rows : all.rows) {
    rows.resize(config.rules.size());
    std::iota(rows.begin(), rows.end(), 0);
  }
  add_stage(all);
}

void Plan::add_stage(const Choice& choice) {
  const StageSet bit = (StageSet{1} << stages_.size()) >> 1;
  const std::size_t first_job = jobs_.size();
  std::map<StageSet, std::shared_ptr<const Settings>> settings_after;
  std::vector<bool> taken(courses_.size());
  for (const Play play : kPlays) {
    std::map<StageSet, std::unordered_map<std::string, std::size_t>> job_of_code;
    for (const std::size_t row : choice.rows.at(static_cast<std::size_t>(play))) {
      const Job* before = last_job(row, play);
      const StageSet stages = bit | (before != nullptr ? before->stages : 0);
      std::shared_ptr<const Settings>& settings = settings_after[stages];
      if (!settings) settings = std::make_shared<Settings>(config_->after(stages));
      if (!settings->settings(play)) continue;

      const StandardForm form = standard_form(config_->rules[row].rule);
      const auto [found, is_new] = job_of_code[stages].try_emplace(form.rule.code(), jobs_.size());
      if (is_new) jobs_.push_back(new_job(form.rule, play, stages, settings));
      Job& job = jobs_[found->second];
      job.max_heap = std::max(job.max_heap, job.asked_heap - form.shift);
      job.search_to = std::max(job.search_to, settings->settings(play)->search_to - form.shift);
      job.members.push_back({row, form.shift});
      courses_[row].at(static_cast<std::size_t>(play)) = {
          static_cast<std::uint32_t>(found->second)};
      taken[row] = true;
    }
  }
  for (Job& job : std::span(jobs_).subspan(first_job)) job.request = request_of(job, *config_);

  Tally tally{static_cast<std::size_t>(std::count(taken.begin(), taken.end(), true)), 0,
              jobs_.size()};
  for (const auto [row, play, taken_instead] : choice.skips) {
    courses_[row].at(static_cast<std::size_t>(play)).skipped_for =
        static_cast<std::uint32_t>(taken_instead);
    if (!taken[row]) ++tally.twins;
    taken[row] = true;
  }
  stages_.push_back(tally);
}

std::span<const Job> Plan::jobs(std::size_t stage) const {
  return jobs()
      .first(stages_.at(stage).end_job)
      .subspan(stage == 0 ? 0 : stages_[stage - 1].end_job);
}

const Job* Plan::last_job(std::size_t row, Play play) const {
  const std::uint32_t index = courses_[row].at(static_cast<std::size_t>(play)).last_job;
  return index == kNone ? nullptr : &jobs_[index];
}

const Rule* Plan::skipped_for(std::size_t row, Play play) const {
  const std::uint32_t twin = courses_[row].at(static_cast<std::size_t>(play)).skipped_for;
  return twin == kNone ? nullptr : &config_->rules[twin].rule;
}

std::size_t Plan::stand_in(std::size_t row, Play play) const {
  const std::uint32_t twin = courses_[row].at(static_cast<std::size_t>(play)).skipped_for;
  return twin == kNone ? row : stand_in(twin, play);
}

const Catalog::Entry* current_record(const Job& job, const Catalog& catalog) {
  return best_accepted(job, catalog, [&](const Record& record) { return leads_to(record, job); });
}

const Catalog::Entry* starting_record(const Job& job, const Catalog& catalog) {
  const Catalog::Entry* best = best_accepted(job, catalog, [&](const Record& record) {
    return leads_to(record, job) || is_on_the_way(record, job);
  });
  // Records rank by their confirmed heaps, but the job's own may hold a far longer search. One
  // that a limit has stopped might never catch up, though.
  const Catalog::Entry* own = catalog.best(job.key());
  const bool keeps_its_search =
      job.search_to > 0 && own != nullptr && own->record.limit == 0 && !best->record.proved;
  return keeps_its_search ? own : best;
}

std::string name_of(const Job& job, const Config& config) {
  const Rule& first = config.rules[job.members.front().row].rule;
  return fmt::format("{} in {} play", quote(first.code()), to_string(job.play));
}

std::int64_t limit_for(Stop stop, const Job& job, std::int64_t process_memory) {
  const Limits& limits = job.settings->limits;
  switch (stop) {
    case Stop::kWork:
      return job.max_work;
    case Stop::kTime:
      return limits.time_per_rule ? std::llround(limits.time_per_rule->count() * 1000) : kUnlimited;
    case Stop::kMemory:
      return std::min(limits.memory_per_rule, process_memory);
    default:
      return 0;
  }
}

std::string_view to_string(JobState state) {
  constexpr std::array<std::string_view, 6> kNames = {"done",       "stopped", "running",
                                                      "unfinished", "failed",  "missing"};
  return kNames.at(static_cast<std::size_t>(state));
}

JobState record_state(const Job& job, const Record& record, std::int64_t process_memory) {
  if (record.solving_work < job.solving_work) return JobState::kUnfinished;
  if (record.has_results()) {
    if (record.request != job.request || job.asked_heap < record.least_max_heap ||
        job.asked_heap > record.most_max_heap)
      return JobState::kUnfinished;
    if (record.stop == Stop::kProof || record.stop == Stop::kMaxHeap) return JobState::kDone;
  } else if (record.proved) {
    return JobState::kDone;
  } else if (record.reached >= job.max_heap) {
    // A state of format 1, whose `most_max_heap` is 0, has not looked ahead.
    if (job.search_to == 0 || record.most_max_heap > 0) return JobState::kDone;
  }
  const bool limit_stands =
      record.limit > 0 && limit_for(record.stop, job, process_memory) <= record.limit;
  return limit_stands ? JobState::kStopped : JobState::kUnfinished;
}

JobState job_state(const Job& job, const Catalog& catalog, std::int64_t process_memory) {
  const Catalog::Entry* best = current_record(job, catalog);
  const JobState state =
      best != nullptr ? record_state(job, best->record, process_memory) : JobState::kMissing;
  return !is_finished(state) && catalog.failure(job.key()) != nullptr ? JobState::kFailed : state;
}

}  // namespace nimsweep
