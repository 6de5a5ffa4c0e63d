#include "compute/sweep/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compute/sweep/stages.hpp"

namespace nimsweep {
namespace {

constexpr std::size_t kMaxNamedShards = 10;

/// The shards that have no part, in the division that wrote the latest one.
std::vector<Shard> shards_without_parts(const Catalog& catalog) {
  std::map<std::int64_t, std::set<std::int64_t>> seen;
  std::pair latest(std::filesystem::file_time_type::min(), std::int64_t{0});
  for (const Catalog::Part& part : catalog.parts()) {
    const auto shard = shard_of_part(part.path);
    if (!shard) continue;
    seen[shard->count].insert(shard->index);
    std::error_code ignored;
    latest = std::max(latest, {std::filesystem::last_write_time(part.path, ignored), shard->count});
  }
  std::vector<Shard> absent;
  for (Shard shard{0, latest.second}; shard.index < shard.count && absent.size() < kMaxNamedShards;
       ++shard.index) {
    if (!seen[shard.count].contains(shard.index)) absent.push_back(shard);
  }
  return absent;
}

/// Fills a row of the status of the rule number `rule`.
JobState describe_rule(const Plan& plan, std::size_t rule, const Job& job, const Catalog& catalog,
                       const Activity& activity, Table& table, std::size_t row) {
  JobState state = job_state(job, catalog);
  const Catalog::Entry* best = current_record(job, catalog);
  const Heap shift = std::ranges::lower_bound(job.members, rule, {}, &Job::Member::row)->shift;
  std::string detail;
  std::optional<Heap> reached;
  if (best != nullptr) reached = best->record.reached;
  if (const auto live = activity.find(job.key().without_stages());
      live != activity.end() && state != JobState::kDone) {
    state = JobState::kRunning;
    reached = std::max(live->second.reached, reached.value_or(0));
    if (live->second.searched > reached)
      detail = fmt::format("searched to {}", live->second.searched + shift);
  }
  if (is_finished(state)) detail = to_string(best->record.stop);
  if (state == JobState::kFailed) detail = catalog.failure(job.key())->message;
  if (const Rule* twin = plan.skipped_for(rule, job.play); twin != nullptr && is_finished(state))
    detail += "; skipped for its twin " + twin->code();

  table.texts("rule")[row] = plan.config().rules[rule].rule.code();
  table.texts("play")[row] = to_string(job.play);
  table.texts("state")[row] = to_string(state);
  table.numbers("reached")[row] =
      reached ? std::min(*reached + shift, job.asked_heap) : Table::kUnknown;
  table.numbers("max_heap")[row] = job.asked_heap;
  table.texts("detail")[row] = detail;
  table.numbers("stage")[row] = static_cast<std::int64_t>(job.stage());
  return state;
}

}  // namespace

SweepStatus sweep_status(const Plan& plan, const Catalog& catalog, const Activity& activity) {
  std::vector<std::size_t> rules;
  std::vector<const Job*> jobs;
  for (std::size_t rule = 0; rule < plan.config().rules.size(); ++rule) {
    for (const Play play : kPlays) {
      if (plan.last_job(rule, play) == nullptr) continue;
      rules.push_back(rule);
      jobs.push_back(plan.last_job(rule, play));
    }
  }
  Table table(jobs.size());
  std::vector<JobState> states;
  for (std::size_t row = 0; row < jobs.size(); ++row)
    states.push_back(describe_rule(plan, rules[row], *jobs[row], catalog, activity, table, row));
  return {std::move(table), std::move(states), std::move(jobs)};
}

std::vector<std::string> stages_in_words(const Plan& plan, const Catalog& catalog) {
  std::vector<std::string> lines;
  if (plan.config().stages.empty()) return lines;
  const std::size_t first = plan.jobs(0).empty() ? 1 : 0;
  for (std::size_t stage = first; stage <= plan.config().stages.size(); ++stage) {
    lines.push_back(choice_in_words(plan, stage));
    if (stage >= plan.stages().size() || plan.jobs(stage).empty()) continue;
    const auto finished = std::ranges::count_if(
        plan.jobs(stage), [&](const Job& job) { return is_finished(job_state(job, catalog)); });
    lines.back() +=
        fmt::format(": {} of {} computations finished", finished, plan.jobs(stage).size());
  }
  return lines;
}

std::vector<std::string> find_problems(const Plan& plan, const Catalog& catalog,
                                       const Catalog::Filter& wanted) {
  std::size_t count = 0;
  std::vector<const Job*> open;
  for (const Job& job : plan.jobs()) {
    if (wanted && !wanted(job.key())) continue;
    ++count;
    if (!is_finished(job_state(job, catalog))) open.push_back(&job);
  }
  std::vector<std::string> lines = catalog.damage();
  if (open.empty()) return lines;

  const Path parts = catalog.folder().parts();
  for (const Shard& shard : shards_without_parts(catalog)) {
    lines.push_back(
        about(parts / (shard.label() + "-*.part"),
              fmt::format("missing: shard {}/{} has saved nothing", shard.index, shard.count)));
  }
  const Job& first = *open.front();
  lines.push_back(about(
      parts, fmt::format("{} of {} computations are not finished, such as {} ({}{}); "
                         "run or submit the sweep again",
                         open.size(), count, name_of(first, plan.config()),
                         to_string(job_state(first, catalog)),
                         first.stages == 0 ? "" : fmt::format(" in stage {}", first.stage()))));
  return lines;
}

}  // namespace nimsweep
