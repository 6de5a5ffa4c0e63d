// Lets one thread run several recursions in turn, so that it need not wait for memory.
//
// Nearly every step of an operation on a large decision diagram looks up a memo, and nearly every
// look-up misses the cache. That is half of the time of a plain recursion. But a processor can wait
// for several loads at once. So a thread has a few *lanes*, each with a stack of its own. A lane
// starts the load that it needs, and lets the others take a turn. By its next turn the data has
// arrived. Lanes change places only where they say so, and so need no locks among themselves.
#pragma once

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <functional>
#include <vector>

#include "compute/base/thread_pool.hpp"

namespace nimsweep {

class Lanes {
 public:
  /// Calls `work` on each of up to `count` lanes, and returns when all have ended. `work` must not
  /// throw. The first lane is the calling thread itself.
  void run(std::size_t count, std::size_t stack_bytes, const std::function<void()>& work);

  /// Starts to load `address`, and lets the other lanes take a turn.
  [[gnu::always_inline]] void wait_for(const void* address) {
    __builtin_prefetch(address);
    give_way();
  }

  [[gnu::always_inline]] void give_way() {
    if (running_ > 1) arrive(leave().resume());
  }

  /// For a lane that has nothing to do: gives way `turns` times. If no lane has anything to do, the
  /// thread backs off.
  void rest(int turns, Backoff& backoff);

 private:
  /// The lane whose turn is next.
  boost::context::fiber leave() {
    previous_ = current_;
    do {
      current_ = current_ + 1 == waiting_.size() ? 0 : current_ + 1;
    } while (!waiting_[current_]);
    return std::move(waiting_[current_]);
  }

  void arrive(boost::context::fiber&& previous) { waiting_[previous_].swap(previous); }

  /// Empty for the current lane, and for those that have ended.
  std::vector<boost::context::fiber> waiting_;
  std::size_t running_ = 1;
  std::size_t resting_ = 0;
  std::size_t current_ = 0;
  std::size_t previous_ = 0;
};

}  // namespace nimsweep
