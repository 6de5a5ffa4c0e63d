// Checks stored results again. It shares only the rules and their moves with the engines.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/verify/layer_checker.hpp"
#include "analysis/verify/small_positions.hpp"
#include "analysis/verify/verdict.hpp"
#include "compute/base/budget.hpp"
#include "compute/store/results_reader.hpp"

namespace nimsweep {

struct VerifyOptions {
  /// Every value up to this heap is checked, and `samples` more for each rule at random.
  Heap prefix = 2000;
  Heap samples = 50;
  std::uint64_t seed = 1;
  /// Misère outcomes of rules that split are searched up to this heap. Layers, genus symbols and
  /// counts are checked up to as many tokens, or kMaxSmallTotal.
  Heap search = 20;
  /// Whether to make the checks that can take long too, of large layers and partial quotients.
  bool all = false;
  /// The rows to check. By default, all.
  std::vector<std::size_t> rows = {};
  /// With this, what the config asks for and the file lacks is a fault.
  std::optional<Requested> requested = {};
  int threads = 1;
  /// What the checks may hold between them.
  MemoryPool* pool = &MemoryPool::unlimited();
  /// What a limit on time or memory leaves out counts as not checked.
  Budget budget = {};
  /// Called from any thread after each rule.
  std::function<void()> rule_done = [] {};
  /// So are these: with the number of a rule's stretches that are to be checked, and after each.
  std::function<void(std::size_t)> stretches_chosen = [](std::size_t) {};
  std::function<void()> stretch_done = [] {};
  LayerJournal layer_journal = {};

  [[nodiscard]] Heap small_total() const { return std::min(search, kMaxSmallTotal); }
};

struct Verification {
  Coverage coverage;
  /// One line for each fault, naming the file and the rule.
  std::vector<std::string> faults;
  /// One for each rule and kind of play, in the order of the rows.
  std::vector<Verdict> verdicts;
  /// A limit that left something unchecked.
  std::optional<Stop> cut;
};

[[nodiscard]] Verification verify(const ResultsReader& results, const VerifyOptions& options);

}  // namespace nimsweep
