#include "compute/store/compaction.hpp"

#include <algorithm>
#include <optional>

namespace nimsweep {
namespace {

/// A part is rewritten if more than one byte in so many is of no use. So the parts take at most
/// 8/7 of what they must, and each byte that is freed costs fewer than 7 that are copied.
constexpr std::uint64_t kBytesForOneWasted = 8;

/// Clusters also limit the number of files, so small parts are joined when there are many.
constexpr std::uint64_t kSmallPart = std::uint64_t{256} << 10;
constexpr std::int64_t kMostSmallParts = 16;
constexpr std::uint64_t kJoinedPart = std::uint64_t{64} << 20;

/// The furthest state of a rule is kept in case it is asked for again. So is the one that took the
/// longest, which may have confirmed fewer heaps, but searched further.
bool is_worth_keeping(const Catalog::Entry& entry, const Catalog& catalog) {
  const Catalog::Entry* furthest = catalog.furthest(entry.record.key);
  const auto time_of = [](const Catalog::Entry* some) { return some->record.milliseconds; };
  return &entry == furthest ||
         (!furthest->record.proved &&
          &entry == std::ranges::max(catalog.in_all_stages(entry.record.key), {}, time_of));
}

/// For each part, its records that are of use.
std::vector<std::vector<const Catalog::Entry*>> useful_records(const Catalog& catalog,
                                                               const Compaction& how) {
  std::vector<std::vector<const Catalog::Entry*>> useful(catalog.parts().size());
  for (const auto& [key, entry] : catalog.states()) {
    if (how.is_needed(key) || is_worth_keeping(entry, catalog))
      useful[entry.part].push_back(&entry);
  }
  for (const auto& [key, entry] : catalog.failures()) {
    if (catalog.failure(key) != nullptr) useful[entry.part].push_back(&entry);
  }
  return useful;
}

void remove_part(const Path& path) {
  std::error_code ignored;  // Another process may have been quicker.
  std::filesystem::remove(path, ignored);
}

}  // namespace

std::vector<Path> compact(const Catalog& catalog, const Compaction& how, const Budget& budget) {
  const auto useful = useful_records(catalog, how);
  const auto is_small = [](const Catalog::Part& part) { return part.size < kSmallPart; };
  const bool joins_small_parts = std::ranges::count_if(catalog.parts(), is_small) > kMostSmallParts;

  std::vector<Path> left;
  std::optional<PartWriter> joined;
  std::vector<Path> emptied;
  const auto publish = [&] {
    joined->publish();
    left.push_back(joined->path());
    joined.reset();
    std::ranges::for_each(emptied, remove_part);
    emptied.clear();
  };
  for (std::size_t i = 0; i < useful.size(); ++i) {
    const Catalog::Part& part = catalog.parts()[i];
    std::uint64_t wasted = part.size;
    for (const Catalog::Entry* entry : useful[i]) wasted -= entry->record.size;
    const bool is_due =
        wasted * kBytesForOneWasted > part.size || (joins_small_parts && is_small(part));
    if (part.damage.empty() && useful[i].empty()) {
      remove_part(part.path);
    } else if (part.damage.empty() && is_due && how.moves_records) {
      if (!joined) joined.emplace(catalog.folder().new_part("compacted"));
      for (const Catalog::Entry* entry : useful[i])
        joined->copy(entry->record, catalog.source(*entry), budget);
      emptied.push_back(part.path);
      if (joined->size() >= kJoinedPart) publish();
    } else {
      left.push_back(part.path);
    }
  }
  if (joined) publish();
  std::ranges::sort(left);
  return left;
}

}  // namespace nimsweep
