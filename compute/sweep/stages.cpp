#include "compute/sweep/stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compute/base/text.hpp"
#include "compute/solver/results.hpp"
#include "compute/store/condition.hpp"
#include "compute/sweep/saved_rules.hpp"

namespace nimsweep {
namespace {

void apply_tests(const Stage& stage, SavedRules& saved, std::vector<std::size_t>& rows) {
  const auto is_of_twins = [](const std::string& test) {
    return lower(test).find("same_") != std::string::npos;
  };
  for (const Play play : kPlays) {
    if (std::ranges::any_of(stage.where, is_of_twins)) saved.name_twins(play);
  }
  for (const std::string& test : stage.where) {
    add_derived_columns(saved.summary(), saved.statistics(), test);
    keep_passing({&saved.summary(), &saved.statistics()}, test, rows);
  }
}

/// The rows that `passed` the tests, less those that were skipped for a twin which has now failed
/// them. That twin was taken further, so its figures are the newer.
std::vector<std::size_t> less_outdated_twins(const Plan& plan, std::span<const std::size_t> tested,
                                             std::vector<std::size_t> passed, Play play) {
  std::vector<bool> failed(plan.config().rules.size());
  for (const std::size_t row : tested) failed[row] = true;
  for (const std::size_t row : passed) failed[row] = false;
  std::erase_if(passed, [&](std::size_t row) { return failed[plan.stand_in(row, play)]; });
  return passed;
}

/// Adds one of `rows` for each different sequence to `choice`, and the others as skipped.
void choose_distinct(const SavedRules& saved, std::span<const std::size_t> rows, Play play,
                     Choice& choice) {
  std::vector<std::size_t> classes;
  std::vector<Heap> known;
  for (const Kinship& kin : saved.twins(rows, play)) classes.push_back(kin.first);
  for (const std::size_t row : rows) known.push_back(saved.result(row).in(play).known());
  const std::vector<std::size_t> chosen = representatives(classes, known);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (chosen[i] == i) {
      choice.rows.at(static_cast<std::size_t>(play)).push_back(rows[i]);
    } else {
      choice.skips.push_back({rows[i], play, rows[chosen[i]]});
    }
  }
}

Choice choose(const Stage& stage, const Plan& plan, const Catalog& catalog, const Budget& budget) {
  std::vector<std::size_t> rows(plan.config().rules.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (stage.rows) rows = *stage.rows;
  const std::vector<std::size_t> tested = rows;
  std::optional<SavedRules> saved;
  if (stage.needs_results()) apply_tests(stage, saved.emplace(plan, catalog, budget), rows);
  Choice choice;
  for (const Play play : kPlays) {
    if (!stage.is_for(play)) continue;
    if (stage.distinct) {
      choose_distinct(*saved, less_outdated_twins(plan, tested, rows, play), play, choice);
    } else {
      choice.rows.at(static_cast<std::size_t>(play)) = rows;
    }
  }
  return choice;
}

bool has_all_results(const Plan& plan, const Catalog& catalog) {
  return std::ranges::all_of(plan.jobs(), [&](const Job& job) {
    return is_finished(job_state(job, catalog)) &&
           current_record(job, catalog)->record.has_results();
  });
}

/// Plans up to `stage`, and returns whether all before it is finished.
bool prepare_stage(std::size_t stage, Plan& plan, const Folder& folder, const Resources& resources,
                   const Notify& notify) {
  const auto is_earlier = [&](const RecordKey& key) { return std::bit_width(key.stages) < stage; };
  Catalog catalog(folder, is_earlier, resources.budget());
  if (migrate_records(plan.config(), plan.jobs(), folder, catalog, resources, notify))
    catalog = Catalog(folder, is_earlier, resources.budget());
  plan_stages(plan, catalog, resources.budget(), stage);
  return plan.stages().size() > stage &&
         first_unfinished_stage(plan, catalog).value_or(stage) >= stage;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::optional<std::size_t> first_unfinished_stage(const Plan& plan, const Catalog& catalog) {
  for (const Job& job : plan.jobs()) {
    if (!is_finished(job_state(job, catalog))) return job.stage();
  }
  return std::nullopt;
}

void plan_stages(Plan& plan, const Catalog& catalog, const Budget& budget, std::size_t last) {
  while (!plan.is_complete() && plan.stages().size() <= last) {
    const Stage& next = plan.config().stages[plan.stages().size() - 1];
    if (next.needs_results() && !has_all_results(plan, catalog)) return;
    plan.add_stage(choose(next, plan, catalog, budget));
  }
}

SweepOutcome run_stages(Plan& plan, const Folder& folder, const Resources& resources,
                        const RunOptions& options, std::optional<std::size_t> only) {
  SweepOutcome total;
  const std::size_t last = only.value_or(plan.config().stages.size());
  for (std::size_t stage = only.value_or(0); stage <= last && total.left == 0; ++stage) {
    try {
      if (stage > 0 && !prepare_stage(stage, plan, folder, resources, options.notify))
        total.waiting = stage;
      if (total.waiting)
        resources.budget().check();  // An interrupt may have cut a migration short.
    } catch (const Halt&) {
      total.left = 1;
    }
    if (total.waiting || total.left > 0) break;
    if (stage > 0) options.announce(choice_in_words(plan, stage));
    const RunOutcome outcome =
        run_shard(plan.config(), plan.jobs(stage), folder, resources, options);
    total.skipped += outcome.skipped;
    total.finished += outcome.finished;
    total.failed += outcome.failed;
    total.left += outcome.left;
  }
  return total;
}

std::string choice_in_words(const Plan& plan, std::size_t stage) {
  if (stage >= plan.stages().size())
    return fmt::format("stage {} chooses its rules once all before it is done", stage);
  const Plan::Tally& tally = plan.stages()[stage];
  return fmt::format("stage {} takes {}{}", stage, counted(tally.rules, "rule"),
                     tally.twins > 0 ? ", and skips " + counted(tally.twins, "twin") : "");
}

}  // namespace nimsweep
