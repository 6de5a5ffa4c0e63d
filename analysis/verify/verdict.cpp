#include "analysis/verify/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimsweep {
namespace {

/// Puts each thing that the row claims on one of the two lists.
class VerdictWriter {
 public:
  VerdictWriter(const PlayCells& cells, const Inspected& inspected, Verdict& verdict)
      : cells_(cells), inspected_(inspected), done_(inspected.coverage), verdict_(verdict) {}

  void values() {
    const Heap stored = verdict_.reached + 1 - done_.values_not_stored;
    const Heap checked = std::max(done_.values_in_order, done_.values_recomputed);
    range("the values of heaps", checked, stored,
          done_.values_sampled > 0 ? fmt::format(", but for a sample of {}", done_.values_sampled)
                                   : "");
    if (done_.stretches_checked > 0 && done_.stretches_unchecked > 0)
      add(true, fmt::format("{} of the {} stretches, each from the snapshot before it",
                            done_.stretches_checked,
                            done_.stretches_checked + done_.stretches_unchecked));
    if (std::max(stored, checked) <= verdict_.reached)
      add(false, fmt::format("the values of heaps {} to {}, which are not stored",
                             std::max(stored, checked), verdict_.reached));
    if (!verdict_.claims_proof && cells_.file.summary().find("normal_searched") != nullptr &&
        cells_.number("searched") > verdict_.reached)
      add(false,
          fmt::format("the search to heap {}, which claims no values", *cells_.number("searched")));
  }

  void outcomes() {
    range("the outcomes of heaps", done_.outcomes_checked, verdict_.reached + 1,
          done_.outcomes_as_in_layer > done_.outcomes_checked
              ? fmt::format(", though to heap {} they agree with the layer",
                            done_.outcomes_as_in_layer - 1)
              : "");
  }

  void period() {
    const Findings claim = cells_.findings();
    if (!claim.period && !claim.arithmetic) return;
    const auto [first, length] = claim.arithmetic ? claim.arithmetic->steps() : *claim.period;
    const std::string saltus =
        claim.arithmetic ? fmt::format(" with saltus {}", claim.arithmetic->saltus) : "";
    const std::string what = inspected_.no_p_heap
                                 ? fmt::format("no P heap from {}", first)
                                 : fmt::format("period {}{} from heap {}", length, saltus, first);
    const std::string_view terms = cells_.play == Play::kNormal ? "values" : "outcomes";
    if (verdict_.claims_proof) {
      return add(
          verdict_.proof_confirmed,
          fmt::format(
              "the proof of {}{}", what,
              done_.proofs_on_sample > 0 ? fmt::format(", which needs all those {}", terms) : ""));
    }
    add(done_.observed_periods > 0,
        fmt::format("that the {}{} show {} to {}, which is only observed",
                    done_.values_not_stored > 0 ? "" : "stored ", terms, what, claim.reached));
  }

  void statistics() {
    const Table& summary = cells_.file.summary();
    if (done_.values_not_stored > 0 && summary.find("normal_exceptions") != nullptr &&
        summary.number("normal_exceptions", cells_.row))
      add(false, "the number of exceptions");
    if (done_.histograms_recomputed > 0 && done_.statistics_checked == 0) {
      add(true, "the histogram");
      return add(false, "the other statistics");
    }
    add(done_.statistics_checked > 0, "that the statistics fit the stored values");
  }

  void quotient() {
    const Table& summary = cells_.file.summary();
    const std::string& status = summary.text("quotient_status", cells_.row);
    if (status.empty()) return;
    const auto number = [&](std::string_view name) {
      return summary.number(name, cells_.row).value_or(0);
    };
    add(done_.quotients_checked > 0,
        fmt::format("the quotient of order {}, for {}", number("quotient_order"),
                    status == "proved" ? "all positions"
                                       : fmt::format("heaps to {}", number("quotient_reached"))));
  }

  void counter() {
    if (done_.counters_checked + done_.counters_unchecked > 0)
      add(done_.counters_checked > 0, "the solution with a counter, for all positions");
  }

  void layer(Heap small_total) {
    if (done_.layers_checked > 0) add(true, "the whole layer");
    if (done_.layer_heaps_resumed > 0)
      add(true, fmt::format("the layer to heap {} by an earlier run", done_.layer_heaps_resumed));
    if (done_.layers_unchecked == 0) return;
    if (inspected_.cut) return add(false, "the layer");
    add(true, fmt::format("the layer's positions of up to {} tokens", small_total));
    add(false, "the rest of the layer");
  }

  void genus_and_counts() {
    range("the genus of heaps", done_.genus_checked, done_.genus_checked + done_.genus_unchecked);
    range("the counts for totals", done_.counts_checked,
          done_.counts_checked + done_.counts_unchecked);
  }

  void add(bool confirmed, std::string_view what) {
    std::string& list = confirmed ? verdict_.confirmed : verdict_.not_confirmed;
    list.append(list.empty() ? "" : "; ").append(what);
  }

 private:
  /// Of `count` things that are numbered from 0, the first `checked` are confirmed.
  void range(std::string_view what, Heap checked, Heap count, std::string_view remark = "") {
    if (checked > 0) add(true, fmt::format("{} 0 to {}", what, checked - 1));
    if (checked < count) add(false, fmt::format("{} {} to {}{}", what, checked, count - 1, remark));
  }

  const PlayCells& cells_;
  const Inspected& inspected_;
  const Coverage& done_;
  Verdict& verdict_;
};

}  // namespace

Verdict verdict_of(const PlayCells& cells, const Inspected& inspected, Heap small_total) {
  const Findings claim = cells.findings();
  Verdict verdict{.row = cells.row,
                  .play = cells.play,
                  .fault = inspected.fault.value_or(""),
                  .reached = claim.reached,
                  .claims_proof = claim.proved || claim.arithmetic_proved};
  VerdictWriter words(cells, inspected, verdict);
  if (inspected.fault || claim.reached < 0) {
    words.add(false, inspected.fault ? "anything, since it has a fault" : "it has no results");
    return verdict;
  }
  const Coverage& done = inspected.coverage;
  verdict.confirmed_to =
      std::max(done.values_in_order, done.values_recomputed) + done.outcomes_checked - 1;
  verdict.proof_confirmed = done.proofs_complete > 0;
  if (cells.play == Play::kNormal) {
    words.values();
    words.period();
    words.statistics();
  } else {
    words.outcomes();
    words.period();
    words.quotient();
    words.counter();
    words.layer(small_total);
  }
  words.genus_and_counts();
  if (inspected.cut)
    words.add(false, fmt::format("whatever else the {} limit left out", to_string(*inspected.cut)));
  return verdict;
}

std::string tally_in_words(std::span<const Verdict> verdicts, Play play) {
  std::size_t rules = 0;
  std::size_t whole = 0;
  std::size_t claimed = 0;
  std::size_t proofs = 0;
  for (const Verdict& verdict : verdicts) {
    if (verdict.play != play) continue;
    ++rules;
    whole += verdict.reached >= 0 && verdict.confirmed_to == verdict.reached ? 1 : 0;
    claimed += verdict.claims_proof ? 1 : 0;
    proofs += verdict.proof_confirmed ? 1 : 0;
  }
  if (rules == 0) return {};
  return fmt::format("confirmed all {} of {} of {} rules, and {} of {} proofs",
                     play == Play::kNormal ? "values" : "outcomes", whole, rules, proofs, claimed);
}

}  // namespace nimsweep
