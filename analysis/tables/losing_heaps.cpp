#include "analysis/tables/losing_heaps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "analysis/format/escape.hpp"
#include "analysis/format/latex.hpp"
#include "analysis/format/sequence_writer.hpp"
#include "analysis/format/wording.hpp"
#include "analysis/tables/sweep_tables.hpp"
#include "compute/base/text.hpp"
#include "compute/rules/parse.hpp"
#include "compute/sequence/for_each_value.hpp"
#include "compute/sequence/stored_sequence.hpp"
#include "compute/store/schema.hpp"

namespace nimsweep {
namespace {

std::vector<Heap> p_heaps_between(const Export& job, const StoredRule& stored, Heap first,
                                  Heap last) {
  std::vector<Heap> heaps;
  const ValueSource source = StoredSequence::open(stored, job.play).value().source();
  for_each_value(first, last + 1, with_checks(source, job.request.scope.budget),
                 [&](Heap heap, Value term) {
                   if (is_losing(job.play, term)) heaps.push_back(heap);
                 });
  return heaps;
}

/// The proved period, unless the user asks for a range of heaps.
std::optional<Period> period_for_all(const Export& job, const StoredRule& stored) {
  return job.request.scope.from || job.request.scope.to ? std::nullopt
                                                        : stored.in(job.play).proof();
}

std::string range_in_words(Heap first, Heap last) {
  return first > 0 ? fmt::format("from {} to {}", first, last) : fmt::format("up to {}", last);
}

template <class Heaps>
std::string latex_list(const Heaps& heaps) {
  return latex_formulas(fmt::format("{}", fmt::join(heaps, " ")));
}

std::string all_p_heaps(const Export& job, const StoredRule& stored, const Period& period) {
  const std::vector<Heap> early = p_heaps_between(job, stored, 0, period.preperiod - 1);
  std::set<Heap> residues;
  for (const Heap heap :
       p_heaps_between(job, stored, period.preperiod, period.preperiod + period.period - 1))
    residues.insert(heap % period.period);
  if (residues.empty())
    return early.empty() ? "no heap is P" : "the only P heaps are " + latex_list(early);
  std::string text = "the P heaps are " + (early.empty() ? "" : latex_list(early) + ", and ");
  text += fmt::format("all $n \\ge {}$", period.preperiod);
  if (std::ssize(residues) == period.period) return text;
  return fmt::format(R"tex({} with $n \equiv$~{} $(\mathrm{{mod}}\ {})$)tex", text,
                     latex_list(residues), period.period);
}

std::string p_heap_sentence(Export& job, const StoredRule& stored) {
  const std::string subject =
      escape_latex(fmt::format("In {} of {}", play_in_words(job.play), short_label(stored.code)));
  if (const auto period = period_for_all(job, stored))
    return fmt::format("{}, {}.", subject, all_p_heaps(job, stored, *period));
  const Heap first = job.request.scope.from.value_or(0);
  const Heap last = last_heap(job, stored, std::max<Heap>(stored.in(job.play).reached(), 0));
  if (last < first) return subject + ", these heaps were not computed.";
  const std::vector<Heap> heaps = p_heaps_between(job, stored, first, last);
  const std::string range = range_in_words(first, last);
  return heaps.empty()
             ? fmt::format("{}, no heap {} is P.", subject, range)
             : fmt::format("{}, the P heaps {} are {}.", subject, range, latex_list(heaps));
}

Heap modulus_of(const Export& job, const StoredRule& stored) {
  if (job.request.scope.period) return *job.request.scope.period;
  if (const auto period = stored.in(job.play).findings.value().period) return period->period;
  throw InputError(
      fmt::format("no period of {} was found in {} play, or only one with a saltus; choose the "
                  "modulus with --period",
                  quote(stored.code), to_string(job.play)));
}

}  // namespace

void write_p_heap_sentences(Export& job) {
  furthest_heap(job);  // Throws if the results hold nothing for these rules.
  const Frame frame = latex_float(job.request.caption);
  std::string text = frame.opening + "\\begingroup\\sloppy\n";
  // A float centres its lines.
  if (!frame.opening.empty()) text += "\\leftskip=0pt\\rightskip=0pt\\parfillskip=0pt plus 1fil\n";
  const std::optional<Stop> cut = limit_met_by([&] {
    for (const std::size_t row : job.rows) {
      job.request.scope.budget.check();
      text += p_heap_sentence(job, job.results.rule(row)) + "\\par\n";
    }
  });
  write_text(job.out, text + "\\endgroup\n" + frame.closing);
  if (cut) throw Halt(*cut);
}

void write_residues(Export& job) {
  furthest_heap(job);  // Throws if the results hold nothing for these rules.
  const StoredRule stored = job.results.rule(job.rows.front());
  const Findings& findings = stored.in(job.play).findings.value();
  const Heap modulus = modulus_of(job, stored);
  std::optional<Period> period = period_for_all(job, stored);
  if (period && modulus % period->period != 0) period.reset();
  const Heap first = job.request.scope.from.value_or(0);
  // The last `modulus` heaps of a proved period stand for all later ones.
  const Heap last = period ? std::min(period->preperiod - 1, kHeapLimit - modulus) + modulus
                           : last_heap(job, stored, findings.reached);
  std::map<Heap, std::vector<Heap>> classes;
  for (const Heap heap : p_heaps_between(job, stored, first, last))
    classes[heap % modulus].push_back(heap);

  const bool for_programs = !is_for_people(job.format);
  Table table(classes.size());
  table.numbers("residue");
  table.texts("heaps");
  if (period || for_programs) table.numbers("all_from");
  std::size_t row = 0;
  for (auto& [residue, heaps] : classes) {
    for (Heap next = last + 1; period && !heaps.empty() && heaps.back() + modulus >= next;
         heaps.pop_back())
      next = table.numbers("all_from")[row] = heaps.back();
    table.numbers("residue")[row] = residue;
    table.texts("heaps")[row++] = fmt::format("{}", fmt::join(heaps, " "));
  }
  if (for_programs) table.numbers("listed_to").assign(table.rows(), last);

  const std::string words =
      fmt::format("P heaps of {} in {}{}, by residue mod {}: {}.{}", short_label(stored.code),
                  play_in_words(job.play), period ? "" : ", " + range_in_words(first, last),
                  modulus, findings_in_words(stored, job.play),
                  period ? " From the heap in the last column on, the whole class is P." : "");
  write_table(job.out, job.format, table, all_rows(table), table.column_names(), {{}, {"heaps"}},
              job.request.scope.budget, job.request.caption.with_own(words));
}

}  // namespace nimsweep
