// The genus of single heaps (Berlekamp, Conway and Guy, "Winning Ways", chapter 13): the Grundy
// value of G, with the misère values of G, G + *2, G + *2 + *2, ... as its exponent. Heap 5 of
// Kayles has the value 4 and the terms 1, 4, 6, 4, 6, ..., written 4^146.
//
// The genus of a heap needs that of every position that can follow, and heap 60 has a million
// partitions. But adding *1 flips the last bit of every term, and adding *2 drops the first term.
// So heaps that equal 0, *1, *2 or *3 are left out of the positions, and few remain: small heaps
// are what makes partitions so many. A heap equals *m if it has the options 0 to *(m - 1), each of
// its other options has the option *m, and, for m = 0, it is N. That is Conway's rule for
// simplifying ("On Numbers and Games", chapter 12).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/base/budget.hpp"
#include "compute/base/memory.hpp"
#include "compute/base/state.hpp"
#include "compute/rules/rule.hpp"

namespace nimsweep {

inline constexpr Heap kMaxGenusHeap = 1000;

struct Genus {
  /// `2` for a nim heap, `2^2` or `1^4` for a tame or restive heap, and otherwise the terms until
  /// the last two alternate: `4^146`, or `8^(8,10)` if any has two digits.
  std::string symbol;
  bool losing = false;
};

class GenusSearch {
 public:
  explicit GenusSearch(const Rule& rule, MemoryPool& pool = MemoryPool::unlimited());

  /// Goes on to the budget's last heap, which is at most kMaxGenusHeap. Its unit of work is a
  /// position. It says Stop::kMaxHeap early if a heap needs a term above 61.
  Stop advance(const Budget& budget);

  /// For the heaps from 0 on.
  [[nodiscard]] const std::vector<Genus>& found() const { return found_; }

  /// Keeps found(), and frees the positions behind it. To go further, they are searched again.
  void forget_positions();

  void save(StateWriter& out) const;
  void restore(const StateReader& in);

 private:
  /// The heaps of a position that are not left out, in increasing order.
  using Key = std::u16string;
  /// The last two terms repeat.
  using Terms = std::u16string_view;

  /// A position that has been searched. Its layout is part of the stored format.
  struct Entry {
    /// As bits, the Grundy values and the misère values of its tame options.
    std::uint64_t tame_values = 0;
    std::uint64_t tame_terms = 0;
    /// Its key and then its terms lie in `words_` from here on.
    std::uint64_t start = 0;
    std::uint16_t heaps = 0;
    std::uint16_t terms = 0;
    std::uint16_t value = 0;
    bool tame = true;
    bool restive = false;
  };
  static_assert(sizeof(Entry) == 32, "checkpoints hold entries as they lie in memory");

  /// What a move leaves: heaps that are kept, copies of *2, and a copy of *1.
  struct Option {
    Key heaps;
    unsigned twos = 0;
    unsigned one = 0;
  };

  struct HeapFacts {
    std::vector<Option> options;
    /// The nim heap that it equals, and as bits, those among its options.
    std::optional<unsigned> nim;
    std::uint64_t nim_options = 0;
  };

  /// For each option of a position, the number of its entry.
  using Options = std::vector<std::pair<std::uint32_t, const Option*>>;

  [[nodiscard]] std::u16string_view key_of(const Entry& entry) const {
    return {words_.data() + entry.start, entry.heaps};
  }
  [[nodiscard]] Terms terms_of(const Entry& entry) const {
    return {words_.data() + entry.start + entry.heaps, entry.terms};
  }
  /// Where the number of the position's entry is, or would be put.
  [[nodiscard]] std::uint32_t& slot_of(std::u16string_view key);
  void make_room(std::size_t entries, std::size_t words);
  std::uint32_t add(Entry entry, const Key& key, Terms terms);

  std::uint32_t solve(const Key& key, const Budget& budget);
  [[nodiscard]] std::u16string find_terms(const Options& options) const;
  void classify(Entry& entry, Terms terms, const Options& options) const;
  [[nodiscard]] Genus next_genus(const Budget& budget);
  [[nodiscard]] HeapFacts list_options(Heap heap) const;
  [[nodiscard]] std::optional<unsigned> nim_of_sum(Heap a, Heap b, Heap c = 0) const;
  [[nodiscard]] std::uint64_t nim_options_of_sum(Heap a, Heap b, Heap c) const;
  [[nodiscard]] bool equals_nim_heap(Heap heap, const Entry& entry) const;

  Rule rule_;
  std::vector<Genus> found_;
  /// The limit on work that ended the search, or kUnlimited if a term did.
  std::int64_t refused_ = 0;
  /// Of the heaps that have been searched since the positions were last forgotten.
  std::vector<HeapFacts> heaps_;

  Buffer<Entry> entries_;
  std::size_t entry_count_ = 0;
  Buffer<char16_t> words_;
  std::size_t word_count_ = 0;
  /// A hash table of one more than the number of each entry.
  Buffer<std::uint32_t> slots_;
};

}  // namespace nimsweep
