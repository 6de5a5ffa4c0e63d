// Sets of positions as a ZDD: Minato's zero-suppressed decision diagram (1993), extended to
// multisets since a position may hold equal heaps. A set of positions is called a *family*.
//
// A list will not do: the layer (layer.hpp) of 0.07 at heap 420 covers over 10^17 positions. Its
// P-positions are so regular, though, that 53 million nodes hold them.
//
// Let h be the largest heap in any position of a family. Its node (h, with, without) stands for
//
//   { h + X : X in with }  together with  without,
//
// where `with` may hold more copies of h, and `without` holds only smaller heaps. Two families need
// no such node: the empty one, {}, and {0}, whose only member is the position without heaps. So
// {5 + 3, 5 + 2, 3, 2} takes three nodes:
//
//   A = (2, {0}, {}) = {2}     B = (3, {0}, A) = {3, 2}     C = (5, B, B)
//
// Equal families are the same node, as B shows, so comparing two is comparing two numbers. A node
// whose `with` is empty is never made, which is what "zero-suppressed" means.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nimsweep {

/// A family in a finished layer, by the number of its node.
using NodeId = std::uint64_t;
/// The same while a layer is being built. Half the width saves memory, and so cache misses.
using FamilyId = std::uint32_t;

inline constexpr FamilyId kNoPositions = 0;
/// The family whose only member is the position without heaps.
inline constexpr FamilyId kEmptyPosition = 1;

inline constexpr int kNodeIdBits = 38;
inline constexpr NodeId kNodeIdMask = (NodeId{1} << kNodeIdBits) - 1;

/// A node of a finished layer, as it is saved. Zdd has smaller ones for building.
class Node {
 public:
  Node() = default;
  Node(unsigned heap, NodeId with, NodeId without)
      : first_(with | std::uint64_t{heap} << kNodeIdBits), second_(without) {}

  /// The largest heap in any of the positions, or 0 for the two families above.
  [[nodiscard]] unsigned heap() const { return static_cast<unsigned>(first_ >> kNodeIdBits); }
  /// The positions that hold such a heap, less one copy of it.
  [[nodiscard]] NodeId with() const { return first_ & kNodeIdMask; }
  /// The positions whose heaps are all smaller.
  [[nodiscard]] NodeId without() const { return second_ & kNodeIdMask; }

 private:
  std::uint64_t first_ = 0;
  std::uint64_t second_ = 0;
};

/// A hash whose high and low bits are both good.
inline std::uint64_t hash_words(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t mixed = a * 0x9E3779B97F4A7C15 + b * 0xC2B2AE3D27D4EB4F;
  return (mixed ^ mixed >> 32U) * 0xD6E8FEB86659FD93;
}

/// Where `hash` falls in a table of any size.
inline std::size_t place_of(std::uint64_t hash, std::size_t size) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::size_t>(Wide{hash} * size >> 64U);
}

/// The members of `family` whose heaps are at most `heap`.
template <class Nodes, class Id>
Id up_to(const Nodes& nodes, Id family, unsigned heap) {
  while (nodes[family].heap() > heap) family = nodes[family].without();
  return family;
}

/// The members of `family` whose largest heap is `heap`, less one copy of it: beside 5,
/// {5 + 3, 5 + 2, 3} gives {3, 2}. Heap 0 is no heap, and gives {0} or {}.
template <class Nodes, class Id>
Id beside(const Nodes& nodes, Id family, unsigned heap) {
  family = up_to(nodes, family, heap);
  if (heap == 0) return family;
  return nodes[family].heap() == heap ? nodes[family].with() : Id{kNoPositions};
}

}  // namespace nimsweep
