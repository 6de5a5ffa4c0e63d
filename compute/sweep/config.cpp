#include "compute/sweep/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compute/base/machine.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/names.hpp"
#include "compute/rules/parse.hpp"
#include "compute/rules/parse_set.hpp"
#include "compute/solver/results.hpp"
#include "compute/store/condition.hpp"

namespace nimsweep {
namespace {

std::string parse_line(std::string_view text) {
  if (trim(text).empty()) throw InputError("it is empty");
  if (printable(text) != text) throw InputError(quote(text) + " holds a control character");
  return std::string(trim(text));
}

/// Sets `target` if the section has `key`.
template <class T, class Parse>
void read_setting(const TomlSection& section, std::string_view key, T& target, const Parse& parse) {
  if (const auto setting = section.setting(key)) target = setting->as(parse);
}

/// Reads the lists `rules` of a config, first that at the top.
class RuleLists {
 public:
  std::vector<ConfiguredRule> read_top(const TomlSection& top) {
    std::vector<ConfiguredRule> rules;
    for (const Setting& entry : entries(top)) {
      const auto game = find_named_game(entry.text);
      for (Rule& rule : expand(entry)) {
        const auto [found, is_new] = row_of_code_.try_emplace(rule.code(), rules.size());
        if (is_new) rules.push_back({std::move(rule)});
        if (game) rules[found->second].add_name(game->name);
        if (std::ssize(rules) > kMaxRules)
          entry.refuse(fmt::format("this passes the limit of {} rules in a sweep", kMaxRules));
      }
    }
    return rules;
  }

  std::vector<std::size_t> read_rows(const TomlSection& stage) {
    std::vector<std::size_t> rows;
    for (const Setting& entry : entries(stage)) {
      const std::size_t before = rows.size();
      for (const Rule& rule : expand(entry)) {
        const auto found = row_of_code_.find(rule.code());
        if (found != row_of_code_.end()) rows.push_back(found->second);
      }
      if (rows.size() == before)
        entry.refuse(quote(entry.text) + " is not in the sweep; add it to the rules at the top");
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
  }

 private:
  static std::vector<Setting> entries(const TomlSection& section) {
    std::vector<Setting> list = section.list("rules");
    if (!list.empty()) return list;
    throw InputError(section.place("rules") + R"(: no rules; list some, like rules = ["0.07"])");
  }

  std::vector<Rule> expand(const Setting& entry) {
    constexpr std::int64_t kMaxMatches = 4 * kMaxRules;
    if (entry.bare_integer)
      entry.refuse(entry.text + " has no point; write codes like 0.07 or 4.0, with a dot");
    std::vector<Rule> rules = entry.as(parse_rules);
    if ((matches_ += std::ssize(rules)) > kMaxMatches)
      entry.refuse(fmt::format("this passes the limit of {} rules with repeats", kMaxMatches));
    return rules;
  }

  std::unordered_map<std::string, std::size_t> row_of_code_;
  std::int64_t matches_ = 0;
};

/// Slurm's `days-hours` and `days-hours:minutes`, with what they leave out.
std::string with_seconds(std::string_view time) {
  std::string whole(trim(time));
  if (whole.find('-') == std::string::npos ||
      whole.find_first_not_of("0123456789-:") != std::string::npos)
    return whole;
  while (std::ranges::count(whole, ':') < 2) whole += ":00";
  return whole;
}

Seconds parse_job_time(std::string_view text) {
  // Slurm reads a bare number as minutes, and nimsweep as seconds.
  if (text.find_first_not_of("0123456789. ") == std::string_view::npos) {
    throw InputError(quote(text) + " needs a unit, like 90m or 4h");
  }
  const Seconds time = parse_duration(with_seconds(text));
  if (time < Seconds(120)) throw InputError("a task needs at least 2m, to work and then to save");
  return time;
}

/// The section [slurm] of `parent`, written over `slurm`.
SlurmSettings read_slurm(const TomlSection& parent, SlurmSettings slurm) {
  const auto section = parent.section("slurm");
  if (!section) return slurm;
  section->allow({"partition", "account", "time", "cpus", "memory", "tasks", "max_running", "setup",
                  "options", "stretch_tasks"});
  read_setting(*section, "partition", slurm.partition, parse_line);
  read_setting(*section, "account", slurm.account, parse_line);
  read_setting(*section, "time", slurm.time, parse_job_time);
  read_setting(*section, "cpus", slurm.cpus, count_between(1, kMaxThreads));
  read_setting(*section, "memory", slurm.memory, parse_memory_limit);
  read_setting(*section, "tasks", slurm.tasks, count_between(1, kMaxShards));
  read_setting(*section, "stretch_tasks", slurm.stretch_tasks, count_between(1, kMaxShards));
  read_setting(*section, "max_running", slurm.max_running, count_between(1, kMaxShards));
  if (section->has("setup")) slurm.setup.clear();
  if (section->has("options")) slurm.options.clear();
  for (const Setting& line : section->list("setup")) slurm.setup.push_back(line.text);
  for (const Setting& option : section->list("options")) {
    slurm.options.push_back(option.as(parse_line));
    if (!slurm.options.back().starts_with('-')) {
      option.refuse(quote(option.text) + " is not an option of sbatch, like --qos=long");
    }
  }
  if (slurm.memory && slurm.sets_memory_by_option()) {
    throw InputError(section->place("memory") +
                     ": slurm.options sets the memory too, and sbatch takes only one of them");
  }
  return slurm;
}

/// A slip in a test should show now, and not once the stages before it have run.
std::string parse_test(std::string_view text) {
  Table summary;
  Table statistics;
  const ResultRows with_all_columns(summary, statistics);
  add_derived_columns(summary, statistics, text);
  std::vector<std::size_t> no_rows;
  keep_passing({&summary, &statistics}, text, no_rows);
  return std::string(text);
}

Stage read_stage(const TomlSection& section, const Config& config, RuleLists& lists) {
  if (section.has("max_heap")) {
    throw InputError(section.place("max_heap") +
                     ": name the kind of play, as in normal.max_heap or misere.max_heap");
  }
  section.allow({"rules", "where", "distinct", "normal", "misere", "limits", "slurm"});
  Stage stage;
  if (section.has("rules")) stage.rows = lists.read_rows(section);
  for (const Setting& test : section.list("where")) stage.where.push_back(test.as(parse_test));
  read_setting(section, "distinct", stage.distinct, parse_truth);
  stage.written = read_written_settings(section, &config.written);
  if (stage.written.normal.empty() && stage.written.misere.empty() &&
      stage.written.limits.empty()) {
    throw InputError(section.place("normal") +
                     R"(: the stage sets nothing; add a line like normal.max_heap = "2^24")");
  }
  std::ignore = with_stage(config, stage.written, config.rules.size());  // It checks each value.
  stage.slurm = read_slurm(section, config.slurm);
  return stage;
}

}  // namespace

void ConfiguredRule::add_name(std::string_view name) {
  if (std::ranges::count(split(names, " "), name) > 0) return;
  names += fmt::format("{}{}", names.empty() ? "" : " ", name);
  note += numbering_note(name);
}

bool SlurmSettings::sets_memory_by_option() const {
  return std::ranges::any_of(options, [](std::string_view option) {
    const std::string_view name = option.substr(0, option.find_first_of("= "));
    return name == "--mem" || name.starts_with("--mem-per-");
  });
}

Settings Config::after(StageSet taken) const {
  Settings result = static_cast<const Settings&>(*this);
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if ((taken >> i & 1) != 0) result = with_stage(result, stages[i].written, rules.size());
  }
  return result;
}

Config parse_config(std::string_view bytes, const std::string& source) {
  Config config;
  config.text = at_place(source, [&] { return decode_text(bytes); });
  const TomlSection top = TomlSection::parse(config.text, source);
  top.allow({"name", "rules", "normal", "misere", "limits", "slurm", "stage"});
  WrittenSettings written = read_written_settings(top);
  config.slurm = read_slurm(top, {});
  read_setting(top, "name", config.name, parse_line);
  RuleLists lists;
  config.rules = lists.read_top(top);
  static_cast<Settings&>(config) = read_settings(std::move(written), config.rules.size());

  for (const TomlSection& section : top.sections("stage")) {
    if (config.stages.size() == kMaxStages)
      throw InputError(fmt::format("{}: the limit is {} stages", top.place("stage"), kMaxStages));
    config.stages.push_back(read_stage(section, config, lists));
  }
  if (const Settings all = config.after(~StageSet{0}); !all.normal && !all.misere)
    throw InputError(source + ": nothing to compute; add a [normal] or a [misere] section");
  return config;
}

Config load_config(const Path& path) {
  const std::string bytes = read_input(path, kMaxConfigSize);
  const std::string source = printable(path.string());
  return parse_config(
      at_place(source,
               [&] { return with_files_written_out(decode_text(bytes), path.parent_path()); }),
      source);
}

Path default_folder(const Config& config, const Path& config_path) {
  std::string name = config.name.value_or(config_path.stem().string());
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.')) name[0] = '_';
  return Path("results/runs") / name;
}

}  // namespace nimsweep
