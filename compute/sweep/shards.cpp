#include "compute/sweep/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <numeric>
#include <queue>

#include "compute/base/text.hpp"
#include "compute/misere/layers/layer_engine.hpp"
#include "compute/misere/quotient/quotient_engine.hpp"
#include "compute/normal/normal_engine.hpp"
#include "compute/wide/wide_engine.hpp"
#include "nimsweep/version.hpp"

namespace nimsweep {
namespace {

/// With more jobs than this, trials would take too long, and chance evens out the shards anyway.
constexpr std::size_t kMaxTrials = 4096;

// What the engines' units of work take, roughly (docs/config.md).
constexpr double kSecondsPerJob = 1e-4;
constexpr double kSecondsPerSplit = 1e-10;
constexpr double kSecondsPerLookUp = 1e-9;
constexpr double kSecondsPerNode = 2e-5;

double normal_work(const Job& job) {
  constexpr Heap kTrialHeaps = 2048;
  if (needs_wide_engine(job.rule)) return estimate_wide_work(job.rule, job.max_heap);
  NormalEngine trial(job.rule);
  constexpr std::int64_t kTrialWork = 5'000'000;
  trial.advance({std::min(job.max_heap, kTrialHeaps), kTrialWork});
  const Heap tried = trial.reached();
  if (trial.proof() || tried == job.max_heap) return static_cast<double>(trial.work());
  const auto heaps = static_cast<double>(job.max_heap);
  const auto sparseness = trial.statistics({job.rule}, tried).sparseness;
  if (!sparseness) return 256 * heaps;
  // A heap costs 256 units, and one for each splitting digit and rare heap; or, if that is less,
  // for each digit and split, of which the heaps up to n have n / 4 on average. The trial finds
  // that a share s of the first heaps is rare. The higher s is, the longer rare heaps tend to go on
  // coming, so their final number is taken as 1 + 400 s^3 times as many: the same for a very sparse
  // game, and 50 times if half are rare. That factor is a guess, which affects only how even the
  // shards are.
  const double share = static_cast<double>(sparseness->rare_heaps) / static_cast<double>(tried + 1);
  const double taps = kTrialHeaps * share * (1 + 400 * share * share * share);
  const auto digits = static_cast<double>(job.rule.takes(kLeaveTwo).size());
  // A heap that is only searched costs 16 units in place of the 256.
  const auto searched = static_cast<double>(std::max<Heap>(job.search_to - job.max_heap, 0));
  return heaps * (256 + digits * std::min(taps, heaps / 4)) + searched * (16 + digits * taps);
}

double layer_work(const Job& job) {
  if (!job.rule.splits()) return 0;
  constexpr Heap kTrialHeaps = 24;
  LayerEngine trial(job.rule);
  trial.advance({std::min(job.max_heap, kTrialHeaps / 2), job.max_work});
  const auto half_way = static_cast<double>(std::max<std::int64_t>(trial.work(), 1));
  trial.advance({std::min(job.max_heap, kTrialHeaps), job.max_work});
  auto work = static_cast<double>(trial.work());
  // Suppose that each further doubling of the heap costs the same factor.
  const double factor = work / half_way;
  for (Heap heap = kTrialHeaps; heap < std::min(job.max_heap, kMaxLayerHeap); heap *= 2) {
    const double part =
        std::min(1.0, static_cast<double>(job.max_heap - heap) / static_cast<double>(heap));
    work *= 1 + (factor - 1) * part * part;
  }
  return work;
}

double misere_seconds(const Job& job) {
  constexpr std::int64_t kTrialWork = 2'000'000;
  QuotientEngine trial(job.rule);
  trial.advance({.max_work = std::min(job.solving_work, kTrialWork)});
  if (trial.proof()) return static_cast<double>(trial.work()) * kSecondsPerLookUp;
  return static_cast<double>(job.solving_work) * kSecondsPerLookUp +
         std::min(layer_work(job), static_cast<double>(job.max_work)) * kSecondsPerNode;
}

double normal_seconds(const Job& job) {
  return std::min(normal_work(job), static_cast<double>(job.max_work)) * kSecondsPerSplit;
}

double cost_by_trial(const Job& job) {
  const Limits& limits = job.settings->limits;
  const double seconds =
      kSecondsPerJob + (job.play == Play::kNormal ? normal_seconds(job) : misere_seconds(job));
  return limits.time_per_rule ? std::min(seconds, limits.time_per_rule->count()) : seconds;
}

/// Only ranks the kinds of job, so that each shard gets as many of each kind.
double cost_by_kind(const Job& job) {
  const auto digits = static_cast<double>(job.rule.takes(kLeaveTwo).size());
  return kSecondsPerJob * (1 + digits * (job.play == Play::kNormal ? 10 : 11));
}

/// What the costs of these jobs depend on.
std::string mark_of(std::span<const Job> jobs) {
  std::string text = fmt::format("{} {}", version(), commit());
  for (const Job& job : jobs) {
    text +=
        fmt::format(" {} {} {} {} {} {} {}", job.rule.code(), to_string(job.play), job.max_heap,
                    job.max_work, job.solving_work, job.request, limit_for(Stop::kTime, job, 0));
  }
  return fmt::format("{:08x}", checksum(std::as_bytes(std::span(text))));
}

/// Tries each job whose cost is still 0. Throws Halt.
void try_jobs(std::span<const Job> jobs, std::span<double> costs, int threads,
              const Budget& budget) {
  run_in_pool(threads, jobs.size(), [&](std::size_t i, const IdleThreads&) {
    if (costs[i] > 0) return;
    budget.check();
    costs[i] = jobs.size() <= kMaxTrials ? cost_by_trial(jobs[i]) : cost_by_kind(jobs[i]);
  });
}

/// The file is a line with the mark, the bits of each cost, and a checksum. Unless all is right,
/// every cost is 0.
std::vector<double> load_costs(const Path& path, const std::string& mark, std::size_t count) {
  std::vector<double> costs(count);
  std::ifstream in(path);
  std::string stored_mark;
  std::uint64_t number = 0;
  in >> stored_mark;
  for (double& cost : costs) cost = std::bit_cast<double>(in >> number ? number : 0);
  in >> number;
  if (stored_mark != mark || number != checksum(std::as_bytes(std::span(costs))))
    std::ranges::fill(costs, 0);
  return costs;
}

void save_costs(const Path& path, std::string mark, std::span<const double> costs) {
  for (const double cost : costs) mark += fmt::format(" {}", std::bit_cast<std::uint64_t>(cost));
  prepare_folder(path.parent_path());
  publish_text(path, fmt::format("{} {}\n", mark, checksum(std::as_bytes(costs))));
}

}  // namespace

std::string Shard::label() const { return fmt::format("shard-{}-of-{}", index, count); }

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw InputError(quote(text) + " is not I/N, like 0/4");
  const Shard shard{parse_count(text.substr(0, slash)),
                    parse_count(text.substr(slash + 1), 1, kMaxShards)};
  if (shard.index >= shard.count) {
    throw InputError(fmt::format("{}: shards count from 0, so the last is {}/{}", quote(text),
                                 shard.count - 1, shard.count));
  }
  return shard;
}

std::optional<Shard> shard_of_part(const Path& path) {
  const std::string name = path.filename();
  const auto words = split(name, "-");
  if (words.size() < 4 || words[0] != "shard") return std::nullopt;
  try {
    return parse_shard(fmt::format("{}/{}", words[1], words[3]));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<double> estimate_costs(std::span<const Job> jobs, const Resources& resources,
                                   const Path& notes) {
  const bool noted = !notes.empty() && jobs.size() <= kMaxTrials;
  const std::string mark = noted ? mark_of(jobs) : "";
  const std::vector<double> known =
      noted ? load_costs(notes, mark, jobs.size()) : std::vector<double>(jobs.size());
  std::vector<double> costs = known;
  const std::optional<Stop> cut =
      limit_met_by([&] { try_jobs(jobs, costs, resources.threads, resources.budget()); });
  if (noted && costs != known) save_costs(notes, mark, costs);
  if (cut) throw Halt(*cut);
  return costs;
}

std::vector<double> guess_costs(std::span<const Job> jobs, const Resources& resources,
                                const std::function<bool(const Job&)>& skip) {
  std::vector<double> costs;
  for (const Job& job : jobs) costs.push_back(skip(job) ? cost_by_kind(job) : 0);
  Budget budget = resources.budget();
  if (resources.time) budget.deadline = std::min(budget.deadline, after(*resources.time / 10));
  limit_met_by([&] { try_jobs(jobs, costs, resources.threads, budget); });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (costs[i] == 0) costs[i] = cost_by_kind(jobs[i]);
  }
  return costs;
}

std::vector<std::size_t> jobs_of_shard(std::span<const Job> jobs, std::span<const double> costs,
                                       const Shard& shard) {
  // Jobs of equal cost are scrambled, or else one shard might get all the codes that end in 7.
  std::vector<std::uint32_t> scramble;
  for (const Job& job : jobs)
    scramble.push_back(checksum(std::as_bytes(std::span(job.rule.code()))));
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::tuple(-costs[i], scramble[i], i); });

  using Load = std::pair<double, std::int64_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (std::int64_t index = 0; index < shard.count; ++index) loads.emplace(0, index);
  std::vector<std::size_t> own;
  for (const std::size_t i : order) {
    const auto [load, index] = loads.top();
    loads.pop();
    loads.emplace(load + costs[i], index);
    if (index == shard.index) own.push_back(i);
  }
  // Idle threads cannot join the search for a quotient, so the jobs of misère play start first.
  std::stable_partition(own.begin(), own.end(),
                        [&](std::size_t i) { return jobs[i].play == Play::kMisere; });
  return own;
}

}  // namespace nimsweep
