#pragma once

// Neighbours along x, made of aligned rows from nearby bricks.

#include <array>
#include <utility>

#include "common/base/index.hpp"
#include "common/simd/vector.hpp"

namespace quartet::stencil3d {

template <int Radius, class Vector, class RowOf, int... Position>
QUARTET_INLINE std::array<Vector, 2 * Radius + 1> shifted_rows(
    const RowOf& row_of, std::integer_sequence<int, Position...> /*positions*/) {
  constexpr int lanes = simd::lanes<Vector>;
  return {simd::window<floor_mod(Position - Radius, lanes)>(
      row_of(floor_div(Position - Radius, lanes)), row_of(ceil_div(Position - Radius, lanes)))...};
}

/// A row moved by -Radius ... Radius cells along x. `row_of(n)` is that row, n bricks ahead.
template <int Radius, class Vector, class RowOf>
QUARTET_INLINE auto shifted_rows(const RowOf& row_of) {
  return shifted_rows<Radius, Vector>(row_of, std::make_integer_sequence<int, 2 * Radius + 1>{});
}

}  // namespace quartet::stencil3d
