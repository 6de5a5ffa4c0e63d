// The tables that write themselves: those with a row for each rule, and the sequences, which may be
// too long to hold.
#pragma once

#include <span>
#include <string>

#include "analysis/tables/export.hpp"

namespace nimsweep {

void write_summary(Export& job);
void write_statistics(Export& job);
void write_overview(Export& job);
/// The heaps `from` to `to` of each `rule` agree with those of its `twin` from `twin_from` on.
void write_twins(Export& job);

/// Values or outcomes, by the job's kind of play.
void write_terms(Export& job);
void write_p_heaps(Export& job);
/// In periodic_layout.cpp.
void write_layout(Export& job);

/// Throws InputError if none of the rules has results in the job's kind of play.
Heap furthest_heap(const Export& job);

/// The last heap asked for that is known. The first rule that falls short is noted.
[[nodiscard]] Heap last_heap(Export& job, const RuleResult& result, Heap usual);

/// The config's name for the sweep, or else that of the folder.
[[nodiscard]] std::string sweep_name(const Results& results);

/// A row for each kind of play that the sweep has, counting the given rows of the summary. The
/// columns are sweep, play, rules, proved, observed, none, missing, and the least_reached and
/// most_reached of the rules without a proof. If a rule is missing, there is no least reach. Then
/// `observed` is counted again, in two parts: observed_periodic and observed_no_p_heap. The
/// columns proved_saltus and observed_saltus count the periods that have a saltus.
[[nodiscard]] Table overview(const Results& results, std::span<const std::size_t> rows);

/// A column for the summary. In the given rows, it has no_p_heap_in_words() of the rule.
[[nodiscard]] Table::Column no_p_heap_column(std::string name, const Results& results,
                                             std::span<const std::size_t> rows);

/// The columns of a stored table, less those that only say where a series lies.
[[nodiscard]] std::vector<std::string> exported_columns(const Table& table);

}  // namespace nimsweep
