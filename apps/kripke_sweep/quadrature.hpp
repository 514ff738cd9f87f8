#pragma once

#include <array>
#include <vector>

#include "apps/kripke_sweep/options.hpp"

namespace quartet::kripke_sweep {

inline constexpr int octant_count = 8;

/// Whether the directions of an octant point towards higher coordinates along an axis.
constexpr bool runs_up(int octant, int axis) { return (octant >> axis) % 2 == 1; }

struct Direction {
  std::array<double, 3> cosines;
  double weight;  ///< they sum to 4 pi
};

/// The directions are listed octant by octant. Each octant mirrors the others, direction for
/// direction.
std::vector<Direction> make_directions(const QuadratureChoice& choice);

constexpr Index moment_count(Index order) { return (order + 1) * (order + 1); }

/// The real spherical harmonics times sqrt(4 pi), at position n^2 + n + m for degrees n up to
/// `order`.
std::vector<double> harmonics(const Direction& direction, Index order);

}  // namespace quartet::kripke_sweep
