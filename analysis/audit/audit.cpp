#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "analysis/audit/check_cache.hpp"
#include "analysis/audit/layer_progress.hpp"
#include "analysis/tables/selection.hpp"
#include "analysis/verify/search.hpp"
#include "compute/base/text.hpp"
#include "compute/base/ticker.hpp"
#include "compute/misere/layers/layer.hpp"
#include "compute/rules/standard_form.hpp"
#include "compute/sweep/adopt.hpp"
#include "compute/sweep/stages.hpp"
#include "compute/sweep/status.hpp"

namespace nimsweep {
namespace {

VerifyOptions options_of(const VerifyRequest& request, const Resources& resources) {
  check_count("--prefix", request.prefix);
  check_count("--samples", request.samples);
  check_count("--search", request.search, 0, kMaxOrderedSearchHeap);
  check_count("--seed", request.seed);
  VerifyOptions options;
  options.all = request.all;
  options.prefix = request.all ? kHeapLimit : request.prefix.value_or(options.prefix);
  options.samples = request.samples.value_or(options.samples);
  options.search = request.search.value_or(options.search);
  options.seed = request.seed.value_or(std::random_device()());
  options.threads = resources.threads;
  options.budget = resources.budget();
  return options;
}

Requested::Settings requested_by(const Settings& settings) {
  Requested::Settings requested{
      .plays = {},
      .all_values = settings.store_values,
      .genus = settings.genus_to > 0,
      .layers = settings.store_layers,
      .has_limits = settings.limits.time_per_rule || settings.limits.memory_per_rule != kUnlimited};
  for (const Play play : kPlays) {
    const auto& asked = settings.settings(play);
    if (!asked) continue;
    requested.plays.at(static_cast<std::size_t>(play)) = {
        std::min(asked->max_heap, play == Play::kMisere ? kMaxLayerHeap : kHeapLimit),
        asked->count_to > 0};
  }
  return requested;
}

Requested requested_by(const Config& config) {
  Requested requested;
  for (const ConfiguredRule& entry : config.rules) requested.rules.push_back(entry.rule.code());
  for (std::size_t stage = 0; stage <= config.stages.size(); ++stage) {
    // A row names only its last stage. Any key that this lacks comes from one earlier, or the top.
    const StageSet last = (StageSet{1} << stage) >> 1;
    requested.stages.push_back(requested_by(config.after(last)));
    for (StageSet earlier = 1; earlier < last; earlier *= 2)
      requested.stages.back().allow_for(requested_by(config.after(earlier | last)));
  }
  return requested;
}

/// Accepts the computations of the rules that match any of `patterns`; without patterns, all.
Catalog::Filter computations_of(const std::vector<std::string>& patterns) {
  if (patterns.empty()) return {};
  std::set<std::string> forms;
  for (const std::string& pattern : patterns) {
    for (const Rule& rule : parse_rules(pattern)) forms.insert(standard_form(rule).rule.code());
  }
  return [forms](const RecordKey& key) { return forms.contains(key.code); };
}

Verification verify_with_progress(const ResultsReader& results, VerifyOptions options,
                                  const AuditListener& listener) {
  std::atomic<std::int64_t> done = 0;
  options.rule_done = [&] { ++done; };
  std::atomic<std::size_t> stretches = 0;
  std::atomic<std::size_t> stretches_done = 0;
  options.stretches_chosen = [&](std::size_t count) { stretches += count; };
  options.stretch_done = [&] { ++stretches_done; };
  const std::size_t rules = options.rows.empty() ? results.rows() : options.rows.size();
  LayerProgress layers(listener.note);
  options.layer_journal = layers.journal();
  const Ticker ticker(Seconds(0.1), [&] {
    std::string detail = layers.latest();
    if (detail.empty() && stretches_done < stretches)
      detail = fmt::format("{} of {} stretches", stretches_done.load(), stretches.load());
    listener.show({done, "rules", static_cast<double>(done) / static_cast<double>(rules), detail});
  });
  return verify(results, options);
}

}  // namespace

Table Audit::totals() const {
  Table fields(1);
  fields.texts("result")[0] = faults == 0 ? "no fault found" : "FAULTY";
  const auto set = [&](std::string_view name, auto count) {
    fields.numbers(name)[0] = static_cast<std::int64_t>(count);
  };
  set("faults", faults);
  set("files_checksummed", files);
  for (const auto& [name, count] : kCoverageFields) {
    set(name, found.coverage.*count);
    // Scripts may rely on the order of the fields, and newer counts come after this one.
    if (count == &Coverage::searches_cut_short) set("seed", seed);
  }
  return fields;
}

Table Audit::table_of(std::span<const Verdict> verdicts) const {
  Table table(verdicts.size());
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    table.texts("rule")[i] = results->code(verdict.row);
    table.texts("play")[i] = to_string(verdict.play);
    table.texts("fault")[i] = verdict.fault;
    table.texts("confirmed")[i] = verdict.confirmed;
    table.texts("not_confirmed")[i] = verdict.not_confirmed;
    table.numbers("confirmed_to")[i] = verdict.confirmed_to;
    table.numbers("reached")[i] = verdict.reached;
    std::string& proof = table.texts("proof")[i];
    if (verdict.claims_proof) proof = verdict.proof_confirmed ? "confirmed" : "not confirmed";
  }
  return table;
}

Audit audit(const VerifyRequest& request, const Resources& resources,
            const AuditListener& listener) {
  VerifyOptions options = options_of(request, resources);
  MemoryPool pool(resources.free_memory());
  options.pool = &pool;
  Audit done{.results = nullptr, .seed = options.seed};
  const auto report = [&](const std::vector<std::string>& faults) {
    for (const std::string& fault : faults) listener.fault(fault);
    done.faults += faults.size();
  };

  const Folder folder{request.path};
  std::optional<Config> config;
  if (std::error_code ignored; std::filesystem::exists(folder.parts(), ignored)) {
    config = stored_config(folder);
    const Catalog::Filter wanted = computations_of(request.rules);
    const Catalog catalog(folder, wanted, options.budget);
    Plan plan(*config);
    plan_stages(plan, catalog, options.budget);
    report(find_problems(plan, catalog, wanted));
    done.files += catalog.parts().size();
  }
  done.results = std::make_unique<const Results>(request.path, options.budget);
  const Results& results = *done.results;
  const bool same_config = config && config->text == results.config();
  options.requested = same_config
                          ? requested_by(*config)
                          : requested_by(parse_config(results.config(), results.path().string()));
  // Releases before 1.0.0 stored no layers.
  if (results.written_by().starts_with("0.")) options.requested->stages[0].layers = false;
  if (!request.rules.empty()) options.rows = choose_rules(results, request.rules);
  done.found = verify_with_progress(results, std::move(options), listener);
  if (config && !same_config) {
    done.found.faults.push_back(about(
        results.path(), "it was made from another config than config.toml; run or merge again"));
  }
  report(done.found.faults);
  keep_verdicts(results, done.found.verdicts);
  return done;
}

}  // namespace nimsweep
