#include "analysis/verify/recomputed_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <numeric>
#include <random>

#include "analysis/verify/plain_sparse.hpp"
#include "compute/rules/shape.hpp"

namespace nimsweep {
namespace {

/// Without --all, each of VerifyOptions::samples pays for this many splits.
constexpr double kSplitsPerSample = 2e7;
constexpr Heap kHeapsPerBudgetCheck = 4096;

/// The series `normal/replay`.
struct ReplayClaim {
  Value mask;
  std::array<bool, 2> flipped;
  /// No heap above `depth` is rare, and none from `from` on needs a deeper split.
  Heap from;
  Heap depth;
};

/// A file without that series claims nothing of the kind, and so its prefix is everything.
ReplayClaim read_replay(const PlayCells& cells, Heap count) {
  const auto stored = cells.file.series(cells.row, series::kReplay);
  if (!stored) {
    const Table& statistics = cells.file.statistics();
    const std::string& flip = statistics.text("flip", cells.row);
    const auto mask = std::strtoul(statistics.text("mask", cells.row).c_str(), nullptr, 16);
    return {static_cast<Value>(mask), {flip == "even", flip == "odd"}, count, 1};
  }
  const std::vector<std::int64_t> numbers = stored->read_all();
  if (numbers.size() != 4 || numbers[3] < 1) throw Error("its series normal/replay is malformed");
  return {static_cast<Value>(numbers[0]),
          {numbers[1] == 2, numbers[1] == 1},
          std::clamp<Heap>(numbers[2], 0, count),
          std::min({numbers[3], count, kHeapLimit / 4})};
}

class Recomputation {
 public:
  Recomputation(const PlayCells& cells, const Rule& rule, std::span<const Value> stored,
                const VerifyOptions& options, Coverage& coverage)
      : cells_(cells),
        rule_(rule),
        stored_(stored),
        options_(options),
        coverage_(coverage),
        claim_(cells.findings()),
        count_(claim_.reached + 1),
        replay_(read_replay(cells, count_)),
        window_(replay_.depth + rule.max_take()),
        prefix_end_(std::min(count_, std::max(replay_.from, replay_.depth + 1 + window_))),
        method_(rule, replay_.mask, replay_.flipped, *options.pool) {}

  Fault run(const IdleThreads& idle_threads) {
    if (!options_.all && cost_of(prefix_end_) > allowance()) return std::nullopt;
    if (Fault fault = check_prefix()) return fault;
    if (prefix_end_ < count_) {
      read_snapshots();
      if (Fault fault = check_stretches(idle_threads)) return fault;
    } else {
      if (Fault fault = check_statistics(method_.prefix(), cells_.file, cells_.row)) return fault;
      coverage_.statistics_checked = 1;
    }
    return claim_.period ? check_period(*claim_.period) : std::nullopt;
  }

 private:
  /// The values before heap `end`.
  struct Snapshot {
    Heap end;
    std::vector<Value> values;
  };

  struct StretchResult {
    bool passed = false;
    Fault fault;
    std::optional<Stop> cut;
    std::vector<std::int64_t> histogram;
  };

  [[nodiscard]] double allowance() const {
    return kSplitsPerSample * static_cast<double>(options_.samples);
  }

  /// A rough count of the splits that so many heaps take.
  [[nodiscard]] double cost_of(Heap heaps) const {
    const auto figure = [&](std::string_view name) {
      return static_cast<double>(cells_.file.statistics().number(name, cells_.row).value_or(0));
    };
    const auto digits = static_cast<double>(rule_.digits().size());
    return static_cast<double>(heaps) *
           (10 * figure("max_value") + digits * (1 + figure("rare_heaps")));
  }

  [[nodiscard]] Fault compare_with_stored(Heap heap, Value value) const {
    if (heap >= std::ssize(stored_) || stored_[heap] == value) return std::nullopt;
    return fmt::format("heap {} has the value {}, but its options give {}", heap, stored_[heap],
                       value);
  }

  Fault check_prefix() {
    const auto cut = limit_met_by([&] { method_.compute_prefix(prefix_end_, options_.budget); });
    const std::span<const Value> prefix = method_.prefix();
    for (Heap heap = 0; heap < std::ssize(prefix); ++heap) {
      if (Fault fault = compare_with_stored(heap, prefix[heap])) return fault;
    }
    coverage_.values_recomputed = std::ssize(prefix);
    if (cut) throw Halt(*cut);
    if (prefix_end_ == count_ || method_.last_rare() <= replay_.depth) return std::nullopt;
    return fmt::format("heap {} is rare, beyond its depth of {}", method_.last_rare(),
                       replay_.depth);
  }

  /// The prefix counts as the first.
  void read_snapshots() {
    const auto latest = method_.prefix().last(window_);
    snapshots_.push_back({prefix_end_, {latest.begin(), latest.end()}});
    const auto ends = cells_.file.series(cells_.row, series::kSnapshotEnds);
    const auto values = cells_.file.series(cells_.row, series::kSnapshots);
    if (!ends || ends->size() == 0) return;
    const Heap length = values ? values->size() / ends->size() : 0;
    if (length < std::max<Heap>(method_.order(), 1)) throw Error("its snapshots are too short");
    Heap index = 0;
    for (const Heap end : ends->read_all()) {
      Snapshot snapshot{end, std::vector<Value>(length)};
      values->read(length * index++, std::span(snapshot.values));
      if (end <= prefix_end_ + length) continue;
      if (end <= snapshots_.back().end || end > count_ ||
          std::ranges::max(snapshot.values) > 0xFFFF)
        throw Error(fmt::format("its snapshot before heap {} is out of range", end));
      snapshots_.push_back(std::move(snapshot));
    }
  }

  /// Where stretch i begins. After a snapshot, a window of values must first be replayed.
  [[nodiscard]] Heap start_of(std::size_t i) const {
    if (i == snapshots_.size()) return count_;
    return i == 0 ? prefix_end_ : std::min(count_, snapshots_[i].end + window_);
  }

  Fault check_stretch(std::size_t i, std::vector<std::int64_t>& histogram) const {
    const Snapshot& start = snapshots_[i];
    const Snapshot* next = i + 1 < snapshots_.size() ? &snapshots_[i + 1] : nullptr;
    PlainSparse::Walk walk(method_, start.values, start.end,
                           std::max(window_, std::ssize(snapshots_.back().values)));
    const Heap first = start_of(i);
    for (Heap heap = start.end, end = start_of(i + 1); heap < end; ++heap) {
      if (heap % kHeapsPerBudgetCheck == 0) options_.budget.check();
      const Value value = walk.step(heap < first ? 0 : replay_.depth);
      if (method_.is_rare(value, heap)) {
        return fmt::format("heap {} has no option of value {} within its depth of {}", heap, value,
                           replay_.depth);
      }
      if (next != nullptr && heap + 1 == next->end &&
          !std::ranges::equal(walk.last(std::ssize(next->values)), next->values)) {
        return fmt::format(
            "its snapshot before heap {} does not follow from the values before heap {}", next->end,
            start.end);
      }
      if (heap < first) continue;
      if (Fault fault = compare_with_stored(heap, value)) return fault;
      if (value >= histogram.size()) histogram.resize(std::size_t{value} + 1);
      ++histogram[value];
    }
    return std::nullopt;
  }

  /// All, or as many at random as the allowance pays for, and at least one.
  [[nodiscard]] std::vector<std::size_t> choose_stretches() const {
    std::vector<std::size_t> chosen(snapshots_.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    if (options_.all) return chosen;
    std::ranges::shuffle(chosen, std::mt19937_64(options_.seed + cells_.row));
    std::size_t count = 0;
    for (double spent = cost_of(prefix_end_); count < chosen.size(); ++count) {
      spent += cost_of(start_of(chosen[count] + 1) - start_of(chosen[count]));
      if (count > 0 && spent > allowance()) break;
    }
    chosen.resize(count);
    return chosen;
  }

  Fault check_stretches(const IdleThreads& idle_threads) {
    const std::vector<std::size_t> chosen = choose_stretches();
    options_.stretches_chosen(chosen.size());
    std::vector<StretchResult> results(snapshots_.size());
    std::atomic<bool> failed = false;
    idle_threads.for_each(chosen.size(), [&](std::size_t i) {
      if (failed) return;
      StretchResult& result = results[chosen[i]];
      result.cut = limit_met_by([&] { result.fault = check_stretch(chosen[i], result.histogram); });
      result.passed = !result.cut && !result.fault;
      if (!result.passed) failed = true;
      options_.stretch_done();
    });
    coverage_.stretches_checked = std::ranges::count(results, true, &StretchResult::passed);
    coverage_.stretches_unchecked = std::ssize(results) - coverage_.stretches_checked;
    const auto gap = std::ranges::find(results, false, &StretchResult::passed);
    coverage_.values_recomputed = start_of(gap - results.begin());
    for (const StretchResult& result : results) {
      if (result.fault) return result.fault;
    }
    for (const StretchResult& result : results) {
      if (result.cut) throw Halt(*result.cut);
    }
    return gap == results.end() ? check_histogram(results) : std::nullopt;
  }

  Fault check_histogram(std::span<const StretchResult> results) {
    std::vector<std::int64_t> histogram;
    const auto add = [&](std::size_t value, std::int64_t count) {
      histogram.resize(std::max(histogram.size(), value + 1));
      histogram[value] += count;
    };
    for (const Value value : method_.prefix()) add(value, 1);
    for (const StretchResult& result : results) {
      for (std::size_t value = 0; value < result.histogram.size(); ++value)
        add(value, result.histogram[value]);
    }
    const Table& statistics = cells_.file.statistics();
    if (histogram != cells_.file.series(cells_.row, series::kHistogram).value().read_all() ||
        statistics.number("max_value", cells_.row) != std::ssize(histogram) - 1 ||
        statistics.number("zeros", cells_.row) != histogram.front())
      return "the histogram does not match the values";
    coverage_.histograms_recomputed = 1;
    return std::nullopt;
  }

  /// The values of the heaps from `first` to `end` - 1, from the prefix or the snapshot before.
  [[nodiscard]] std::vector<Value> replay(Heap first, Heap end) const {
    std::vector<Value> values;
    for (; first < std::min(end, prefix_end_); ++first) values.push_back(method_.prefix()[first]);
    if (first >= end) return values;
    const Snapshot& start = *(std::ranges::upper_bound(snapshots_, first, {}, &Snapshot::end) - 1);
    for (PlainSparse::Walk walk(method_, start.values, start.end, 0); walk.heap() < end;) {
      if (walk.heap() % kHeapsPerBudgetCheck == 0) options_.budget.check();
      const Value value = walk.step(0);
      if (walk.heap() > first) values.push_back(value);
    }
    return values;
  }

  /// Beyond the prefix, each value follows from the window before it. So what repeats up to one
  /// window past the prefix and the preperiod repeats on all heaps of the run.
  [[nodiscard]] Fault check_repetition_by_replay(Heap preperiod, Heap period) const {
    const Heap first = std::max<Heap>(preperiod - 1, 0);
    const Heap end = std::max(preperiod, prefix_end_) + window_;
    const std::vector<Value> here = replay(first, std::min(end, count_));
    const auto differences = [&](Heap shift) {
      const std::vector<Value> later = replay(first + shift, std::min(end + shift, count_));
      std::vector<Heap> heaps;
      for (Heap i = 0; i < std::ssize(later) && heaps.size() < 2; ++i) {
        if (here[i] != later[i]) heaps.push_back(first + i);
      }
      return heaps;
    };
    const std::vector<Heap> breaks = differences(period);
    if (const auto found = std::ranges::lower_bound(breaks, preperiod); found != breaks.end())
      return fmt::format("the period {} fails between heaps {} and {}", period, *found,
                         *found + period);
    if (preperiod > 0 && breaks.empty())
      return fmt::format("the preperiod {} is not the least", preperiod);
    for (const Heap prime : prime_factors(period)) {
      if (const auto heaps = differences(period / prime); heaps.empty() || heaps.back() < preperiod)
        return fmt::format("the period {} is not the least: {} is one too", period, period / prime);
    }
    return std::nullopt;
  }

  Fault check_period(const Period& claimed) {
    const auto [preperiod, period] = claimed;
    if (preperiod < 0 || period < 1 || period >= count_ - preperiod)
      return "the data are too short to show the period at all";
    if (cells_.number("repeats") != (count_ - preperiod) / period)
      return "the number of repeats is wrong";
    if (Fault fault = prefix_end_ == count_ ? check_repetition(method_.prefix(), preperiod, period)
                                            : check_repetition_by_replay(preperiod, period))
      return fault;
    if (!claim_.proved) {
      coverage_.observed_periods = coverage_.values_recomputed == count_ ? 1 : 0;
      return std::nullopt;
    }
    // The short proof: a whole period of heaps after the prefix, each with a window that repeats.
    const bool is_short =
        std::max({preperiod, replay_.depth + 1, replay_.from}) + window_ <= count_ - period;
    if (Fault fault = is_short ? std::nullopt : check_proof(rule_, count_, preperiod, period))
      return fault;
    ++(coverage_.values_recomputed == count_ ? coverage_.proofs_complete
                                             : coverage_.proofs_on_sample);
    return std::nullopt;
  }

  const PlayCells& cells_;
  const Rule& rule_;
  std::span<const Value> stored_;
  const VerifyOptions& options_;
  Coverage& coverage_;
  Findings claim_;
  Heap count_;
  ReplayClaim replay_;
  /// How far back the shallow splits of a heap read.
  Heap window_;
  Heap prefix_end_;
  PlainSparse method_;
  std::vector<Snapshot> snapshots_;
};

}  // namespace

bool needs_recomputing(const PlayCells& cells, const Rule& rule, Heap stored) {
  if (cells.play != Play::kNormal || !shape_of(rule).fits(kTwoParts)) return false;
  const Findings claim = cells.findings();
  if (stored <= claim.reached) return true;
  return claim.proved && claim.period && cells.file.series(cells.row, series::kReplay) &&
         check_proof(rule, stored, claim.period->preperiod, claim.period->period);
}

Fault check_by_recomputing(const PlayCells& cells, const Rule& rule, std::span<const Value> stored,
                           const VerifyOptions& options, const IdleThreads& idle_threads,
                           Coverage& coverage) {
  return Recomputation(cells, rule, stored, options, coverage).run(idle_threads);
}

}  // namespace nimsweep
