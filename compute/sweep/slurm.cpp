#include "compute/sweep/slurm.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "compute/base/text.hpp"
#include "compute/sweep/plan.hpp"

namespace nimsweep {
namespace {

constexpr std::int64_t kDefaultArraySize = 1001;
constexpr std::int64_t kDefaultTasks = 16;

/// Our environment, less what describes the job that we may be in. A new job inherits all of it,
/// and Slurm overwrites only those variables that it has a value for.
std::vector<char*> environment_for_jobs() {
  constexpr std::array<std::string_view, 4> kOfThisJob = {"SLURM_MEM_PER_", "SLURM_CPUS_",
                                                          "SLURM_ARRAY_", "SLURM_RESTART_COUNT="};
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (std::ranges::none_of(kOfThisJob, [&](auto start) { return text.starts_with(start); }))
      kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

/// What a program prints, if it can be started and succeeds. Its complaints go to our stderr.
std::optional<std::string> output_of(CommandLine command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, words[0], &actions, nullptr, words.data(),
                                    environment_for_jobs().data()) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(ends[0], block.data(), block.size())) > 0;) {
    output.append(block.data(), count);
  }
  close(ends[0]);
  int status = -1;
  if (started) waitpid(child, &status, 0);
  return status == 0 ? std::optional(output) : std::nullopt;
}

/// The number after `name` and an equals sign.
std::optional<std::int64_t> setting(std::string_view settings, std::string_view name) {
  const std::size_t at = settings.find(name);
  if (at == std::string_view::npos) return std::nullopt;
  settings.remove_prefix(
      std::min(settings.find_first_not_of("= ", at + name.size()), settings.size()));
  std::int64_t number = 0;
  const auto result = std::from_chars(settings.data(), settings.data() + settings.size(), number);
  return result.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

/// `queued` are the ids of the sweep's jobs so far.
QueuedJobs call_sbatch(const CommandLine& command, const std::vector<std::string>& queued) {
  const std::optional<std::string> output = output_of(command);
  if (auto job = read_sbatch_answer(output.value_or(""))) return *std::move(job);
  std::string message =
      output ? "sbatch gave no job id, but " + quote(trim(*output)) + "; see squeue"
             : "sbatch did not accept the job; see its message and the [slurm] section";
  if (!queued.empty()) {
    message += fmt::format(". Job {} is queued all the same: cancel it, or submit again after it",
                           fmt::join(queued, ","));
  }
  throw Error(message);
}

/// A stage cannot have more jobs than this, though it is not yet known which rules it takes.
std::int64_t most_jobs(const Config& config, std::size_t stage) {
  if (stage == 0) return std::ssize(Plan(config).jobs());
  const Stage& asked = config.stages[stage - 1];
  const Settings all = config.after(~StageSet{0});
  return (asked.rows ? std::ssize(*asked.rows) : std::ssize(config.rules)) *
         std::ranges::count_if(kPlays,
                               [&](Play play) { return asked.is_for(play) && all.settings(play); });
}

}  // namespace

CommandLine SubmissionStep::command(const Call& call, const QueuedJobs& earlier) const {
  CommandLine words = {"sbatch", "--parsable"};
  // The environment overrules #SBATCH lines, and the command line overrules both.
  if (!sbatch_variables().empty())
    words.insert(words.end(), script.options.begin(), script.options.end());
  if (!earlier.cluster.empty()) words.push_back("--clusters=" + earlier.cluster);
  // After a failed task, `afterok` would stay pending for ever.
  if (!earlier.ids.empty())
    words.push_back(fmt::format("--dependency=afterany:{}", fmt::join(earlier.ids, ":")));
  words.insert(words.end(), call.before.begin(), call.before.end());
  words.push_back(script.path);
  words.insert(words.end(), call.after.begin(), call.after.end());
  return words;
}

std::vector<std::string> sbatch_variables() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with("SBATCH_")) variables.emplace_back(*entry);
  }
  return variables;
}

std::optional<QueuedJobs> read_sbatch_answer(std::string_view output) {
  // A wrapper may also drop --parsable.
  constexpr std::string_view kInWords = "Submitted batch job ";
  std::optional<QueuedJobs> job;
  for (std::string_view line : split(output, "\n")) {
    if (line.starts_with(kInWords)) line.remove_prefix(kInWords.size());
    const std::string plain = replace_all(std::string(trim(line)), " on cluster ", ";");
    const auto fields = split(plain, ";");
    if (fields.empty() || fields.size() > 2 || plain.find(' ') != std::string::npos ||
        fields[0].find_first_not_of("0123456789") != std::string_view::npos)
      continue;
    job = {{std::string(fields[0])}, fields.size() == 2 ? std::string(fields[1]) : ""};
  }
  return job;
}

bool has_sbatch() {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path == nullptr ? "" : path, ":"), [](std::string_view folder) {
    return access((Path(folder) / "sbatch").c_str(), X_OK) == 0;
  });
}

std::int64_t max_array_size() {
  return max_array_size(output_of({"scontrol", "show", "config"}).value_or(""));
}

std::int64_t max_array_size(std::string_view settings) {
  const std::int64_t size = std::min(setting(settings, "MaxArraySize").value_or(kDefaultArraySize),
                                     setting(settings, "max_array_tasks").value_or(kUnlimited));
  if (size < 1)
    throw Error("this cluster allows no job arrays; start nimsweep run --shard yourself");
  return size;
}

std::vector<SubmissionStep> plan_submission(const Config& config, const Path& program,
                                            const Folder& folder, std::optional<std::int64_t> tasks,
                                            std::int64_t array_size) {
  const ScriptMaker scripts{config, program, {std::filesystem::absolute(folder.root)}};
  std::vector<SubmissionStep> steps;
  for (std::size_t stage = 0; stage <= config.stages.size(); ++stage) {
    const SlurmSettings& slurm = slurm_settings(config, stage);
    const std::int64_t count =
        std::min(tasks.value_or(slurm.tasks.value_or(kDefaultTasks)), most_jobs(config, stage));
    if (count == 0) continue;
    const auto add_array = [&](std::string_view job, TaskKind kind, std::int64_t size) {
      const std::string name = stage == 0 ? "array" : fmt::format("stage {}", stage);
      steps.push_back({name + std::string(job), scripts.task(stage, size, kind), {}, size});
      // The limit is on the index, so every array counts from 0 and is told its offset.
      for (std::int64_t first = 0; first < size; first += array_size) {
        std::string range = fmt::format("--array=0-{}", std::min(array_size, size - first) - 1);
        if (slurm.max_running) range += fmt::format("%{}", *slurm.max_running);
        steps.back().calls.push_back({{range}, {std::to_string(first)}});
      }
    };
    // A stage has the keys of the top or of any stage up to itself.
    const auto normal =
        config.after(stage == 0 ? 0 : ~StageSet{0} >> (8 * sizeof(StageSet) - stage)).normal;
    const bool is_of_normal_play = stage == 0 || config.stages[stage - 1].is_for(Play::kNormal);
    if (slurm.stretch_tasks && is_of_normal_play && normal && normal->search_to > 0) {
      add_array("-search", TaskKind::kSearch, count);
      add_array("-stretches", TaskKind::kStretches, *slurm.stretch_tasks);
    }
    add_array("", TaskKind::kRun, count);
  }
  steps.push_back({"merge", scripts.merge(), {SubmissionStep::Call()}});
  return steps;
}

std::vector<QueuedJobs> submit(const std::vector<SubmissionStep>& steps) {
  // A job whose log cannot be opened fails without a word.
  prepare_folder(steps.front().script.path.parent_path());
  for (const SubmissionStep& step : steps) publish_text(step.script.path, step.script.text);
  std::vector<QueuedJobs> queued;
  std::vector<std::string> all_ids;
  QueuedJobs earlier;
  for (const SubmissionStep& step : steps) {
    std::vector<std::string> ids;
    for (const SubmissionStep::Call& call : step.calls) {
      const QueuedJobs job = call_sbatch(step.command(call, earlier), all_ids);
      earlier.cluster = job.cluster;
      ids.push_back(job.ids.front());
      all_ids.push_back(job.ids.front());
    }
    earlier.ids = std::move(ids);
    queued.push_back(earlier);
  }
  return queued;
}

}  // namespace nimsweep
