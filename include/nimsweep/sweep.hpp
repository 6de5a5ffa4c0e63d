// Running a sweep and checking its results, as `nimsweep run` and `nimsweep verify` do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nimsweep/api.hpp"
#include "nimsweep/effort.hpp"
#include "nimsweep/table.hpp"

namespace nimsweep {

struct SweepRequest {
  /// A TOML file, as in docs/config.md.
  std::filesystem::path config;
  /// By default, `results/runs/<name>`.
  std::filesystem::path folder = {};
  /// In bytes, for the whole process. By default the config's, or what the machine allows.
  std::optional<std::int64_t> memory = {};
};

struct SweepReport {
  std::filesystem::path folder;
  /// Counts of computations: those that this call finished, and those that were finished before.
  std::size_t finished = 0;
  std::size_t skipped = 0;
  /// Whether an interrupt or a limit ended the call before results.h5 was built. The work is
  /// saved, and the same call goes on.
  bool interrupted = false;
  /// What is wrong with the results: work that failed or is missing, and damaged parts.
  std::vector<std::string> problems = {};
  std::vector<std::string> notes = {};
  /// If it was interrupted, by what.
  std::optional<Stop> cut = {};
};

/// Runs, resumes or extends the sweep. Throws InputError if the config is wrong, or conflicts with
/// what the folder holds.
[[nodiscard]] NIMSWEEP_API SweepReport run_sweep(const SweepRequest& request,
                                                 const Effort& effort = {});

/// Each member after the first is the option of `nimsweep verify` that has its name.
struct VerifyRequest {
  /// A results folder, or a lone results.h5.
  std::filesystem::path path;
  std::vector<std::string> rules = {};
  bool all = false;
  std::optional<Heap> prefix = {};
  std::optional<Heap> samples = {};
  std::optional<Heap> search = {};
  std::optional<std::int64_t> seed = {};
  std::optional<std::int64_t> memory = {};
};

struct VerifyReport {
  /// That there is none confirms only what `verdicts` says was checked.
  std::vector<std::string> faults;
  /// A limit that left something unchecked.
  std::optional<Stop> cut;
  /// One row, which counts what was checked.
  ResultTable totals;
  /// A row for each rule and kind of play: what was confirmed, and what was not.
  ResultTable verdicts;
  std::vector<std::string> notes;
};

/// Throws OutOfReach if a limit ends the call before any rule is checked.
[[nodiscard]] NIMSWEEP_API VerifyReport verify_sweep(const VerifyRequest& request,
                                                     const Effort& effort = {});

}  // namespace nimsweep
