// The computations that a config calls for. Rules with the same standard form share one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "compute/result/rule_result.hpp"
#include "compute/store/catalog.hpp"
#include "compute/sweep/config.hpp"

namespace nimsweep {

/// One standard form in one kind of play, under one set of settings.
struct Job {
  /// A rule of the config, whose heap n + `shift` is the job's heap n.
  struct Member {
    std::size_t row;
    Heap shift;
  };

  Rule rule;
  Play play;
  /// Far enough for every member.
  Heap max_heap;
  std::int64_t max_work;
  std::vector<Member> members;
  /// 0 in normal play.
  std::int64_t solving_work = 0;
  /// The config's `max_heap`, in the members' own numbering.
  Heap asked_heap = 0;
  /// A hash of all else that shapes the results: the members, and how far genus and counts go. A
  /// record with another holds a state that is still good, but must get new results.
  std::uint64_t request = 0;
  /// Far enough for every member, or 0.
  Heap search_to = 0;
  /// The stages that have taken its members, and the settings that result.
  StageSet stages = 0;
  std::shared_ptr<const Settings> settings = {};

  [[nodiscard]] RecordKey key() const { return {rule.code(), play, stages}; }
  /// The stage in which it runs.
  [[nodiscard]] std::size_t stage() const { return std::bit_width(stages); }
};

/// The rules that a stage takes, by Play and in order, and the twins that it leaves out.
struct Choice {
  struct Skip {
    std::size_t row;
    Play play;
    std::size_t taken_instead;
  };
  std::array<std::vector<std::size_t>, 2> rows;
  std::vector<Skip> skips;
};

/// The jobs of the stages whose rules are chosen so far. The config must outlive it.
class Plan {
 public:
  /// What a stage chose: the rules that it takes in any kind of play, and those that it only skips.
  struct Tally {
    std::size_t rules = 0;
    std::size_t twins = 0;
    std::size_t end_job = 0;
  };

  /// Plans stage 0.
  explicit Plan(const Config& config);

  /// Plans the next stage. Spans of jobs from before are no longer valid.
  void add_stage(const Choice& choice);

  [[nodiscard]] const Config& config() const { return *config_; }

  /// One for each stage that is planned, from stage 0.
  [[nodiscard]] std::span<const Tally> stages() const { return stages_; }
  [[nodiscard]] bool is_complete() const { return stages_.size() > config_->stages.size(); }

  [[nodiscard]] std::span<const Job> jobs() const { return jobs_; }
  [[nodiscard]] std::span<const Job> jobs(std::size_t stage) const;

  /// The job that takes a rule furthest, or null if none is asked for.
  [[nodiscard]] const Job* last_job(std::size_t row, Play play) const;

  /// The rule that a stage after that job took in place of this one.
  [[nodiscard]] const Rule* skipped_for(std::size_t row, Play play) const;

  /// The row of that rule, or of the one for which that was skipped in turn. Or else `row` itself.
  [[nodiscard]] std::size_t stand_in(std::size_t row, Play play) const;

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};
  struct Course {
    std::uint32_t last_job = kNone;
    std::uint32_t skipped_for = kNone;
  };

  const Config* config_;
  std::vector<Job> jobs_;
  std::vector<Tally> stages_;
  /// By row and Play.
  std::vector<std::array<Course, 2>> courses_;
};

/// The record that tells how far a job has got: its own, or one of the stages that led up to it if
/// that is further. Null if there is none.
[[nodiscard]] const Catalog::Entry* current_record(const Job& job, const Catalog& catalog);

/// The record to go on from. That may also be of other stages, if it is within the job's limits.
[[nodiscard]] const Catalog::Entry* starting_record(const Job& job, const Catalog& catalog);

/// What messages call a job, by its first member: `'0.07' in normal play`.
[[nodiscard]] std::string name_of(const Job& job, const Config& config);

/// The limit that `stop` names, in the units of Record::limit, for a process that may use
/// `process_memory`.
[[nodiscard]] std::int64_t limit_for(Stop stop, const Job& job, std::int64_t process_memory);

enum class JobState : std::uint8_t {
  kDone,        ///< Proved, or at its last heap.
  kStopped,     ///< At a limit that has not been raised since.
  kRunning,     ///< Some process is working on it.
  kUnfinished,  ///< Saved part of the way.
  kFailed,      ///< The last attempt ended in an error.
  kMissing,     ///< Nothing is saved.
};

[[nodiscard]] std::string_view to_string(JobState state);

/// Whether a run would leave the job as it is.
constexpr bool is_finished(JobState state) {
  return state == JobState::kDone || state == JobState::kStopped;
}

/// kDone, kStopped or kUnfinished, by the job's best record alone.
[[nodiscard]] JobState record_state(const Job& job, const Record& record,
                                    std::int64_t process_memory = 0);

/// Never kRunning, which the parts cannot tell. With no `process_memory`, a stop for lack of memory
/// stands.
[[nodiscard]] JobState job_state(const Job& job, const Catalog& catalog,
                                 std::int64_t process_memory = 0);

}  // namespace nimsweep
