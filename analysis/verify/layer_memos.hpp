// Results that the layer checker has computed, and may need again: (operation, a, b) -> result.
// Each key has one place, and overwrites what was there. The engine has such a table too, which the
// checker must not rely on.
//
// Threads share the table, since neighbouring blocks need much the same results. Each entry counts
// the starts and ends of writes to it. So the count is odd during a write, and a reader who sees
// the same even count before and after has read one whole entry.
#pragma once

#include <atomic>
#include <optional>

#include "analysis/verify/layer_sets.hpp"

namespace nimsweep::layer_check {

class Memos {
 public:
  static constexpr std::size_t kBytesPerMemo = 16;

  struct Memo {
    /// The operation, which is above 0 and below kOneCount, plus the count times kOneCount.
    std::uint32_t stamp;
    Set a;
    Set b;
    Set result;

    std::optional<Set> recall(unsigned operation, Set its_a, Set its_b) {
      const std::uint32_t seen = load(stamp);
      if (seen % (2 * kOneCount) != operation || load(a) != its_a || load(b) != its_b)
        return std::nullopt;
      const Set found = load(result);
      return load(stamp) == seen ? std::optional(found) : std::nullopt;
    }

    /// Does nothing if another thread is writing here.
    void note(unsigned operation, Set its_a, Set its_b, Set its_result) {
      std::uint32_t idle = load(stamp) & ~kOneCount;
      if (!std::atomic_ref(stamp).compare_exchange_strong(idle, idle + kOneCount)) return;
      store(a, its_a);
      store(b, its_b);
      store(result, its_result);
      store(stamp, idle - idle % kOneCount + 2 * kOneCount + operation);
    }
  };

  Memos(std::size_t count, MemoryPool& pool) : memos_(pool, count) {}

  Memo& place_of(unsigned operation, Set a, Set b) {
    return memos_[place_in(memos_.size(), operation, a, b)];
  }

 private:
  static constexpr std::uint32_t kOneCount = 1 << 15;

  static std::uint32_t load(std::uint32_t& word) {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }
  static void store(std::uint32_t& word, std::uint32_t value) {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  Buffer<Memo> memos_;
};

}  // namespace nimsweep::layer_check
