#include "nimsweep/results.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/positions/choose_evaluator.hpp"
#include "compute/base/text.hpp"
#include "compute/sequence/stored_sequence.hpp"
#include "library/results_state.hpp"
#include "library/source.hpp"

namespace nimsweep {
namespace {

struct StoredSource final : Sequence::Source {
  StoredSource(std::shared_ptr<const Results> file, std::size_t row, Play kind)
      : results(std::move(file)),
        rule(results->rule(row)),
        play(kind),
        sequence(StoredSequence::open(rule, play)) {}

  Findings findings() override { return rule.in(play).findings.value(); }
  Heap known() override { return sequence->known(); }
  void read(Heap first, std::span<Value> values) override { sequence->read(first, values); }

  /// Keeps the file open.
  std::shared_ptr<const Results> results;
  StoredRule rule;
  Play play;
  std::optional<StoredSequence> sequence;
};

}  // namespace

std::size_t ResultsFile::State::row_of(const Rule& rule) const {
  if (const auto row = results.find(rule.code())) return *row;
  throw InputError(about(results.path(), "it has no rule " + quote(rule.code())));
}

const Table::Column& ResultsFile::State::column(std::string_view name) const {
  if (const Table::Column* found = facts.find(name)) return *found;
  throw InputError(about(results.path(), "it has no column " + quote(name)));
}

ResultsFile::ResultsFile(const std::filesystem::path& path)
    : state_(std::make_shared<const State>(path)) {}

std::vector<Rule> ResultsFile::rules() const {
  std::vector<Rule> rules;
  rules.reserve(state_->facts.rows());
  for (std::size_t row = 0; row < state_->facts.rows(); ++row)
    rules.push_back(parse_rule(state_->results.code(row)));
  return rules;
}

std::string ResultsFile::config() const { return state_->results.config(); }

bool ResultsFile::has(const Rule& rule, Play play) const {
  const auto row = state_->results.find(rule.code());
  return row && state_->results.series(*row, sequence_of(play)).has_value();
}

Sequence ResultsFile::sequence(const Rule& rule, Play play) const {
  auto source = std::make_unique<StoredSource>(
      std::shared_ptr<const Results>(state_, &state_->results), state_->row_of(rule), play);
  if (source->sequence) return Sequence(std::move(source));
  throw InputError(about(state_->results.path(), fmt::format("it has no results in {} play for {}",
                                                             to_string(play), quote(rule.code()))));
}

std::vector<std::string> ResultsFile::columns() const { return state_->facts.column_names(); }

std::optional<std::int64_t> ResultsFile::number(const Rule& rule, std::string_view column) const {
  if (!std::holds_alternative<std::vector<std::int64_t>>(state_->column(column).cells))
    throw InputError(fmt::format("column {}: it holds text, not numbers", quote(column)));
  return state_->facts.number(column, state_->row_of(rule));
}

std::optional<std::string> ResultsFile::text(const Rule& rule, std::string_view column) const {
  const Cell cell = state_->column(column)[state_->row_of(rule)];
  if (const auto* words = std::get_if<std::string_view>(&cell)) return std::string(*words);
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return std::to_string(*count);
  return std::nullopt;
}

PositionAnswer ResultsFile::solve(const Rule& rule, Play play,
                                  const std::vector<LargeNumber>& heaps, const Effort& effort,
                                  std::size_t most_listed) const {
  const std::pair asked(state_->row_of(rule), play);
  if (std::exchange(state_->answered, asked) != asked) state_->answers = {};
  const auto load = [&](Heaps position, const Resources& resources) {
    auto evaluator = load_evaluator(state_->results, rule, play, position, resources.budget(),
                                    MemoryPool::unlimited());
    if (evaluator) return evaluator;
    throw OutOfReach(
        Stop::kMaxHeap,
        about(
            state_->results.path(),
            fmt::format("what it holds of {} in {} play does not decide the position and its moves",
                        quote(rule.code()), to_string(play))));
  };
  return state_->answers.give(rule, heaps, most_listed, effort, load);
}

}  // namespace nimsweep
