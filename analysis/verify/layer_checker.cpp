#include "analysis/verify/layer_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "analysis/verify/layer_equation.hpp"

namespace nimsweep {
namespace layer_check {
namespace {

/// Far more than any layer reaches, and little enough for the fields of a node.
constexpr Heap kLargestHeap = 20'000;
constexpr std::size_t kLanes = 10;
/// The table is kept this many times larger than what is live, if memory allows.
constexpr std::size_t kRoom = 6;

/// Thrown to give up a block, since another thread has met a fault or a limit.
struct GiveUp : std::exception {};

struct Block {
  Heap largest;
  Heap second;
};

class Check {
 public:
  Check(const StoredLayer& layer, Heap& passed, const Budget& budget, MemoryPool& pool,
        const LayerJournal& journal)
      : layer_(layer),
        passed_(passed),
        budget_(budget),
        pool_(pool),
        journal_(journal),
        shared_(layer.rule, static_cast<unsigned>(layer.shift),
                static_cast<unsigned>(layer.reached), pool) {}

  Fault run() {
    if (Fault fault = read()) return fault;
    passed_ = std::clamp(journal_.recall(layer_, hash_), layer_.shift, layer_.reached);
    for (Heap heap = 0; heap <= layer_.reached; ++heap) {
      done_.emplace_back(heap + 1);
      std::fill_n(done_.back().begin(), std::min(heap, layer_.shift), true);
    }
    shared_.safe_keys.grow(4 * stored_ + 256);
    shared_.safe_sets.grow(shared_.safe_keys.size());
    for (bool stuck = false; passed_ < layer_.reached && !fault_;) {
      make_room(stuck);
      const std::size_t before = blocks_done_;
      check_rows();
      stuck = blocks_done_ == before;
    }
    return fault_;
  }

 private:
  /// Makes each stored node again, which shows that it is a proper node and unlike all others.
  Fault read() {
    Sets& sets = shared_.sets;
    stored_ = layer_.nodes.size() / 3;
    sets.grow(stored_);
    std::array<std::int64_t, 6> ends = {};
    layer_.nodes.read(0, ends);
    if (ends != decltype(ends){}) return "nodes 0 and 1 of its layer are not all zeros";
    hash_ = boost::hash_value(std::tuple(layer_.rule.code(), layer_.shift, layer_.reached));
    constexpr std::size_t kBatch = 1 << 16;
    std::vector<std::int64_t> numbers;
    Lanes alone;
    for (std::int64_t node = 2; node < static_cast<std::int64_t>(stored_); ++node) {
      const std::size_t place = (node - 2) % kBatch * 3;
      if (place == 0) {
        budget_.check();
        numbers.resize(std::min(kBatch, stored_ - node) * 3);
        layer_.nodes.read(node * 3, numbers);
        boost::hash_range(hash_, numbers.begin(), numbers.end());
      }
      const std::int64_t heap = numbers[place];
      const std::int64_t with = numbers[place + 1];
      const std::int64_t without = numbers[place + 2];
      const auto heap_of = [&](std::int64_t set) { return sets[static_cast<Set>(set)].heap; };
      const bool proper = heap > layer_.shift && heap <= layer_.reached && with > 0 &&
                          with < node && without >= 0 && without < node && heap_of(with) <= heap &&
                          heap_of(without) < heap;
      if (!proper || sets.make(static_cast<unsigned>(heap), static_cast<Set>(with),
                               static_cast<Set>(without), alone) != node)
        return fmt::format("node {} of its layer is out of order, or repeats another", node);
      shared_.layer = static_cast<Set>(node);
    }
    if (sets.up_to(shared_.layer, 0) != kNothing) return "its layer calls the empty position P";
    return std::nullopt;
  }

  /// Collects garbage, and grows the table as far as is useful and allowed. If the last round
  /// finished no block, it must do better than that round.
  void make_room(bool stuck) {
    Sets& sets = shared_.sets;
    const std::span cached(shared_.safe_sets.data(), shared_.safe_sets.size());
    shared_.forget_before(static_cast<unsigned>(passed_ + 1));
    sets.collect(stored_, cached);
    const std::size_t before = sets.capacity();
    for (std::size_t wanted = std::max(stuck ? 2 * before : 4096, kRoom * sets.size());
         wanted > sets.capacity() + sets.capacity() / 16; wanted -= wanted / 16 + 1) {
      limit_met_by([&] {
        // The memos come and go with each round, but must fit too.
        Claim(pool_).raise_to(wanted * (Sets::kBytesPerNode + kMemoBytesPerNode) -
                              before * Sets::kBytesPerNode);
        sets.grow(wanted);
      });
    }
    if (sets.size() > sets.capacity() / 8 * 7) {
      std::fill_n(shared_.safe_keys.data(), shared_.safe_keys.size(), 0);
      std::ranges::fill(cached, kNothing);
      sets.collect(stored_, cached);
    }
    // A block that does not fit at once may yet do so, by what its earlier tries have cached.
    constexpr int kMostTries = 8;
    tries_ = stuck && sets.capacity() == before ? tries_ + 1 : 0;
    if (tries_ > kMostTries) throw std::bad_alloc();
    sets.index();
  }

  /// Works until all rows are checked, or there is a fault, or the table is full. The lanes of all
  /// threads take the blocks in order, and so can use each other's memos.
  void check_rows() {
    const std::size_t threads =
        std::min<Heap>(budget_.idle_threads.available() + 1, layer_.reached);
    const std::size_t count = shared_.sets.capacity() * kMemoBytesPerNode / Memos::kBytesPerMemo;
    Memos memos(count, pool_);
    next_ = {passed_ + 1, 0};
    failure_ = nullptr;
    stopping_ = false;
    budget_.idle_threads.for_each(threads, [&](std::size_t /*thread*/) {
      guarded([&] {
        Equation equation(shared_, memos, [&] { poll(); });
        const auto check_blocks = [&] {
          while (const std::optional<Block> block = take_block()) check_block(equation, *block);
        };
        const std::size_t stack_bytes = (layer_.reached + 32) * 2048;
        equation.lanes().run(count > kLeastMemosForLanes ? kLanes : 1, stack_bytes,
                             [&] { guarded(check_blocks); });
      });
    });
    if (failure_ && !fault_) std::rethrow_exception(failure_);
  }

  /// The next block that has not passed, if any.
  std::optional<Block> take_block() {
    const std::scoped_lock lock(mutex_);
    while (next_.largest <= layer_.reached) {
      const Block block = next_;
      if (++next_.second > next_.largest) next_ = {block.largest + 1, 0};
      if (!done_[block.largest][block.second]) return block;
    }
    return std::nullopt;
  }

  void check_block(Equation& equation, Block block) {
    const auto [largest, second] = block;
    poll();
    const bool holds =
        equation.holds(static_cast<unsigned>(largest), static_cast<unsigned>(second));
    const std::scoped_lock lock(mutex_);
    if (!holds) {
      // A wrong position upsets later blocks too, and a thread may meet one of those first.
      fault_ = "its layer breaks the definition of misere play " +
               (second > layer_.shift
                    ? fmt::format("where the two largest heaps are {} and {}", largest, second)
                    : fmt::format("at the single heap {}", largest));
      stopping_ = true;
      return;
    }
    done_[largest][second] = true;
    ++blocks_done_;
    while (passed_ < layer_.reached && std::ranges::count(done_[passed_ + 1], false) == 0)
      journal_.note(layer_, hash_, ++passed_);
  }

  void poll() const {
    budget_.check();
    if (stopping_) throw GiveUp();
  }

  /// Whatever ends one lane's work ends that of all.
  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const GiveUp&) {
      stopping_ = true;
    } catch (const Sets::Full&) {
      stopping_ = true;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      stopping_ = true;
    }
  }

  static constexpr std::size_t kMemoBytesPerNode = 12;
  static constexpr std::size_t kLeastMemosForLanes = 1 << 15;

  const StoredLayer& layer_;
  Heap& passed_;
  const Budget& budget_;
  MemoryPool& pool_;
  const LayerJournal& journal_;
  Shared shared_;
  /// The number of stored nodes, which are the first of the sets.
  std::size_t stored_ = 0;
  std::size_t hash_ = 0;
  int tries_ = 0;

  std::atomic<bool> stopping_ = false;
  /// Guards the rest, and `passed_`.
  std::mutex mutex_;
  std::vector<std::vector<bool>> done_;
  Block next_ = {};
  std::size_t blocks_done_ = 0;
  Fault fault_;
  std::exception_ptr failure_;
};

}  // namespace
}  // namespace layer_check

bool StoredLayer::covers(std::span<const Heap> position) const {
  // In the rule's own numbering, a heap weighs its size and the fewest tokens that a split takes.
  const Heap split_cost = layer_check::cost_of_splits(rule);
  const auto weight = [&](Heap heap) { return heap > shift ? heap + split_cost : 0; };
  Heap sum = 0;
  for (const Heap heap : position) sum += weight(heap);
  return sum <= weight(reached);
}

Fault check_layer(const StoredLayer& layer, Heap& passed, const Budget& budget, MemoryPool& pool,
                  const LayerJournal& journal) {
  if (layer.shift < 0 || layer.reached < layer.shift || layer.reached > layer_check::kLargestHeap)
    return fmt::format("its layer cannot reach heap {}", layer.reached);
  for (Heap heap = 1; heap <= layer.shift; ++heap) {
    if (layer.rule.has_move(heap))
      return fmt::format("its layer leaves out heap {}, which has a move", heap);
  }
  return layer_check::Check(layer, passed, budget, pool, journal).run();
}

}  // namespace nimsweep
