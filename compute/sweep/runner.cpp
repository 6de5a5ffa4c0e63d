#include "compute/sweep/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "compute/base/text.hpp"
#include "compute/base/ticker.hpp"
#include "compute/sweep/heartbeat.hpp"
#include "compute/sweep/job_run.hpp"
#include "compute/sweep/recorder.hpp"
#include "compute/sweep/stretch_tasks.hpp"

namespace nimsweep {
namespace {

/// A state of this many heaps is written by its own thread, so that no other waits for it.
constexpr Heap kLargeState = Heap{2} << 20;

/// What the tables of a merge take for each rule, with room to spare.
constexpr std::int64_t kTableBytesPerRule = 2048;
constexpr std::int64_t kLeastForEngines = std::int64_t{8} << 20;

/// The tables of the merge are set aside from the start, since freed memory need not go back to the
/// system.
std::int64_t engines_share(const Config& config, Resources resources) {
  resources.memory -= std::ssize(config.rules) * kTableBytesPerRule;
  return resources.free_memory();
}

InputError too_little_memory(const Config& config, const Resources& resources) {
  return InputError{fmt::format("a memory limit of {} is too little for {} rules on {} threads",
                                format_bytes(resources.memory), config.rules.size(),
                                resources.threads)};
}

/// `keys` must be without stages, and outlive the filter.
Catalog::Filter in_any_stage(const std::set<RecordKey>& keys) {
  return [&keys](const RecordKey& key) { return keys.contains(key.without_stages()); };
}

struct Task {
  Task(const Job& what, double estimate, bool migration)
      : job(&what), cost(estimate), migrates(migration) {}
  const Job* job;
  double cost;
  /// Whether only its results are to be derived.
  bool migrates;
  std::atomic<Heap> heap = 0;
  std::atomic<Heap> searched = 0;

  /// How much of it is done, if no period comes first.
  [[nodiscard]] double fraction() const {
    const auto part = [](Heap done, Heap last) {
      return std::min(1.0, static_cast<double>(done) / static_cast<double>(last + 1));
    };
    return job->search_to > 0 ? part(std::max(heap.load(), searched.load()), job->search_to)
                              : part(heap, job->max_heap);
  }
};

/// How a task was left. One that is waiting is saved, and needs the memory that others hold.
enum class Progress : std::uint8_t { kFinished, kFailed, kInterrupted, kWaiting };

class Runner {
 public:
  Runner(const Config& config, const Folder& folder, const Resources& resources,
         const RunOptions& options, const std::string& label)
      : config_(config),
        folder_(folder),
        resources_(resources),
        options_(options),
        pool_(engines_share(config, resources)),
        recorder_(folder, label, config.limits.checkpoint_interval),
        heartbeat_(folder) {}

  RunOutcome run(std::deque<Task>& tasks, const Catalog& catalog) {
    total_ = tasks.size();
    for (const Task& task : tasks) total_cost_ += task.cost;
    {
      poll();
      const Ticker ticker(Seconds(0.1), [&] { tick(); });
      run_in_pool(resources_.threads, tasks.size(),
                  [&](std::size_t i, const IdleThreads& idle_threads) {
                    attend(tasks[i], catalog, idle_threads, resources_.threads > 1);
                  });
      guard([&] { recorder_.publish(); });
      if (!crowded_out_.empty()) attend_alone();
      guard([&] { recorder_.publish(); });
    }
    if (write_failure_) std::rethrow_exception(write_failure_);
    return {0, finished_, failed_, total_ - finished_ - failed_};
  }

 private:
  /// Runs `write`. If it fails, the run ends, since further work could not be saved either.
  template <class Write>
  void guard(const Write& write) {
    try {
      write();
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex_);
      if (!write_failure_) write_failure_ = std::current_exception();
      stopping_ = true;
    }
  }

  [[nodiscard]] const std::string& code_of(const Job& job) const {
    return config_.rules[job.members.front().row].rule.code();
  }

  void poll() {
    if (limit_met_by([&] { resources_.budget().check(); })) stopping_ = true;
  }

  void tick() {
    poll();
    guard([&] { recorder_.publish(Clock::now()); });
    SweepProgress progress;
    Activity activity;
    {
      const std::lock_guard lock(mutex_);
      double cost = finished_cost_;
      for (const Task* task : running_) {
        const Advance now{task->heap, task->job->search_to > 0 ? task->searched.load() : 0};
        activity[task->job->key().without_stages()] = now;
        const Heap shift = task->job->members.front().shift;
        progress.example = fmt::format("{:.20} {} at {}", code_of(*task->job),
                                       to_string(task->job->play), now.reached + shift);
        if (now.searched > now.reached)
          progress.example += fmt::format(", searched to {}", now.searched + shift);
        cost += task->cost * task->fraction();
      }
      progress.finished = finished_ + failed_;
      progress.total = total_;
      progress.fraction = total_cost_ > 0 ? cost / total_cost_ : 0;
    }
    heartbeat_.beat(activity);
    options_.show(progress);
  }

  /// A job that lost its memory to others gets all of it now, so that how far it goes does not
  /// depend on what ran beside it.
  void attend_alone() {
    std::set<RecordKey> keys;
    for (const Task* task : crowded_out_) keys.insert(task->job->key().without_stages());
    const Catalog saved(folder_, in_any_stage(keys));
    run_in_pool(resources_.threads, 1, [&](std::size_t, const IdleThreads& idle_threads) {
      for (Task* task : crowded_out_) attend(*task, saved, idle_threads, false);
    });
  }

  void attend(Task& task, const Catalog& catalog, const IdleThreads& idle_threads, bool may_wait) {
    if (stopping_) return;
    {
      const std::lock_guard lock(mutex_);
      running_.insert(&task);
    }
    MemoryPool pool(task.job->settings->limits.memory_per_rule, &pool_);
    Progress progress = Progress::kFailed;
    try {
      progress = work(task, catalog, idle_threads, pool, may_wait);
    } catch (const Halt&) {
      progress = Progress::kInterrupted;
    } catch (const std::bad_alloc&) {
      if (may_wait && pool.crowded_out()) {
        progress = Progress::kWaiting;
      } else {
        record_failure(task, catalog, "its saved state does not fit in the memory allowed");
      }
    } catch (const std::exception& error) {
      record_failure(task, catalog, error.what());
    }
    const std::lock_guard lock(mutex_);
    running_.erase(&task);
    if (progress == Progress::kWaiting) crowded_out_.push_back(&task);
    if (progress == Progress::kWaiting || progress == Progress::kInterrupted) return;
    ++(progress == Progress::kFailed ? failed_ : finished_);
    finished_cost_ += task.cost;
  }

  Progress work(Task& task, const Catalog& catalog, const IdleThreads& idle_threads,
                MemoryPool& pool, bool may_wait) {
    const Budget budget{.interrupt = &stopping_,
                        .progress = &task.heap,
                        .idle_threads = idle_threads,
                        .search_progress = &task.searched};
    JobRun run(config_, *task.job, catalog, resources_.memory, pool, budget);
    const Recorder::Save save = [&](StateWriter& out) { run.save(out, idle_threads); };
    take_stretches(*task.job, folder_, options_.leaves_stretches, run.solver());
    task.heap = run.reached();
    for (Path own_part = run.own_part();;) {
      const Stop stop = task.migrates ? run.migrate(budget) : run.work(budget, may_wait);
      const bool goes_on = stop == Stop::kCheckpoint && !run.waits() && !task.migrates;
      const bool alone =
          goes_on || stop == Stop::kInterrupt || !own_part.empty() || run.reached() >= kLargeState;
      guard([&] {
        if (!alone && task.job->play == Play::kNormal)
          return recorder_.add_from_memory(run.record(), save);
        if (!alone) return recorder_.add(run.record(), save);
        own_part = recorder_.publish_alone(run.record(), save, own_part);
      });
      if (goes_on) continue;
      if (alone && !stopping_ && stop != Stop::kInterrupt) remove_stretches(*task.job, folder_);
      if (!run.shortfall().empty())
        options_.notify(name_of(*task.job, config_) + ": " + run.shortfall());
      return stop == Stop::kInterrupt ? Progress::kInterrupted
             : run.waits()            ? Progress::kWaiting
                                      : Progress::kFinished;
    }
  }

  void record_failure(const Task& task, const Catalog& catalog, const std::string& message) {
    const Job& job = *task.job;
    const Catalog::Entry* saved = current_record(job, catalog);
    Record record{job.key(), Stop::kError};
    record.reached = std::max<Heap>(task.heap, saved != nullptr ? saved->record.reached : 0);
    record.message = message;
    options_.notify(
        fmt::format("{} failed in {} play: {}", quote(code_of(job)), to_string(job.play), message));
    guard([&] { recorder_.add(record, [](StateWriter&) {}); });
  }

  const Config& config_;
  const Folder& folder_;
  const Resources& resources_;
  const RunOptions& options_;
  MemoryPool pool_;
  Recorder recorder_;
  Heartbeat heartbeat_;
  std::atomic<bool> stopping_ = false;
  std::size_t total_ = 0;
  double total_cost_ = 0;

  std::mutex mutex_;  // Guards the rest.
  std::set<const Task*> running_;
  std::vector<Task*> crowded_out_;
  std::size_t finished_ = 0;
  std::size_t failed_ = 0;
  double finished_cost_ = 0;
  std::exception_ptr write_failure_;
};

/// The catalog of the records that `wanted` accepts, after any damaged parts are set aside.
Catalog sound_catalog(const Folder& folder, const Catalog::Filter& wanted, const Budget& budget,
                      const Notify& notify) {
  Catalog catalog(folder, wanted, budget);
  if (catalog.damage().empty()) return catalog;
  for (const std::string& line : catalog.damage()) notify(line + "; computing again what is lost");
  catalog.set_damage_aside();
  return Catalog(folder, wanted, budget);
}

}  // namespace

void require_memory(const Config& config, const Resources& resources) {
  const std::int64_t margin = std::int64_t{24 + resources.threads} << 20;
  if (resources.memory >= margin + std::ssize(config.rules) * kTableBytesPerRule) return;
  throw too_little_memory(config, resources);
}

RunOutcome run_shard(const Config& config, std::span<const Job> jobs, const Folder& folder,
                     const Resources& resources, const RunOptions& options) try {
  if (jobs.empty()) return {};
  const Budget budget = resources.budget();
  // Shards must all try every job, to agree on the division. A lone run need not try finished ones.
  std::optional<Catalog> catalog;
  if (options.shard.count == 1) catalog = sound_catalog(folder, {}, budget, options.notify);
  const auto finished = [&](const Job& job) {
    return catalog && is_finished(job_state(job, *catalog, resources.memory));
  };
  const std::vector<double> costs =
      catalog ? guess_costs(jobs, resources, finished)
              : estimate_costs(jobs, resources, folder.costs() / std::to_string(jobs[0].stage()));
  const std::vector<std::size_t> own = jobs_of_shard(jobs, costs, options.shard);
  if (!catalog) {
    std::set<RecordKey> keys;
    for (const std::size_t i : own) keys.insert(jobs[i].key().without_stages());
    catalog = sound_catalog(folder, in_any_stage(keys), budget, options.notify);
  }

  std::deque<Task> tasks;
  for (const std::size_t i : own) {
    if (!finished(jobs[i])) tasks.emplace_back(jobs[i], costs[i], false);
  }
  if (engines_share(config, resources) < kLeastForEngines)
    throw too_little_memory(config, resources);
  RunOutcome outcome =
      Runner(config, folder, resources, options, options.shard.label()).run(tasks, *catalog);
  outcome.skipped = own.size() - tasks.size();
  return outcome;
} catch (const Halt&) {
  return {.left = jobs.size()};
}

bool migrate_records(const Config& config, std::span<const Job> jobs, const Folder& folder,
                     const Catalog& catalog, const Resources& resources, const Notify& notify) {
  std::deque<Task> tasks;
  for (const Job& job : jobs) {
    const Catalog::Entry* best = catalog.best(job.key());
    if (best != nullptr && !best->record.has_results()) tasks.emplace_back(job, 0, true);
  }
  if (tasks.empty()) return false;
  const RunOptions options{.notify = notify};
  Runner(config, folder, resources, options, "migrated").run(tasks, catalog);
  return true;
}

}  // namespace nimsweep
