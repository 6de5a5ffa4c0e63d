#include "analysis/audit/check_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <tuple>

#include "nimsweep/version.hpp"

namespace nimsweep {
namespace {

/// Larger sweeps would fill the cache, and have too many rules for a report.
constexpr std::size_t kMostVerdictsKept = std::size_t{1} << 17;

Path verdicts_file(const ResultsReader& results) {
  const std::string build = fmt::format("{} {}", version(), commit());
  return cache_file(fmt::format("verdicts-{}-{:08x}.txt", results.identity(),
                                checksum(std::as_bytes(std::span(build)))));
}

auto subject_of(const Verdict& verdict) { return std::pair(verdict.row, verdict.play); }

/// A check that leaves nothing out outranks even a fault, which may have been a failed read.
auto strength_of(const Verdict& verdict) {
  return std::tuple(verdict.not_confirmed.empty(), !verdict.fault.empty(), verdict.proof_confirmed,
                    verdict.confirmed_to, -std::ssize(verdict.not_confirmed));
}

}  // namespace

Path cache_file(std::string_view name) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  const bool has_cache = cache != nullptr && Path(cache).is_absolute();
  if (!has_cache && home == nullptr) throw Error("neither XDG_CACHE_HOME nor HOME is set");
  return (has_cache ? Path(cache) : Path(home) / ".cache") / "nimsweep" / name;
}

std::vector<Verdict> recall_verdicts(const ResultsReader& results) try {
  std::vector<Verdict> verdicts;
  std::ifstream in(verdicts_file(results));
  Verdict verdict;
  for (bool misere = false; in >> verdict.row >> misere >> verdict.confirmed_to >>
                            verdict.reached >> verdict.claims_proof >> verdict.proof_confirmed >>
                            std::quoted(verdict.fault) >> std::quoted(verdict.confirmed) >>
                            std::quoted(verdict.not_confirmed);) {
    verdict.play = misere ? Play::kMisere : Play::kNormal;
    verdicts.push_back(verdict);
  }
  return verdicts;
} catch (const Error&) {
  return {};
}

void keep_verdicts(const ResultsReader& results, std::span<const Verdict> verdicts) try {
  if (verdicts.size() > kMostVerdictsKept) return;
  const std::vector<Verdict> earlier = recall_verdicts(results);
  std::vector<const Verdict*> all;
  for (const std::span run : {verdicts, std::span(earlier)}) {
    for (const Verdict& verdict : run) all.push_back(&verdict);
  }
  std::ranges::stable_sort(all, [](const Verdict* a, const Verdict* b) {
    return std::pair(subject_of(*a), strength_of(*b)) < std::pair(subject_of(*b), strength_of(*a));
  });
  const auto same = [](auto* a, auto* b) { return subject_of(*a) == subject_of(*b); };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());

  std::ostringstream out;
  for (const Verdict* verdict : all) {
    out << verdict->row << ' ' << (verdict->play == Play::kMisere) << ' ' << verdict->confirmed_to
        << ' ' << verdict->reached << ' ' << verdict->claims_proof << ' '
        << verdict->proof_confirmed << ' ' << std::quoted(verdict->fault) << ' '
        << std::quoted(verdict->confirmed) << ' ' << std::quoted(verdict->not_confirmed) << '\n';
  }
  const Path file = verdicts_file(results);
  prepare_folder(file.parent_path());
  publish_text(file, out.view());
} catch (const Error&) {
  return;  // The report then says that it knows of no check.
}

}  // namespace nimsweep
