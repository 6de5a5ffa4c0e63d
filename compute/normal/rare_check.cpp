#include "compute/normal/rare_check.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace nimsweep {
namespace {

constexpr std::size_t kMaxPlanes = 768;
constexpr Heap kMaxProbeDepth = Heap{1} << 17;

/// A new probe is the best of this many splits, of those up to this depth if any will do. More give
/// shorter lists but take longer to learn.
constexpr std::size_t kProbeChoices = 48;
constexpr Heap kChoiceDepth = Heap{1} << 16;

/// With so few heaps of a chunk left, searching them singly is quicker than applying more probes.
/// The longer the list of probes, the less each of them hits.
int few_to_probe(std::size_t bundles) {
  return static_cast<int>(std::min<std::size_t>(bundles / 32, 3));
}

/// The same for learning a new probe.
int few_to_learn(std::size_t bundles) { return 2 + 2 * few_to_probe(bundles); }

/// Clears the first bit that is set and returns its index, or kChunk if there is none.
Heap take_first(ChunkBits& bits) {
  Heap offset = 0;
  for (std::uint64_t& word : bits.words) {
    if (word != 0) return offset + std::countr_zero(std::exchange(word, word & (word - 1)));
    offset += 64;
  }
  return kChunk;
}

template <class T>
Heap find_split(const Kernels& kernels, const T* up, const T* down, Heap count, Value wanted) {
  if constexpr (sizeof(T) == 1) return kernels.find_split8(up, down, count, wanted);
  if constexpr (sizeof(T) == 2) return kernels.find_split16(up, down, count, wanted);
  return find_split_plainly(up, down, count, wanted);
}

}  // namespace

RareCheck::RareCheck(const Rule& rule, const SparseSpace& space, const History& history,
                     const Kernels& kernels)
    : rule_(rule),
      space_(space),
      history_(history),
      kernels_(kernels),
      split_takes_(rule.takes(kLeaveTwo)),
      built_at_(history.end()),
      depth_limit_(std::min(kMaxProbeDepth, history.window() - 1)),
      reach_((depth_limit_ + 2 * kChunk) & -kChunk),
      planes_(history.recent().pool()),
      // The odd number of cache lines keeps the planes out of each other's cache sets.
      plane_bits_(((reach_ + 2 * kMaxBatch + 3 * kPiece) & -kChunk) + 512),
      origin_((history.end() & -kPiece) - reach_),
      probe_memory_(history.recent().pool()) {
  choose_planes();
  planes_.grow(plane_values_.size() * plane_bits_ / 64 + 1);
  record(std::max(origin_, history.recent().begin()), history.end());
}

std::size_t RareCheck::bit_index(std::size_t plane, Heap heap) const {
  return plane * plane_bits_ + (heap - origin_);
}

void RareCheck::choose_planes() {
  const ValueArray& values = history_.recent();
  const Heap first = std::max(values.begin(), values.end() - 4 * kPiece);
  std::vector<Heap> counts;
  for (Heap heap = first; heap < values.end(); ++heap) {
    const Value rank = space_.rank(values[heap]);
    if (rank >= counts.size()) counts.resize(std::bit_ceil(rank + 1));
    if (!space_.is_rare(values[heap], heap)) ++counts[rank];
  }
  probe_memory_.raise_to(counts.size() * sizeof(Probes));
  probes_ = std::vector<Probes>(counts.size());
  std::vector<Value> ranks(counts.size());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::stable_sort(ranks, [&](Value a, Value b) { return counts[a] > counts[b]; });
  std::erase_if(ranks, [&](Value rank) { return counts[rank] == 0; });
  ranks.resize(std::min(ranks.size(), kMaxPlanes));
  plane_of_rank_.assign(RankCode::kRankLimit, static_cast<std::uint16_t>(ranks.size()));
  for (const Value rank : ranks) {
    plane_of_rank_[rank] = static_cast<std::uint16_t>(plane_values_.size());
    // With a flip, all splitting digits take amounts of one parity.
    plane_values_.push_back({space_.common_value(rank, split_takes_[0]),
                             space_.common_value(rank, split_takes_[0] + 1)});
  }
}

void RareCheck::slice(Heap chunk, Heap first, Heap end, Slices& slices) const {
  first = std::clamp(first, chunk, chunk + kChunk);
  const Heap count = std::max<Heap>(std::min(end, chunk + kChunk) - first, 0);
  alignas(kBlock) std::array<std::array<std::uint8_t, kChunk>, 2> bytes;
  if (count < kChunk) bytes = {};
  const Heap held = std::max(first, history_.recent().begin());
  slices.largest = history_.recent().visit(held, [&]<class T>(const T* values) -> Value {
    std::uint8_t* low = bytes[0].data() + (first - chunk);
    std::uint8_t* high = bytes[1].data() + (first - chunk);
    T largest = 0;
    for (Heap i = 0; i < count; ++i) {
      largest = std::max(largest, values[i]);
      low[i] = static_cast<std::uint8_t>(values[i]);
      if constexpr (sizeof(T) > 1) high[i] = static_cast<std::uint8_t>(values[i] >> 8);
    }
    return largest;
  });
  // The two values of a rank differ in the mask's lowest bit, and both must fit.
  slices.count = std::bit_width(slices.largest | space_.pivot());
  const std::span all(slices.bits.data(), slices.count);
  kernels_.slice(bytes[0].data(), all.first(std::min<std::size_t>(slices.count, 8)));
  if (slices.count <= 8) return;
  if (history_.recent().width() == 1) bytes[1] = {};
  kernels_.slice(bytes[1].data(), all.subspan(8));
}

void RareCheck::deepen(Heap depth) {
  deepest_ = std::min({depth, depth_limit_, history_.window() - 1,
                       rule_.max_smaller_part(history_.end() - rule_.max_take())});
}

std::optional<ProbeBundle> RareCheck::learn_probe(Heap heap, Value rank) {
  if (rank >= probes_.size() || probes_[rank].count == kMaxBundles) return std::nullopt;
  const Value value = space_.rare_value(rank, heap);
  std::size_t best_plane = plane_values_.size();
  Heap best_part = 0;
  history_.early().visit(0, [&]<class T>(const T* early) {
    for (const Heap take : split_takes_) {
      const T* partners = history_.recent().at<T>(heap - take);
      Heap part = 1;
      for (std::size_t tried = 0; tried < kProbeChoices; tried += split_takes_.size(), ++part) {
        const Heap last = best_part > 0 ? std::min(deepest_, kChoiceDepth) : deepest_;
        if (part <= last)
          part += find_split(kernels_, early + part, partners - part, last + 1 - part, value);
        if (part > last) break;
        const Value partner = partners[-part];
        const std::size_t plane = plane_of_rank_[space_.rank(partner)];
        if (plane < best_plane && !space_.is_rare(partner, heap - take - part)) {
          best_plane = plane;
          best_part = part;
        }
      }
    }
  });
  if (best_plane == plane_values_.size()) return std::nullopt;

  const std::size_t before = bit_index(best_plane, origin_ + reach_ - best_part) - 1;
  ProbeBundle alone{{}, before % 8 + 1};
  alone.starts.fill(static_cast<std::uint32_t>(before / 8));
  Probes& probes = probes_[rank];
  const std::lock_guard lock(learning_);
  auto& [bundle, filled] = probes.open.at(before % 8);
  if (filled > 0) {
    probes.bundles[bundle].set_start(filled, alone.starts[0]);
    filled = (filled + 1) % ProbeBundle::kSize;
  } else if (probes.count < kMaxBundles) {
    bundle = probes.count;
    filled = 1;
    probes.bundles[bundle] = alone;
    probes.count = bundle + 1;
  }
  return alone;
}

void RareCheck::reserve(Heap first, Heap end) {
  if (end + kPiece - origin_ <= plane_bits_) return;
  const Heap needed = (first & -kPiece) - reach_;
  const Heap words = (first - needed) / 64 + 1;
  for (std::size_t plane = 0; plane < plane_values_.size(); ++plane) {
    std::memmove(&planes_[bit_index(plane, origin_) / 64], &planes_[bit_index(plane, needed) / 64],
                 words * sizeof(std::uint64_t));
  }
  origin_ = needed;
}

void RareCheck::record(Heap first, Heap end) {
  Slices slices;
  for (Heap chunk = first & -kChunk; chunk < end; chunk += kChunk) {
    for (const Heap take : split_takes_) {
      slice(chunk - take, history_.recent().begin(), end, slices);
      for (std::size_t plane = 0; plane < plane_values_.size(); ++plane) {
        std::uint64_t* words = &planes_[bit_index(plane, chunk) / 64];
        if (take == split_takes_[0]) std::fill_n(words, kChunk / 64, 0);
        kernels_.match(slices.all(), plane_values_[plane], words);
      }
    }
  }
}

int RareCheck::apply_probes(Heap chunk, Value rank, ChunkBits& need) {
  const auto* planes =
      reinterpret_cast<const std::uint8_t*>(&planes_[bit_index(0, chunk - reach_) / 64]);
  std::span<const ProbeBundle> probes;
  if (rank < probes_.size()) probes = {probes_[rank].bundles.data(), probes_[rank].count};
  int left = kernels_.probe(planes, probes, few_to_probe(probes.size()), need);
  while (left > few_to_learn(probes.size())) {
    ChunkBits copy = need;
    const auto probe = learn_probe(chunk + take_first(copy), rank);
    if (!probe) break;
    const int before = std::exchange(left, kernels_.probe(planes, std::span(&*probe, 1), 0, need));
    if (left == before) break;
  }
  return left;
}

BatchResult RareCheck::check(Heap first, Heap end) {
  const Heap first_chunk = first & -kChunk;
  std::array<Slices, kPiece / kChunk> slices;
  Value ranks = 0;
  for (Heap chunk = first_chunk; chunk < end; chunk += kChunk) {
    Slices& sliced = slices.at((chunk - first_chunk) / kChunk);
    slice(chunk, first, end, sliced);
    // No value up to the largest has a higher rank than this.
    ranks = std::max(ranks, (space_.rank(sliced.largest) | (space_.pivot() - 1)) + 1);
  }

  BatchResult result{end, std::nullopt, 0};
  std::vector<std::pair<Heap, Heap>> deep_witnesses;
  for (Value rank = 0; rank < ranks; ++rank) {
    const ValuePair wanted{space_.rare_value(rank, 0), space_.rare_value(rank, 1)};
    for (Heap chunk = first_chunk; chunk < result.end; chunk += kChunk) {
      const Slices& sliced = slices[(chunk - first_chunk) / kChunk];
      if (std::min(wanted.even, wanted.odd) >= sliced.largest) continue;
      ChunkBits need;
      kernels_.mark_above(sliced.all(), wanted, need);
      if (apply_probes(chunk, rank, need) == 0) continue;
      for (Heap heap = chunk + take_first(need); heap < std::min(result.end, chunk + kChunk);
           heap = chunk + take_first(need)) {
        const Value value = heap % 2 == 0 ? wanted.even : wanted.odd;
        const std::optional<Heap> part = least_witness(heap, value);
        if (!part) result = {heap, value, 0};
        if (part > deepest_) deep_witnesses.emplace_back(heap, *part);
      }
    }
  }
  for (const auto& [heap, part] : deep_witnesses) {
    if (heap < result.end) result.depth = std::max(result.depth, part);
  }
  return result;
}

std::optional<Heap> RareCheck::least_witness(Heap heap, Value value) const {
  if (value == 0 && (rule_.digit(heap) & kLeaveNone) != 0) return 0;
  const ValueArray& recent = history_.recent();
  for (const auto [take, bits] : rule_.digits()) {
    const Heap rest = heap - take;
    if (rest >= 0 && (bits & (rest == 0 ? kLeaveNone : kLeaveOne)) != 0 && recent[rest] == value) {
      return 0;
    }
  }
  // The digits take turns over ever longer runs, since any one of them may never give the value.
  return history_.early().visit(0, [&]<class T>(const T* early) -> std::optional<Heap> {
    const Heap end = std::min(history_.window(), heap / 2 + 1);
    for (Heap first = 1; first < end; first += first + 511) {
      std::optional<Heap> least;
      for (const Heap take : split_takes_) {
        const Heap count = std::min({least.value_or(2 * first + 511), end,
                                     rule_.max_smaller_part(heap - take) + 1}) -
                           first;
        if (count <= 0) continue;
        const Heap i =
            find_split(kernels_, early + first, recent.at<T>(heap - take - first), count, value);
        if (i < count) least = first + i;
      }
      if (least) return least;
    }
    return std::nullopt;
  });
}

}  // namespace nimsweep
