#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/positions/answer.hpp"
#include "cli/console.hpp"
#include "compute/base/machine.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/names.hpp"
#include "compute/rules/parse.hpp"

namespace nimsweep::cli {

Option rule_operand() {
  return {"RULE", "",
          "A code such as 0.07, 0.3F or \"0.6[1]\", a set such as \"sub(1,3,4)\", or a name",
          Option::kRequired};
}

Option config_operand() { return {"CONFIG", "", "A TOML file", Option::kRequired}; }
Option folder_operand() { return {"DIR", "", "A results folder", Option::kRequired}; }
Option out_option() {
  return {"--out", "DIR", "The results folder (default: results/runs/<name>)"};
}

Option rule_option() {
  return {"--rule", "RULE", "Only this rule or pattern; may be repeated", Option::kRepeatable};
}

Option plus_option() {
  return {"--plus", "HEAPS", "Add these heaps, such as 4+4, to each heap in misere play",
          Option::kRepeatable};
}

Option format_option(bool is_sequence) {
  const std::vector<std::string_view> names = format_names(is_sequence);
  return {"--format", "NAME", fmt::format("{} (default: the first)", fmt::join(names, ", ")),
          Option::kOptional, names};
}

Option threads_option() {
  return {"--threads", "N", "Threads (default: all cores, or Slurm's allocation)"};
}

Option time_option() { return {"--time-limit", "TIME", "Stop after this long, such as 90s or 2h"}; }

std::vector<Option> with_resource_options(std::vector<Option> options) {
  options.push_back(threads_option());
  return with_limit_options(std::move(options));
}

std::vector<Option> with_limit_options(std::vector<Option> options) {
  options.push_back(time_option());
  options.push_back(
      {"--memory", "SIZE", "Stay under this, such as 8GiB (default: 90% of what is allowed)"});
  return options;
}

std::vector<Option> with_rule_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {rule_option(),
       {"--status",
        "LIST",
        "Only rules whose period is proved, observed, none, proved-saltus or observed-saltus",
        Option::kRepeatable,
        {kStatusWords.begin(), kStatusWords.end()}},
       {"--known-to", "N", "Only rules that are known at least to this heap"},
       {"--where", "TEST",
        "Only rules or rows that pass, such as 'normal_period>=100'; may be repeated",
        Option::kRepeatable},
       {"--distinct", "", "Only one rule for each different sequence"},
       {"--misere", "", "Go by misere play instead of normal play"}});
  return options;
}

std::vector<Option> with_caption_options(std::vector<Option> options, bool is_sequence) {
  options.insert(options.end(),
                 {{"--caption", "TEXT", "A caption for the table, in plain text"},
                  {"--tex-caption", "LATEX", "The same in LaTeX, which is passed on as it is"},
                  {"--label", "KEY", "A label for LaTeX's references, such as tab:kayles"}});
  if (!is_sequence) return options;
  options.insert(options.end(),
                 {{"--header", "", "Start a b-file with comments that say what it holds"},
                  {"--one",
                   "OUTCOME",
                   "Write outcomes as 0 and 1, with 1 for this one: P or N",
                   Option::kOptional,
                   {"P", "N"}}});
  return options;
}

Caption read_caption(const Arguments& arguments) {
  const auto parse_words = [](std::string_view text) {
    if (trim(text).empty()) throw InputError("it is empty");
    return std::string(text);
  };
  const bool is_tex = arguments.has("--tex-caption");
  if (is_tex && arguments.has("--caption"))
    throw InputError("give only one of --caption and --tex-caption");
  return {arguments.get(is_tex ? "--tex-caption" : "--caption", parse_words).value_or(""), is_tex,
          arguments.get("--label", parse_words).value_or(""), arguments.has("--header")};
}

std::vector<std::string> read_patterns(const Arguments& arguments) {
  std::vector<std::string> patterns = arguments.all("--rule");
  for (const std::string& pattern : patterns) {
    if (const std::string note = numbering_note(pattern); !note.empty()) say(note);
  }
  return patterns;
}

std::vector<Heap> read_plus(const Arguments& arguments) {
  return at_place("--plus", [&] {
    std::vector<Heap> heaps;
    for (const BigInt& heap : parse_heaps(arguments.all("--plus")))
      heaps.push_back(parse_count(heap.str()));
    if (arguments.has("--plus") && heaps.empty()) throw InputError("it holds no heap");
    return heaps;
  });
}

Play read_play(const Arguments& arguments) {
  return arguments.has("--misere") ? Play::kMisere : Play::kNormal;
}

RuleFilter read_filter(const Arguments& arguments) {
  std::vector<Status> statuses;
  for (const std::string& word : read_list(arguments, "--status"))
    statuses.push_back(at_place("--status", [&] { return parse_status(word); }));
  return {read_play(arguments), statuses, read_count(arguments, "--known-to"),
          arguments.all("--where"), arguments.has("--distinct")};
}

TableScope read_heap_range(const Arguments& arguments) {
  const auto from = read_count(arguments, "--from");
  const auto to = read_count(arguments, "--to");
  return heap_range(from, to);
}

std::vector<std::string> read_list(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> items;
  for (const std::string& list : arguments.all(name)) {
    for (const std::string_view item : split(list, ", ")) items.emplace_back(item);
  }
  if (arguments.has(name) && items.empty()) throw InputError(name + ": it is empty");
  return items;
}

Rule read_rule(const Arguments& arguments, std::optional<Play> play) {
  Rule rule = parse_rule(arguments.text("RULE"));
  if (const std::string note = numbering_note(arguments.text("RULE")); !note.empty()) say(note);
  const auto game = find_named_game(arguments.text("RULE"));
  if (game && !game->misere_custom.empty() && play.value_or(read_play(arguments)) == Play::kNormal)
    say(fmt::format("{}: {}", game->name, game->misere_custom));
  return rule;
}

Sweep read_sweep(const Arguments& arguments) {
  const Path path = arguments.text("CONFIG");
  Config config = [&] {
    // A pattern may stand for more rules than fit. The config's own limit is not known yet.
    const MemoryCeiling ceiling(read_resources(arguments).memory);
    try {
      return load_config(path);
    } catch (const std::bad_alloc&) {
      throw InputError(about(path, "the memory limit is too little for its rules"));
    }
  }();
  Folder folder{arguments.has("--out") ? Path(arguments.text("--out"))
                                       : default_folder(config, path)};
  if (folder.root.empty()) throw InputError("--out: it is empty");
  return {std::move(config), std::move(folder)};
}

Format read_format(const Arguments& arguments, bool is_sequence) {
  const auto parse = [&](std::string_view name) { return parse_format(name, is_sequence); };
  return arguments.get("--format", parse).value_or(Format::kText);
}

std::optional<std::int64_t> read_count(const Arguments& arguments, const std::string& name,
                                       std::int64_t least, std::int64_t most) {
  return arguments.get(name, [&](std::string_view text) { return parse_count(text, least, most); });
}

Resources read_resources(const Arguments& arguments, std::optional<std::int64_t> configured) {
  const std::int64_t usual = std::min(configured.value_or(kUnlimited), default_memory());
  static const Clock::time_point kStart = Clock::now();
  return {.threads = static_cast<int>(
              read_count(arguments, "--threads", 1, kMaxThreads).value_or(default_threads())),
          .memory = arguments.get("--memory", parse_memory_limit).value_or(usual),
          .time = arguments.get("--time-limit", parse_duration),
          .start = kStart};
}

Exit within_limits(const Resources& resources, const std::function<Exit()>& work) {
  Exit exit = Exit::kDone;
  const std::optional<Stop> stop = limit_met_by([&] {
    const MemoryCeiling ceiling(resources.memory);
    exit = work();
  });
  return stop ? cut_short("the work", *stop, resources) : exit;
}

Exit cut_short(std::string_view what, Stop stop, const Resources& resources) {
  complain(fmt::format("{} stopped at the {}", what, resources.limit_in_words(stop)));
  return Exit::kCutShort;
}

}  // namespace nimsweep::cli
