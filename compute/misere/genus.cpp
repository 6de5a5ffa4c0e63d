#include "compute/misere/genus.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "compute/base/text.hpp"
#include "compute/rules/shape.hpp"
#include "nimsweep/moves.hpp"

namespace nimsweep {
namespace {

/// Sets of terms are the bits of one word.
constexpr int kMaxTerm = 61;
struct TermTooLarge {};

constexpr std::size_t kPositionsPerCheck = 256;

constexpr std::uint64_t bit(unsigned n) { return std::uint64_t{1} << n; }

std::uint8_t mex(std::uint64_t set) {
  const int least = std::countr_one(set);
  if (least > kMaxTerm) throw TermTooLarge();
  return static_cast<std::uint8_t>(least);
}

/// The nim heaps of `set`, each with *1 added.
std::uint64_t with_one(std::uint64_t set) {
  constexpr std::uint64_t kEven = 0x5555555555555555;
  return (set & kEven) << 1 | (set >> 1 & kEven);
}

/// Term k, where the last two of `terms` alternate for ever.
unsigned term(std::u16string_view terms, std::size_t k) {
  return terms[k < terms.size() ? k : terms.size() - 2 + (k - terms.size()) % 2];
}

}  // namespace

GenusSearch::GenusSearch(const Rule& rule, MemoryPool& pool)
    : rule_(require_shape(rule, kAnyRule, "the genus")),
      entries_(pool),
      words_(pool),
      slots_(pool) {}

std::uint32_t& GenusSearch::slot_of(std::u16string_view key) {
  for (std::size_t i = std::hash<std::u16string_view>()(key);; ++i) {
    std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
    if (slot == 0 || key_of(entries_[slot - 1]) == key) return slot;
  }
}

void GenusSearch::make_room(std::size_t entries, std::size_t words) {
  if (entries > UINT32_MAX / 2) throw std::bad_alloc();
  entries_.make_room(entries);
  words_.make_room(words);
  if (2 * entries <= slots_.size()) return;
  slots_ = Buffer<std::uint32_t>(slots_.pool(), std::bit_ceil(2 * entries));
  for (std::uint32_t i = 0; i < entry_count_; ++i) slot_of(key_of(entries_[i])) = i + 1;
}

std::uint32_t GenusSearch::add(Entry entry, const Key& key, Terms terms) {
  make_room(entry_count_ + 1, word_count_ + key.size() + terms.size());
  entry.start = word_count_;
  entry.heaps = static_cast<std::uint16_t>(key.size());
  entry.terms = static_cast<std::uint16_t>(terms.size());
  std::ranges::copy(terms, std::ranges::copy(key, &words_[word_count_]).out);
  word_count_ += key.size() + terms.size();
  entries_[entry_count_] = entry;
  slot_of(key) = static_cast<std::uint32_t>(entry_count_ + 1);
  return static_cast<std::uint32_t>(entry_count_++);
}

void GenusSearch::classify(Entry& entry, Terms terms, const Options& options) const {
  const unsigned value = entry.value;
  const unsigned first = terms[0];
  // As in Winning Ways, a wild option does no harm if it can be answered by tame moves back to the
  // same Grundy value and to the same misère value.
  bool answered = true;
  bool all_tame = true;
  for (const auto& [number, option] : options) {
    const Entry& theirs = entries_[number];
    const unsigned added = option->one ^ option->twos % 2 * 2;
    if (theirs.tame) {
      entry.tame_values |= bit(theirs.value ^ added);
      entry.tame_terms |= bit(term(terms_of(theirs), option->twos) ^ option->one);
      continue;
    }
    all_tame = false;
    const std::uint64_t replies = option->twos > 0 ? theirs.tame_values : theirs.tame_terms;
    answered = answered && (theirs.tame_values & bit(value ^ added)) != 0 &&
               (replies & bit(first ^ added)) != 0;
  }
  // The short symbols stand for these terms.
  const auto goes_on_from = [&](unsigned base) {
    return terms.size() <= 3 && term(terms, 1) == (base ^ 2) && term(terms, 2) == base;
  };
  entry.tame = answered && (first == value || first + value == 1) && goes_on_from(value) &&
               mex(entry.tame_values) == value && mex(entry.tame_terms) == first;
  entry.restive = all_tame && value < 2 && first > 1 && goes_on_from(first < 4 ? first : value);
}

std::u16string GenusSearch::find_terms(const Options& options) const {
  std::size_t longest = 0;
  for (const auto& option : options)
    longest = std::max<std::size_t>(longest, entries_[option.first].terms);
  std::u16string terms;
  const auto repeats = [&] { return terms.size() > 2 && terms.back() == terms[terms.size() - 3]; };
  while (terms.size() < longest || !repeats()) {
    // A move in one copy of *2 leaves *1 or nothing.
    std::uint64_t set = terms.empty() ? 0 : bit(terms.back()) | bit(terms.back() ^ 1U);
    for (const auto& [number, option] : options) {
      set |= bit(term(terms_of(entries_[number]), terms.size() + option->twos) ^ option->one);
    }
    terms.push_back(mex(set));
  }
  while (repeats()) terms.pop_back();
  return terms;
}

std::uint32_t GenusSearch::solve(const Key& key, const Budget& budget) {
  if (const std::uint32_t slot = slot_of(key); slot != 0) return slot - 1;
  Options options;
  std::uint64_t values = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (i > 0 && key[i] == key[i - 1]) continue;
    const Key rest = Key(key).erase(i, 1);
    for (const Option& option : heaps_[key[i]].options) {
      Key next(rest.size() + option.heaps.size(), 0);
      std::ranges::merge(rest, option.heaps, next.begin());
      const std::uint32_t number = solve(next, budget);
      options.emplace_back(number, &option);
      values |= bit(entries_[number].value ^ option.one ^ option.twos % 2 * 2);
    }
  }
  Entry entry{.value = mex(values)};
  const std::u16string terms = find_terms(options);
  classify(entry, terms, options);
  if (static_cast<std::int64_t>(entry_count_) >= budget.max_work) throw Halt(Stop::kWork);
  if (entry_count_ % kPositionsPerCheck == 0) budget.check();
  return add(entry, key, terms);
}

std::optional<unsigned> GenusSearch::nim_of_sum(Heap a, Heap b, Heap c) const {
  unsigned sum = 0;
  for (const Heap part : {a, b, c}) {
    const auto nim = heaps_[part].nim;
    if (!nim || std::min(sum, *nim) > 1) return std::nullopt;
    sum ^= *nim;
  }
  return sum;
}

std::uint64_t GenusSearch::nim_options_of_sum(Heap a, Heap b, Heap c) const {
  const auto beside = [&](const HeapFacts& moved, std::optional<unsigned> other) -> std::uint64_t {
    if (!other) return 0;
    if (*other < 2) return *other == 0 ? moved.nim_options : with_one(moved.nim_options);
    return (moved.nim_options & 1) << *other | (moved.nim_options >> 1 & 1) << (*other ^ 1);
  };
  return beside(heaps_[a], nim_of_sum(b, c)) | beside(heaps_[b], nim_of_sum(a, c)) |
         beside(heaps_[c], nim_of_sum(a, b));
}

GenusSearch::HeapFacts GenusSearch::list_options(Heap heap) const {
  HeapFacts facts;
  for_each_wide_move(rule_, heap, [&](const WideMove& move) {
    Option& option = facts.options.emplace_back();
    for (const Heap part : {move.third, move.smaller, move.larger}) {
      if (const auto nim = heaps_[part].nim; nim && *nim < 4) {
        option.twos += *nim / 2;
        option.one ^= *nim % 2;
      } else {
        option.heaps += static_cast<char16_t>(part);
      }
    }
    if (const auto nim = nim_of_sum(move.smaller, move.larger, move.third))
      facts.nim_options |= bit(*nim);
  });
  const auto fields = [](const Option& o) { return std::tie(o.heaps, o.twos, o.one); };
  const auto same = [&](const Option& a, const Option& b) { return fields(a) == fields(b); };
  std::ranges::sort(facts.options, {}, fields);
  facts.options.erase(std::unique(facts.options.begin(), facts.options.end(), same),
                      facts.options.end());
  facts.options.shrink_to_fit();
  return facts;
}

bool GenusSearch::equals_nim_heap(Heap heap, const Entry& entry) const {
  const unsigned m = entry.value;
  bool equal = std::countr_one(heaps_[heap].nim_options) == entry.value;
  for_each_wide_move(rule_, heap, [&](const WideMove& move) {
    equal = equal && (nim_of_sum(move.smaller, move.larger, move.third) ||
                      (nim_options_of_sum(move.smaller, move.larger, move.third) & bit(m)) != 0);
  });
  return equal && (m > 0 || terms_of(entry)[0] != 0);
}

Genus GenusSearch::next_genus(const Budget& budget) {
  const Heap heap = std::ssize(heaps_) - 1;
  // The position without heaps has the genus 0^120.
  if (entry_count_ == 0) add({}, Key(), Terms(u"\1\2\0", 3));
  const bool dead = heaps_[heap].options.empty();
  const std::uint32_t number = solve(dead ? Key() : Key(1, static_cast<char16_t>(heap)), budget);
  Entry& entry = entries_[number];
  Genus genus{std::to_string(entry.value), terms_of(entry)[0] == 0};
  if (equals_nim_heap(heap, entry)) {
    heaps_[heap].nim = entry.value;
    entry.tame = true;
    return genus;
  }
  const Terms shown = terms_of(entry).substr(0, entry.tame || entry.restive ? 1 : entry.terms);
  const std::vector<unsigned> terms(shown.begin(), shown.end());
  genus.symbol += std::ranges::max(terms) < 10 ? fmt::format("^{}", fmt::join(terms, ""))
                                               : fmt::format("^({})", fmt::join(terms, ","));
  return genus;
}

Stop GenusSearch::advance(const Budget& budget) {
  // Up to here the moves are so few that even a search without time should list them.
  constexpr std::size_t kQuickHeaps = 64;
  // After a restore, the heaps that are known go by again, since their options are not saved.
  while (std::ssize(found_) <= budget.max_heap && refused_ < budget.max_work) {
    const std::size_t done = heaps_.size();
    const std::optional<Stop> stop = limit_met_by([&] {
      try {
        if (done >= kQuickHeaps) budget.check();
        heaps_.push_back(list_options(std::ssize(heaps_)));
        Genus genus = next_genus(budget);
        if (done == found_.size()) found_.push_back(std::move(genus));
      } catch (const TermTooLarge&) {
        refused_ = kUnlimited;
      }
    });
    if (!stop) continue;
    heaps_.resize(done);
    if (stop != Stop::kWork) return *stop;
    refused_ = budget.max_work;
  }
  return std::ssize(found_) > budget.max_heap || refused_ == kUnlimited ? Stop::kMaxHeap
                                                                        : Stop::kWork;
}

void GenusSearch::forget_positions() {
  heaps_.clear();
  entries_.clear();
  words_.clear();
  slots_.clear();
  entry_count_ = word_count_ = 0;
}

void GenusSearch::save(StateWriter& out) const {
  std::string lines;
  for (const Genus& genus : found_) lines += (genus.losing ? 'P' : 'N') + genus.symbol + '\n';
  out.put_text("found", lines);
  out.put("refused", refused_);
  out.put_bytes("entries", std::as_bytes(std::span(entries_.data(), entry_count_)));
  out.put_bytes("words", std::as_bytes(std::span(words_.data(), word_count_)));
}

void GenusSearch::restore(const StateReader& in) {
  const std::string lines = in.text("found");
  found_.clear();
  for (const std::string_view line : split(lines, "\n"))
    found_.push_back({std::string(line.substr(1)), line[0] == 'P'});
  refused_ = in.number("refused");
  forget_positions();
  // The positions only spare time, so they are left out if they do not fit.
  const bool failed =
      limit_met_by([&] {
        const std::size_t entries = in.size_in_bytes("entries") / sizeof(Entry);
        word_count_ = in.size_in_bytes("words") / sizeof(char16_t);
        entries_.grow(entries);
        words_.grow(word_count_);
        in.get_bytes("entries", std::as_writable_bytes(std::span(entries_.data(), entries)));
        in.get_bytes("words", std::as_writable_bytes(std::span(words_.data(), word_count_)));
        entry_count_ = entries;
        make_room(entry_count_, word_count_);
      }).has_value();
  if (failed) forget_positions();
}

}  // namespace nimsweep
