#include "nimsweep/sweep.hpp"

#include "analysis/audit/audit.hpp"
#include "analysis/format/table_writer.hpp"
#include "compute/sweep/adopt.hpp"
#include "compute/sweep/merge.hpp"
#include "compute/sweep/stages.hpp"
#include "library/calls.hpp"

namespace nimsweep {
namespace {

ProgressCallback progress_of(const Effort& effort) {
  return effort.progress != nullptr ? *effort.progress : [](const WorkProgress&) {};
}

}  // namespace

SweepReport run_sweep(const SweepRequest& request, const Effort& effort) {
  const Config config = load_config(request.config);
  const Folder folder{request.folder.empty() ? default_folder(config, request.config)
                                             : request.folder};
  Resources resources = library::resources_of(effort);
  resources.memory = library::pool_size(request.memory);
  if (!request.memory)
    resources.memory = std::min(resources.memory, config.limits.memory.value_or(kUnlimited));
  require_memory(config, resources);

  SweepReport report{.folder = folder.root, .interrupted = true};
  RunOptions options;
  options.notify = library::noting_in(report.notes);
  options.show = [show = progress_of(effort)](const SweepProgress& now) {
    show({static_cast<std::int64_t>(now.finished), "computations", now.fraction, now.example});
  };
  Plan plan(config);
  report.cut = limit_met_by([&] {
    adopt_folder(config, folder);
    const SweepOutcome outcome = run_stages(plan, folder, resources, options);
    report.finished = outcome.finished;
    report.skipped = outcome.skipped;
    if (outcome.left > 0) {
      resources.budget().check();
      throw Halt(Stop::kInterrupt);
    }
    report.problems = merge_after(outcome, plan, folder, resources, options.notify);
    report.interrupted = false;
  });
  return report;
}

VerifyReport verify_sweep(const VerifyRequest& request, const Effort& effort) {
  if (request.path.extension() == ".json")
    throw InputError(about(
        request.path, "these are no results; the command nimsweep verify checks a certificate"));
  Resources resources = library::resources_of(effort);
  resources.memory = library::pool_size(request.memory);
  VerifyReport report;
  const AuditListener listener{library::noting_in(report.faults), library::noting_in(report.notes),
                               progress_of(effort)};
  const Audit done = library::in_reach("the check", resources,
                                       [&] { return audit(request, resources, listener); });
  report.cut = done.found.cut;
  write_table(&report.totals, Format::kCsv, done.totals());
  write_table(&report.verdicts, Format::kCsv, done.table_of(done.found.verdicts));
  return report;
}

}  // namespace nimsweep
