// This file is the verifier's own reader: it takes the summary's words and numbers as they stand,
// and not through the schema, so that a fault in that cannot hide itself.
#include "analysis/verify/verify.hpp"

#include <fmt/format.h>

#include <mutex>
#include <numeric>
#include <random>
#include <set>
#include <utility>

#include "analysis/verify/checkers.hpp"
#include "analysis/verify/plain_sets.hpp"
#include "analysis/verify/position_claims.hpp"
#include "analysis/verify/recomputed_claims.hpp"
#include "analysis/verify/saltus_claims.hpp"
#include "analysis/verify/survey_claims.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

/// `count` different heaps from `first` to `end` - 1, by Floyd's method.
std::set<Heap> sample(Heap first, Heap end, Heap count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::set<Heap> heaps;
  for (Heap top = end - count; top < end; ++top) {
    if (!heaps.insert(std::uniform_int_distribution<Heap>(first, top)(random)).second)
      heaps.insert(top);
  }
  return heaps;
}

/// The checks of one rule in one kind of play. One that meets a limit is left out, and the others
/// still run.
class Inspection {
 public:
  Inspection(const PlayCells& cells, const RowsByCode& rows, const VerifyOptions& options)
      : cells_(cells),
        rows_(rows),
        file_(cells.file),
        row_(cells.row),
        play_(cells.play),
        options_(options),
        rule_(parse_rule(file_.code(row_))),
        claim_(cells.findings()),
        buffer_(*options.pool) {}

  Inspected run(const IdleThreads& idle_threads) {
    stored_ = claim_.reached + 1;
    const Fault fault = within_limits([&] { return check_all(idle_threads); });
    const bool normal = play_ == Play::kNormal;
    (normal ? coverage_.values_unchecked : coverage_.outcomes_unchecked) =
        stored_ - coverage_.values_in_order - coverage_.values_sampled - coverage_.outcomes_checked;
    if (coverage_.values_recomputed >= stored_) coverage_.values_unchecked = 0;
    if ((claim_.proved || claim_.arithmetic_proved) && !fault &&
        coverage_.proofs_complete + coverage_.proofs_on_sample == 0)
      coverage_.proofs_unchecked = 1;
    const bool no_p_heap =
        !normal && claim_.period && claim_.period->period == 1 && whole() && values_.back() == 0;
    return {coverage_, fault, cut_, no_p_heap};
  }

 private:
  /// What cannot even be read as it is described is a fault too.
  template <class Check>
  Fault within_limits(const Check& check) {
    Fault fault;
    try {
      if (const auto stop = limit_met_by([&] { fault = check(); })) cut_ = stop;
    } catch (const Error& error) {
      fault = error.what();
    }
    return fault;
  }

  [[nodiscard]] Heap size() const { return std::ssize(values_); }
  [[nodiscard]] bool whole() const { return size() > 0 && size() == claim_.reached + 1; }

  [[nodiscard]] std::vector<std::string> lines(Series name) const {
    const auto stored = file_.series(row_, name);
    return stored ? stored->read_lines() : std::vector<std::string>();
  }

  Fault check_all(const IdleThreads& idle_threads) {
    options_.budget.check();
    if (Fault fault = check_cells(cells_, rule_)) return fault;
    if (options_.requested) {
      if (Fault fault = check_completeness(cells_, rule_, *options_.requested)) return fault;
    }
    const auto terms = file_.series(row_, sequence_of(play_));
    stored_ = terms ? terms->size() : 0;
    if (stored_ == 0 && claim_.reached < 0) return std::nullopt;
    if (stored_ == 0 || stored_ > claim_.reached + 1 ||
        (play_ == Play::kMisere && stored_ <= claim_.reached))
      return fmt::format("{} heaps are stored, but it claims to reach {}", stored_, claim_.reached);
    coverage_.values_not_stored = claim_.reached + 1 - stored_;
    load(*terms);
    recomputes_ = needs_recomputing(cells_, rule_, stored_);

    std::vector<std::string> counts = lines(counts_of(play_));
    std::vector<std::string> symbols =
        play_ == Play::kMisere ? lines(series::kGenus) : std::vector<std::string>();
    coverage_.counts_unchecked = std::ssize(counts);
    coverage_.genus_unchecked = std::ssize(symbols);
    for (auto* list : {&counts, &symbols})
      list->resize(std::min(std::ssize(*list), options_.small_total() + 1));
    SmallPositions positions(rule_, terms_to_check(symbols), options_.budget, *options_.pool);

    MisereClaims claims{file_, row_, rule_, values_, options_, idle_threads, positions, coverage_};
    if (Fault fault = play_ == Play::kNormal ? check_values(idle_threads) : check_misere(claims))
      return fault;
    if (Fault fault = recomputes_ ? recompute(idle_threads) : check_period(claims)) return fault;
    if (Fault fault = check_counts(positions, play_, counts)) return fault;
    coverage_.counts_unchecked -= coverage_.counts_checked = std::ssize(counts);
    if (Fault fault = check_genus(positions, symbols)) return fault;
    coverage_.genus_unchecked -= coverage_.genus_checked = std::ssize(symbols);
    return whole() ? check_survey_cells(cells_, values_, rows_, options_.budget) : std::nullopt;
  }

  /// All the terms, or if they do not fit in memory, as many of the first as do.
  void load(const StoredSeries& terms) {
    Heap count = stored_;
    while (limit_met_by([&] { buffer_.grow(count); })) {
      if (count == 1) throw std::bad_alloc();
      cut_ = Stop::kMemory;
      count /= 2;
    }
    constexpr Heap kBatch = Heap{1} << 20;
    for (Heap first = 0; first < count; first += kBatch) {
      options_.budget.check();
      terms.read(first, std::span(&buffer_[first], std::min(kBatch, count - first)));
    }
    values_ = {buffer_.data(), buffer_.size()};
  }

  Fault recompute(const IdleThreads& idle_threads) {
    return within_limits([&] {
      return check_by_recomputing(cells_, rule_, values_, options_, idle_threads, coverage_);
    });
  }

  /// Each heap's sets are made of those before it, so there is no sample.
  Fault check_values_by_sets() {
    PlainSets sets(rule_, *options_.pool);
    Heap& heap = coverage_.values_in_order;
    for (; heap < size() && heap - options_.samples <= options_.prefix; ++heap) {
      options_.budget.check();
      if (const Value mex = sets.next_mex(values_); mex != values_[heap])
        return fmt::format("heap {} has the value {}, but its options give {}", heap, values_[heap],
                           mex);
    }
    return check_figures();
  }

  Fault check_values(const IdleThreads& idle_threads) {
    if (PlainSets::suits(rule_)) return check_values_by_sets();
    // Where all values are computed again, the plain mex would add only its quadratic time.
    const Heap prefix = recomputes_ && options_.all ? VerifyOptions().prefix : options_.prefix;
    const Heap samples = std::clamp<Heap>(size() - 1 - prefix, 0, options_.samples);
    const Heap in_order = prefix + samples >= size() - 1 ? size() : prefix + 1;
    const auto chosen =
        sample(in_order, size(), std::min(samples, size() - in_order), options_.seed + row_);
    const std::vector<Heap> sampled(chosen.begin(), chosen.end());
    const Heap total = in_order + std::ssize(sampled);

    // Each heap is checked against the stored values before it, so the order does not matter.
    constexpr Heap kRound = 4096;
    std::mutex mutex;
    std::pair<Heap, Fault> first_fault(kHeapLimit, std::nullopt);
    Heap first_skipped = in_order;
    for (Heap done = 0; done < total && !first_fault.second && (!cut_ || cut_ == Stop::kMemory);
         done += kRound) {
      idle_threads.for_each(std::min(kRound, total - done), [&](std::size_t i) {
        const Heap index = done + static_cast<Heap>(i);
        const Heap heap = index < in_order ? index : sampled[index - in_order];
        const std::optional<Stop> late = limit_met_by([&] { options_.budget.check(); });
        Fault fault = late ? std::nullopt : check_value(rule_, values_, heap);
        const std::lock_guard lock(mutex);
        if (late) {
          cut_ = late;
          first_skipped = std::min(first_skipped, heap);
          return;
        }
        ++(heap < in_order ? coverage_.values_in_order : coverage_.values_sampled);
        if (fault && heap < first_fault.first) first_fault = {heap, std::move(fault)};
      });
    }
    // Threads may have checked a few heaps beyond one that the time limit left out.
    coverage_.values_in_order = std::min(coverage_.values_in_order, first_skipped);
    return first_fault.second ? first_fault.second : check_figures();
  }

  Fault check_figures() {
    if (!whole()) return std::nullopt;
    options_.budget.check();
    Fault fault = check_statistics(values_, file_, row_);
    coverage_.statistics_checked = fault ? 0 : 1;
    return fault;
  }

  Fault check_misere(MisereClaims& claims) {
    const std::string& method = cells_.text("method");
    if (std::ranges::count(method_checkers(), method, &MethodChecker::method) == 0)
      return "no checker knows its method, " + quote(method);
    if (std::ranges::max(values_) > 1) return "an outcome is neither 0 nor 1";
    // Without splits a heap is quick to check, unless its moves grow with it.
    const Heap last = rule_.splits() ? options_.search : rule_.finite() ? size() : options_.prefix;
    const Heap wanted = std::min(size() - 1, last) + 1;
    Fault fault = within_limits([&] {
      return check_outcomes(rule_, values_.first(wanted), options_.budget, *options_.pool,
                            coverage_.outcomes_checked);
    });
    coverage_.searches_cut_short = !fault && coverage_.outcomes_checked < wanted ? 1 : 0;
    for (const MethodChecker& checker : method_checkers()) {
      if (!fault && checker.check_stored != nullptr)
        fault = within_limits([&] { return checker.check_stored(claims); });
    }
    return fault;
  }

  /// The outcomes have the period of the solution for ever. Another period that holds once round
  /// that one holds for ever too.
  Fault check_period_by_solution(const Period& claimed, const MisereClaims& claims) {
    if (!claims.has_solution)
      return "outcomes of single heaps cannot prove a period when heaps split";
    if (!claims.certified_period) return std::nullopt;
    const auto [preperiod, period] = *claims.certified_period;
    if (std::max(preperiod, claimed.preperiod) + period + claimed.period > size())
      return "too few outcomes are stored to show that their period follows from the quotient's";
    coverage_.proofs_complete = 1;
    return std::nullopt;
  }

  Fault check_saltus(const ArithmeticPeriod& claimed) {
    if (Fault fault = check_arithmetic_repetition(values_, claimed)) return fault;
    if (cells_.number("repeats") != (size() - claimed.preperiod) / claimed.period)
      return "the number of repeats is wrong";
    coverage_.observed_periods = claim_.arithmetic_proved ? 0 : 1;
    // The conditions take longer than the values, and say nothing without them.
    if (!claim_.arithmetic_proved || coverage_.values_in_order < size()) return std::nullopt;
    Fault fault = check_saltus_proof(rule_, values_, claimed, options_.budget);
    coverage_.proofs_complete = fault ? 0 : 1;
    return fault;
  }

  Fault check_period(const MisereClaims& claims) {
    if (claim_.arithmetic && whole()) return check_saltus(*claim_.arithmetic);
    if (!claim_.period || !whole()) return std::nullopt;
    const auto [preperiod, period] = *claim_.period;
    if (Fault fault = check_repetition(values_, preperiod, period)) return fault;
    if (cells_.number("repeats") != (size() - preperiod) / period)
      return "the number of repeats is wrong";
    if (!claim_.proved) {
      coverage_.observed_periods = 1;
      return std::nullopt;
    }
    if (play_ == Play::kMisere && rule_.splits())
      return check_period_by_solution(*claim_.period, claims);
    if (Fault fault = check_proof(rule_, size(), preperiod, period)) return fault;
    const Heap checked =
        coverage_.values_in_order + coverage_.values_sampled + coverage_.outcomes_checked;
    ++(checked == size() ? coverage_.proofs_complete : coverage_.proofs_on_sample);
    return std::nullopt;
  }

  PlayCells cells_;
  const RowsByCode& rows_;
  const ResultsReader& file_;
  std::size_t row_;
  Play play_;
  const VerifyOptions& options_;
  Rule rule_;
  Findings claim_;
  /// How many terms the file holds, and those that are in memory.
  Heap stored_ = 0;
  bool recomputes_ = false;
  Buffer<Value> buffer_;
  std::span<const Value> values_;
  Coverage coverage_;
  std::optional<Stop> cut_;
};

/// Each rule in each kind of play that the row or the config speaks of.
std::vector<PlayCells> claims_in(const ResultsReader& results, std::size_t row,
                                 const VerifyOptions& options) {
  std::vector<PlayCells> claims;
  for (const Play play : {Play::kNormal, Play::kMisere}) {
    const PlayCells cells{results, row, play};
    const bool is_blank = cells.text("stopped_by").empty() && cells.text("status").empty() &&
                          !cells.number("reached") && !cells.number("period");
    if (!is_blank || (options.requested && options.requested->stages[0].in(play)))
      claims.push_back(cells);
  }
  return claims;
}

bool has_rules(const ResultsReader& results, const std::vector<std::string>& codes) {
  if (results.rows() != codes.size() || results.statistics().rows() != codes.size()) return false;
  for (std::size_t row = 0; row < codes.size(); ++row) {
    if (results.code(row) != codes[row]) return false;
  }
  return true;
}

}  // namespace

Verification verify(const ResultsReader& results, const VerifyOptions& options) {
  Verification total;
  if (options.requested && !has_rules(results, options.requested->rules)) {
    total.faults.push_back(about(results.path(), "its rules are not those of its config"));
    return total;
  }
  std::vector<std::size_t> rows = options.rows;
  if (rows.empty()) {
    rows.resize(results.rows());
    std::iota(rows.begin(), rows.end(), 0);
  }
  const RowsByCode by_code = rows_by_code(results);
  std::mutex mutex;
  run_in_pool(options.threads, rows.size(), [&](std::size_t i, const IdleThreads& idle_threads) {
    for (const PlayCells& cells : claims_in(results, rows[i], options)) {
      const Inspected found = Inspection(cells, by_code, options).run(idle_threads);
      Verdict verdict = verdict_of(cells, found, options.small_total());
      const std::lock_guard lock(mutex);
      total.verdicts.push_back(std::move(verdict));
      total.coverage += found.coverage;
      if (found.cut && total.cut != Stop::kTime) total.cut = found.cut;
    }
    options.rule_done();
  });
  std::ranges::sort(total.verdicts, {},
                    [](const Verdict& verdict) { return std::pair(verdict.row, verdict.play); });

  const auto report = [&](const Verdict& verdict, std::string_view fault) {
    total.faults.push_back(
        about(results.path(), fmt::format("{} in {} play: {}", quote(results.code(verdict.row)),
                                          to_string(verdict.play), fault)));
  };
  for (const Verdict& verdict : total.verdicts) {
    if (!verdict.fault.empty()) report(verdict, verdict.fault);
  }
  const auto gap = std::ranges::find_if(total.verdicts, [&](const Verdict& verdict) {
    return PlayCells{results, verdict.row, verdict.play}.is_unfinished();
  });
  if (gap != total.verdicts.end()) report(*gap, "not finished when this file was merged");
  return total;
}

}  // namespace nimsweep
