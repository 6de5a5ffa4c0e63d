// What a sweep is to compute. docs/config.md describes each setting.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/base/files.hpp"
#include "compute/base/quantity.hpp"
#include "compute/rules/rule.hpp"
#include "compute/store/part.hpp"
#include "compute/sweep/settings.hpp"

namespace nimsweep {

inline constexpr std::size_t kMaxConfigSize = std::size_t{32} << 20;
inline constexpr std::int64_t kMaxShards = 100'000;

/// A StageSet has a bit for each.
inline constexpr std::size_t kMaxStages = 62;

struct ConfiguredRule {
  Rule rule;
  /// The names under which the config asks for it, and what they say of numbering.
  std::string names = {};
  std::string note = {};

  void add_name(std::string_view name);
};

struct SlurmSettings {
  std::optional<std::string> partition;
  std::optional<std::string> account;
  Seconds time{4 * 3600};
  std::int64_t cpus = 1;
  std::optional<std::int64_t> memory;
  std::optional<std::int64_t> tasks;
  std::optional<std::int64_t> max_running;
  /// Lines of shell, run before nimsweep.
  std::vector<std::string> setup;
  /// Further options for sbatch.
  std::vector<std::string> options;
  /// How many tasks share the stretches of each rule that looks ahead (stretch_tasks.hpp).
  std::optional<std::int64_t> stretch_tasks;

  [[nodiscard]] bool sets_memory_by_option() const;
};

/// A section [[stage]]: which rules get other settings, once all before it is done.
struct Stage {
  /// The rows of the rules that it lists, in order. Nothing if it may take any.
  std::optional<std::vector<std::size_t>> rows;
  /// Tests on the results so far, all of which a rule must pass.
  std::vector<std::string> where;
  /// Whether it takes only one rule for each different sequence.
  bool distinct = false;
  WrittenSettings written;
  SlurmSettings slurm;

  [[nodiscard]] bool needs_results() const { return distinct || !where.empty(); }

  /// A stage that sets only limits is for both kinds of play.
  [[nodiscard]] bool is_for(Play play) const {
    return !written.of(play).empty() || (written.normal.empty() && written.misere.empty());
  }
};

/// Its Settings are those at the top, with which every rule begins. That is called stage 0.
struct Config : Settings {
  std::string text;
  std::optional<std::string> name;
  /// Each once, in the order first asked for.
  std::vector<ConfiguredRule> rules;
  SlurmSettings slurm;
  /// Stage 1 comes first.
  std::vector<Stage> stages;

  /// The settings of a rule that these stages have taken. Any that the config lacks do nothing.
  [[nodiscard]] Settings after(StageSet taken) const;
};

/// These throw InputError, naming the line and column of what is wrong.
[[nodiscard]] Config parse_config(std::string_view bytes, const std::string& source);
[[nodiscard]] Config load_config(const Path& path);

/// `results/runs/<name>`, where the name is the config's or else that of its file.
[[nodiscard]] Path default_folder(const Config& config, const Path& config_path);

}  // namespace nimsweep
