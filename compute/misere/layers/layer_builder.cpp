#include "compute/misere/layers/layer_builder.hpp"

#include <algorithm>
#include <mutex>
#include <new>

#include "compute/wide/wide_engine.hpp"

namespace nimsweep {
namespace {

/// Each collection loses the memos, so the table is kept this many times larger than what is live.
constexpr std::size_t kRoomPerLiveNode = 4;
constexpr int kMostFruitlessCollections = 8;

/// A lone thread has all the work that is ready to itself, and so keeps more lanes busy.
constexpr std::size_t kLanesAlone = 8;
constexpr std::size_t kMostLanes = 6;
/// There is not always work for more, and what others wait for goes faster with fewer lanes beside
/// it.
constexpr std::size_t kLanesInAll = 128;
/// A smaller table lies in the cache, where lanes gain nothing.
constexpr std::size_t kLeastNodesForLanes = 1 << 15;

constexpr std::size_t lanes_for(std::size_t threads, std::size_t nodes) {
  if (nodes < kLeastNodesForLanes) return 1;
  return threads == 1 ? kLanesAlone : std::clamp<std::size_t>(kLanesInAll / threads, 2, kMostLanes);
}

/// Operations recurse a few times as deep as the largest heap.
constexpr std::size_t stack_bytes_for(unsigned bound) { return (bound + 32) * std::size_t{2048}; }

/// Thrown to give up a task. The settled families and the memos keep most of its work.
struct Leave : std::exception {};

std::vector<std::uint8_t> heap_values_of(const Rule& rule, unsigned last) {
  const std::unique_ptr<Engine> engine = make_values_engine(rule);
  if (engine->advance({last}) == Stop::kMemory) throw std::bad_alloc();
  std::vector<Value> values(last + 1);
  engine->read(0, values);
  for (Value& value : values) value %= kMaskValues;
  return {values.begin(), values.end()};
}

}  // namespace

LayerBuilder::LayerBuilder(const Weighing& weighing, unsigned bound, std::size_t expected_nodes,
                           MemoryPool& pool, Folding::Kind folding)
    : bound_(bound),
      folding_(weighing, bound, folding, pool),
      zdd_(heap_values_of(weighing.form.rule, bound), pool),
      blocks_(folding_, bound) {
  zdd_.grow_towards(expected_nodes);
}

LayerBuilder::LayerBuilder(const Weighing& weighing, const PausedLayer& paused, MemoryPool& pool)
    : LayerBuilder(weighing, paused.bound, paused.blocks.nodes().size() * kRoomPerLiveNode, pool,
                   paused.folding) {
  const std::span<const Node> saved = paused.blocks.nodes();
  if (zdd_.capacity() < saved.size() + kEmptyAndStarOne) throw std::bad_alloc();
  Zdd::Worker worker;
  std::vector<FamilyId> families = {kNoPositions, kEmptyPosition};
  families.reserve(saved.size());
  for (const Node& node : saved.subspan(families.size())) {
    const FamilyId without = families[node.without()];
    if (node.heap() == 0) {
      families.push_back(kStarOne | without);
    } else if (folding_.is_generator(node.heap())) {
      families.push_back(zdd_.make(node.heap(), families[node.with()], without, worker));
    } else {
      families.push_back(without);  // Release 1.0.0 kept the heaps that have no move.
    }
  }
  std::ranges::transform(paused.blocks.roots(), blocks_.families().begin(),
                         [&](NodeId root) { return families[root]; });
  blocks_.resume(paused.done);
}

PausedLayer LayerBuilder::pause() const {
  return {bound_, folding_.kind(), blocks_.settled_counts(),
          zdd_.extract(blocks_.settled_families())};
}

FamilyId LayerBuilder::candidates(Block block, ZddOperations& operations) const {
  const auto [largest, second] = block;
  const unsigned room = folding_.weight(bound_) - folding_.weight(largest);
  FamilyId rests = operations.positions(second == 0 ? 0 : room - folding_.weight(second), second);
  if (second == largest) return rests;

  // After a move in the largest heap, the largest is `second` or else a part that the move left.
  rests = operations.subtract_options(rests, blocks_[{second, second}], largest);
  // The most even splits come first. The opposite order takes 12% more operations on 0.07.
  for (const Folded option : folding_.options(largest)) {
    if (option.larger <= second) continue;
    const unsigned next = std::max<unsigned>(option.smaller, second);
    const FamilyId losing =
        operations.without_heap(beside(zdd_, blocks_[{option.larger, next}], next), option.third);
    rests = next > second
                ? operations.subtract_heap(rests, beside(zdd_, losing, second), 0, option.odd)
                : operations.subtract_heap(rests, losing, option.smaller, option.odd);
  }
  return rests;
}

FamilyId LayerBuilder::settle(Block block, ZddOperations& operations) const {
  const auto [largest, second] = block;
  if (second == 0) return operations.settle(blocks_[block]);
  const FamilyId smaller = blocks_[{largest, second - 1}];
  return operations.make(second, operations.settle_copies(blocks_[block], second, smaller),
                         smaller);
}

std::size_t LayerBuilder::usable_threads(const Budget& budget) const {
  return std::min<std::size_t>(budget.idle_threads.available() + 1, bound_);
}

bool LayerBuilder::on_lanes(std::size_t threads, const Budget& budget,
                            const std::function<void(ZddOperations&)>& work) {
  workers_.resize(std::max(threads, workers_.size()));
  blocks_.restart();
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto guarded = [&](const auto& call) {
    try {
      call();
    } catch (const Leave&) {
      return;
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      blocks_.stop();
    }
  };
  const auto poll = [&] {
    budget.check();
    if (blocks_.stopped()) throw Leave();
  };
  const std::size_t lanes = lanes_for(threads, zdd_.capacity());
  BranchOffers offers;
  budget.idle_threads.for_each(threads, [&](std::size_t thread) {
    const auto on_lane = [&] {
      ZddOperations operations(folding_, zdd_, workers_[thread], offers, poll);
      work(operations);
    };
    guarded([&] {
      workers_[thread].lanes.run(lanes, stack_bytes_for(bound_), [&] { guarded(on_lane); });
    });
  });
  try {
    if (failure) std::rethrow_exception(failure);
    return true;
  } catch (const Zdd::Full&) {
    make_room(budget);
    return false;
  }
}

void LayerBuilder::advance(const Budget& budget) {
  const std::size_t threads = usable_threads(budget);
  on_lanes(threads, budget, [&](ZddOperations& operations) {
    for (Backoff backoff; !blocks_.stopped() && !blocks_.finished();) {
      const std::optional<Blocks::Task> task = blocks_.take();
      if (!task && !operations.help()) {
        operations.stand_aside(backoff);
        continue;
      }
      backoff = {};
      if (!task) continue;
      blocks_.finish(*task, task->settles ? settle(task->block, operations)
                                          : candidates(task->block, operations));
      fruitless_ = 0;
      // Only settled blocks are saved, so a pause after anything else might never get further.
      if (!task->settles) continue;
      budget.check();
      if (Clock::now() >= budget.pause_at || usable_threads(budget) > threads) blocks_.stop();
    }
  });
}

void LayerBuilder::make_room(const Budget& budget) {
  if (finished()) zdd_.forget_settled();
  zdd_.collect(blocks_.families(), budget);
  const bool stuck = ++fruitless_ > 1;
  zdd_.grow_towards(std::max(kRoomPerLiveNode * zdd_.size(), stuck ? 2 * zdd_.capacity() : 0));
  // Settled families save much time, so they go only when they leave too little room to work.
  const bool cramped = zdd_.size() > zdd_.capacity() / 4 * 3;
  if (cramped) {
    zdd_.forget_settled();
    zdd_.collect(blocks_.families(), {.idle_threads = budget.idle_threads});
  }
  zdd_.index_nodes(budget.idle_threads);
  workers_.clear();
  if ((cramped && zdd_.size() > zdd_.capacity() / 2) || fruitless_ > kMostFruitlessCollections) {
    fruitless_ = 0;
    throw std::bad_alloc();
  }
}

CompactZdd LayerBuilder::result(const Budget& budget) {
  // Joins the rows into one family.
  const auto join = [&](ZddOperations& operations, FamilyId whole, const auto& row) {
    for (unsigned heap = 1; heap <= bound_; ++heap) whole = operations.make(heap, row(heap), whole);
    return whole;
  };
  std::vector<FamilyId> rows(bound_ + 1);
  FamilyId layer = kNoPositions;
  std::atomic<unsigned> next;
  std::atomic<unsigned> done;
  const auto unfold_rows = [&](ZddOperations& operations) {
    const FamilyId folded = join(operations, blocks_[{0, 0}], [&](unsigned heap) {
      return folding_.is_generator(heap) ? blocks_[{heap, heap}] : kNoPositions;
    });
    for (unsigned heap = ++next; heap <= bound_; heap = ++next) {
      rows[heap] = operations.unfold_beside(folded, heap, folding_.exact_weight(bound_));
      if (++done == bound_)
        layer = join(operations, kNoPositions, [&](unsigned row) { return rows[row]; });
    }
  };
  do {
    next = done = 0;
  } while (!on_lanes(usable_threads(budget), budget, unfold_rows));
  zdd_.memos().release();
  return zdd_.extract(std::span(&layer, 1));
}

}  // namespace nimsweep
