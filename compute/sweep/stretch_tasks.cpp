#include "compute/sweep/stretch_tasks.hpp"

#include <functional>
#include <utility>
#include <vector>

#include "compute/normal/normal_engine.hpp"

namespace nimsweep {
namespace {

/// Each file is a part with one record. Any that cannot be read is passed over, which only means
/// that its heaps are confirmed again.
void for_each_stretch_file(const Job& job, const Folder& folder,
                           const std::function<void(const Path&, const Record&)>& visit) {
  if (job.search_to == 0) return;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder.stretches(), absent)) {
    const Path& path = entry.path();
    if (path.extension() != ".part" || path.filename().string().starts_with('.')) continue;
    try {
      for (const Record& record : read_index(File::open_to_read(path), path)) {
        if (record.key == job.key().without_stages()) visit(path, record);
      }
    } catch (const Error&) {
      continue;
    }
  }
}

HeapRange share_of(HeapRange all, const Shard& shard) {
  const auto boundary = [&](std::int64_t index) {
    return index == shard.count ? all.end : all.first + all.size() / shard.count * index;
  };
  return {boundary(shard.index), boundary(shard.index + 1)};
}

void publish_stretches(const Job& job, const Folder& folder, const Shard& shard,
                       const NormalEngine& engine, std::span<const Stretch> stretches) {
  prepare_folder(folder.stretches());
  PartWriter part(folder.stretches() / folder.new_part(shard.label()).filename());
  part.add({job.key().without_stages(), Stop::kCheckpoint},
           [&](StateWriter& out) { engine.export_stretches(out, stretches); });
  part.publish();
}

Heap confirm_share_of(const Job& job, const Folder& folder, const Shard& shard,
                      NormalEngine& engine, Budget budget) {
  budget.max_heap = job.max_heap;
  budget.max_work = job.max_work;
  budget.search_to = job.search_to;
  const HeapRange share = share_of(engine.due_in_stretches(budget), shard);
  Heap heaps = 0;
  for (bool has_more = true; has_more;) {
    budget.pause_at = after(job.settings->limits.checkpoint_interval);
    std::vector<Stretch> fresh;
    const auto cut = limit_met_by([&] { has_more = engine.confirm_share(share, budget, fresh); });
    if (!fresh.empty()) publish_stretches(job, folder, shard, engine, fresh);
    for (const Stretch& stretch : fresh) heaps += stretch.size();
    if (cut) throw Halt(*cut);
  }
  return heaps;
}

}  // namespace

Heap confirm_stretches(std::span<const Job> jobs, const Folder& folder, const Catalog& catalog,
                       const Resources& resources, const Shard& shard) {
  remove_abandoned_drafts(folder.stretches());
  Heap heaps = 0;
  for (const Job& job : jobs) {
    const Catalog::Entry* start = starting_record(job, catalog);
    if (job.search_to == 0 || start == nullptr || is_finished(job_state(job, catalog))) continue;
    MemoryPool pool(resources.free_memory());
    Solver solver(job.rule, Goal::kValues, pool, {.keep_values = job.settings->store_values});
    const auto saved = catalog.open(start->record.key, resources.budget());
    if (!saved || solver.normal() == nullptr) continue;
    solver.restore(saved->state);
    take_stretches(job, folder, false, solver);
    resources.run([&](const Budget& budget) {
      heaps += confirm_share_of(job, folder, shard, *solver.normal(), budget);
    });
  }
  return heaps;
}

void take_stretches(const Job& job, const Folder& folder, bool leaves_more, Solver& solver) {
  NormalEngine* engine = solver.normal();
  if (engine == nullptr) return;
  if (leaves_more) engine->leave_stretches();
  for_each_stretch_file(job, folder, [&](const Path& path, const Record& record) {
    File file = File::open_to_read(path);
    check_record(file, path, record, {});
    engine->import_stretches(RecordReader(std::move(file), path, record));
  });
}

void remove_stretches(const Job& job, const Folder& folder) {
  for_each_stretch_file(job, folder, [](const Path& path, const Record&) {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  });
}

}  // namespace nimsweep
