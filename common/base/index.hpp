#pragma once

#include <array>
#include <cstdint>

namespace quartet {

/// Counts and offsets are 64 bits wide, because grids pass 2^31 cells.
using Index = std::int64_t;

/// Along x, y and z.
using Index3 = std::array<Index, 3>;

/// Division that rounds down, for a numerator of either sign.
constexpr Index floor_div(Index a, Index b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr Index floor_mod(Index a, Index b) { return a - floor_div(a, b) * b; }
constexpr Index ceil_div(Index a, Index b) { return floor_div(a + b - 1, b); }

/// Where part `part` starts when `count` items are shared out as evenly as they can be.
constexpr Index share_begin(Index count, Index parts, Index part) {
  return count / parts * part + count % parts * part / parts;
}

/// A double, so that absurd sizes can be compared with a limit without overflow.
constexpr double volume(const Index3& extent) {
  return static_cast<double>(extent[0]) * static_cast<double>(extent[1]) *
         static_cast<double>(extent[2]);
}

/// A block of cells.
struct Box {
  Index3 begin{};
  Index3 extent{};
};

}  // namespace quartet
