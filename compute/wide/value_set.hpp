// A set of values, as bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "compute/base/types.hpp"

namespace nimsweep {

class ValueSet {
 public:
  using Word = std::uint64_t;
  static constexpr Value kWordBits = 64;

  ValueSet() = default;
  explicit ValueSet(std::vector<Word> words) : words_(std::move(words)) {}

  /// The bits of the values from 64 `index` on.
  [[nodiscard]] Word word(std::size_t index) const {
    return index < words_.size() ? words_[index] : 0;
  }
  [[nodiscard]] const std::vector<Word>& words() const { return words_; }

  [[nodiscard]] bool contains(Value value) const {
    return (word(value / kWordBits) >> value % kWordBits & 1) != 0;
  }

  /// The least value from `from` on that is not a member.
  [[nodiscard]] Value mex(Value from = 0) const {
    std::size_t index = from / kWordBits;
    Word absent = ~word(index) & ~Word{0} << from % kWordBits;
    while (absent == 0) absent = ~word(++index);
    return static_cast<Value>(index * kWordBits + std::countr_zero(absent));
  }

  /// The `count` words from `first` on, for writing.
  [[nodiscard]] std::span<Word> open(std::size_t first, std::size_t count) {
    if (words_.size() < first + count) words_.resize(first + count);
    return std::span(words_).subspan(first, count);
  }

  void insert(Value value) { open(value / kWordBits, 1)[0] |= Word{1} << value % kWordBits; }
  void erase(Value value) { open(value / kWordBits, 1)[0] &= ~(Word{1} << value % kWordBits); }

  ValueSet& operator|=(const ValueSet& other) {
    const std::span<Word> own = open(0, other.words_.size());
    std::ranges::transform(own, other.words_, own.begin(), [](Word a, Word b) { return a | b; });
    return *this;
  }

 private:
  std::vector<Word> words_;
};

}  // namespace nimsweep
