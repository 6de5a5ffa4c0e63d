#include "compute/sweep/combine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/rules/standard_form.hpp"
#include "compute/sweep/adopt.hpp"
#include "compute/sweep/combined_config.hpp"
#include "compute/sweep/merge.hpp"
#include "compute/sweep/stages.hpp"

namespace nimsweep {
namespace {

namespace fs = std::filesystem;

struct InputSweep {
  InputSweep(const Folder& where, const Budget& budget)
      : folder(where), config(stored_config(where)), catalog(where, {}, budget), plan(config) {
    if (const auto damage = catalog.damage(); !damage.empty())
      throw Error(damage.front() + "; nimsweep run repairs the folder");
    plan_stages(plan, catalog, budget);
  }

  Folder folder;
  Config config;
  Catalog catalog;
  Plan plan;
};

/// One input's work on one rule in one kind of play.
struct Offer {
  const InputSweep* input = nullptr;
  const Job* job = nullptr;
  /// Null if nothing is saved.
  const Catalog::Entry* entry = nullptr;
  Heap shift = 0;

  /// The further is the better, and of two that reach as far, the one that holds more beside.
  [[nodiscard]] auto merit() const {
    const Settings& settings = *job->settings;
    const bool saved = entry != nullptr;
    const Heap reached = saved ? std::min(entry->record.reached + shift, job->asked_heap) : -1;
    return std::tuple(saved && entry->record.proved, reached,
                      is_finished(job_state(*job, input->catalog)), job->search_to,
                      settings.store_values, job->solving_work,
                      settings.settings(job->play)->count_to, settings.genus_to);
  }
};

/// The rules of the new folder, and for each its best offer by Play.
struct Union {
  std::vector<RuleWithSettings> rules;
  std::vector<std::array<Offer, 2>> offers;
};

/// The codes that the patterns match in any input. Empty without patterns.
std::unordered_set<std::string> wanted_codes(std::span<const std::string> patterns,
                                             const std::deque<InputSweep>& inputs) {
  std::unordered_set<std::string_view> held;
  for (const InputSweep& input : inputs) {
    for (const ConfiguredRule& entry : input.config.rules) held.insert(entry.rule.code());
  }
  std::unordered_set<std::string> wanted;
  for (const std::string& pattern : patterns) {
    std::vector<Rule> rules = parse_rules(pattern);
    std::erase_if(rules, [&](const Rule& rule) { return !held.contains(rule.code()); });
    if (rules.empty()) throw InputError("--rule: no folder holds a rule " + quote(pattern));
    for (const Rule& rule : rules) wanted.insert(rule.code());
  }
  return wanted;
}

Union unite(const std::deque<InputSweep>& inputs, const std::unordered_set<std::string>& wanted) {
  Union all;
  std::unordered_map<std::string_view, std::size_t> row_of_code;
  for (const InputSweep& input : inputs) {
    for (std::size_t own_row = 0; own_row < input.config.rules.size(); ++own_row) {
      const ConfiguredRule& entry = input.config.rules[own_row];
      if (!wanted.empty() && !wanted.contains(entry.rule.code())) continue;
      const std::size_t row =
          row_of_code.try_emplace(entry.rule.code(), all.rules.size()).first->second;
      if (row == all.rules.size()) all.rules.push_back({entry});
      all.offers.resize(all.rules.size());
      for (const std::string_view name : split(entry.names, " "))
        all.rules[row].entry.add_name(name);
      for (const Play play : kPlays) {
        const Job* job = input.plan.last_job(own_row, play);
        if (job == nullptr) continue;
        const Offer offer{&input, job, current_record(*job, input.catalog),
                          standard_form(entry.rule).shift};
        Offer& best = all.offers[row].at(static_cast<std::size_t>(play));
        if (best.job == nullptr || best.merit() < offer.merit()) best = offer;
        all.rules[row].settings.at(static_cast<std::size_t>(play)) = best.job->settings.get();
      }
    }
  }
  const auto has_work = [](const RuleWithSettings& rule) {
    return rule.settings[0] != nullptr || rule.settings[1] != nullptr;
  };
  if (std::ranges::none_of(all.rules, has_work))
    throw InputError("no stage has taken any of these rules yet");
  return all;
}

/// Gives each job of the new folder the furthest of its members' records.
void copy_records(const Plan& plan, const Union& all, const Folder& folder, const Budget& budget) {
  constexpr std::uint64_t kPartSize = std::uint64_t{64} << 20;
  std::optional<PartWriter> part;
  for (const Job& job : plan.jobs()) {
    const Offer* best = nullptr;
    for (const Job::Member& member : job.members) {
      const Offer& offer = all.offers[member.row].at(static_cast<std::size_t>(job.play));
      if (offer.entry == nullptr) continue;
      if (best == nullptr || best->entry->record.rank() < offer.entry->record.rank()) best = &offer;
    }
    if (best == nullptr) continue;
    Record record = best->entry->record;
    record.key = job.key();
    // If the job has other members now, the merge derives their results from the state.
    if (record.request != job.request) {
      record.request = 0;
      // It would also finish a search, unless the record shows none (record_state()).
      if (!is_finished(job_state(*best->job, best->input->catalog))) record.most_max_heap = 0;
    }
    if (!part) part.emplace(folder.new_part("combined"));
    part->copy(record, best->input->catalog.source(*best->entry), budget);
    if (part->size() < kPartSize) continue;
    part->publish();
    part.reset();
  }
  if (part) part->publish();
}

/// Throws Error unless the new results agree with `theirs`, and reach as far.
void require_agreement(const Combination& request, const Results& combined, const Results& theirs,
                       const Folder& input) {
  if (const auto difference =
          request.difference ? request.difference(theirs, combined) : std::nullopt) {
    throw Error(about(input.root,
                      fmt::format("it differs from the furthest result, so nothing was combined: "
                                  "{}; nimsweep verify can tell which folder is wrong",
                                  *difference)));
  }
  for (std::size_t row = 0; row < combined.rows(); ++row) {
    const std::optional<std::size_t> match = theirs.find(combined.code(row));
    for (const Play play : kPlays) {
      if (!match || theirs.result(*match).in(play).known() <= combined.result(row).in(play).known())
        continue;
      throw Error(
          about(theirs.path(), fmt::format("it holds more of {} than the parts beside it do, so "
                                           "nothing was combined; run that sweep again first",
                                           quote(combined.code(row)))));
    }
  }
}

/// A rule keeps the state with the most heaps, which may not be the one that is best in all else.
void tell_of_work_left_out(const Results& combined, const Results& theirs, const Folder& input,
                           const Notify& notify) {
  const auto solved_to = [](const RuleResult& result) {
    return result.quotient ? result.quotient->known() : -1;
  };
  std::vector<std::string> codes;
  for (std::size_t row = 0; row < combined.rows(); ++row) {
    const std::optional<std::size_t> match = theirs.find(combined.code(row));
    if (!match) continue;
    const RuleResult kept = combined.result(row);
    const RuleResult other = theirs.result(*match);
    if (other.searched > std::max(kept.normal.known(), kept.searched.value_or(0)) ||
        solved_to(other) > solved_to(kept))
      codes.push_back(combined.code(row));
  }
  if (codes.empty()) return;
  notify(about(input.root, fmt::format("keep it: its search or quotient goes further than that of "
                                       "the new folder for {} of the rules, such as {}",
                                       codes.size(), quote(codes.front()))));
}

/// An input's results.h5 may be missing or behind its parts. Those are then merged elsewhere.
void compare_input(const Combination& request, const Results& combined, const InputSweep& input,
                   const Resources& resources, const Notify& notify) {
  if (fs::exists(input.folder.results())) {
    const Results theirs(input.folder.results(), resources.budget());
    require_agreement(request, combined, theirs, input.folder);
    if (is_made_of(theirs, input.config, input.folder))
      return tell_of_work_left_out(combined, theirs, input.folder, notify);
  }
  if (request.inputs.size() == 1) return;
  const DraftFolder scratch(combined.path().parent_path());
  const Folder copy{scratch.path()};
  prepare_folder(copy.parts());
  for (const Path& part : list_parts(input.folder))
    fs::create_symlink(fs::absolute(part), copy.parts() / part.filename());
  Plan plan(input.config);
  std::ignore = merge(plan, copy, resources, [](const std::string&) {});
  const Results theirs(copy.results(), resources.budget());
  require_agreement(request, combined, theirs, input.folder);
  tell_of_work_left_out(combined, theirs, input.folder, notify);
}

/// Where the new folder really lies. Throws InputError if that would change an input.
Path place_for(const Combination& request) {
  const auto real = [](const Path& path) {
    return (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
  };
  Path out = real(request.out.root);
  for (const Folder& input : request.inputs) {
    const Path inside = out.lexically_relative(real(input.root));
    if (*inside.begin() != "..")
      throw InputError(fmt::format("--out: it would change {}; choose a new folder",
                                   printable(input.root.string())));
  }
  return out;
}

/// After a kill, the same command may find its own folder there.
bool is_earlier_attempt(const Folder& out, const Config& config) {
  if (!fs::exists(out.root) || (fs::is_directory(out.root) && fs::is_empty(out.root))) return false;
  if (fs::exists(out.config()) && read_input(out.config(), kMaxConfigSize) == config.text)
    return true;
  throw InputError(about(out.root, "it is there already; choose a new folder for --out"));
}

}  // namespace

std::vector<std::string> combine(const Combination& request, const Resources& resources,
                                 const Notify& notify) {
  const Budget budget = resources.budget();
  const Folder out{place_for(request)};
  std::deque<InputSweep> inputs;
  for (const Folder& folder : request.inputs) inputs.emplace_back(folder, budget);
  const Union all = unite(inputs, wanted_codes(request.patterns, inputs));
  const Config config = parse_config(combined_config(all.rules), printable(out.config().string()));
  const bool adds_to_folder = is_earlier_attempt(out, config);

  remove_abandoned_drafts(out.root.parent_path());
  const DraftFolder draft(out.root.parent_path());
  const Folder folder{draft.path()};
  adopt_folder(config, folder);
  Plan plan(config);
  plan_stages(plan, Catalog(folder), budget);
  copy_records(plan, all, folder, budget);
  std::vector<std::string> problems = merge(plan, folder, resources, notify);
  {
    const Results combined(folder.results(), budget);
    for (const InputSweep& input : inputs)
      compare_input(request, combined, input, resources, notify);
  }
  if (adds_to_folder) {
    for (const Path& part : list_parts(folder)) fs::rename(part, out.parts() / part.filename());
    return merge(plan, out, resources, notify);
  }
  fs::rename(folder.root, out.root);
  File::open_to_read(out.root.parent_path()).sync();
  for (std::string& line : problems)
    line = replace_all(line, printable(folder.root.string()), printable(request.out.root.string()));
  return problems;
}

}  // namespace nimsweep
