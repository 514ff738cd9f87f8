#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/base/index.hpp"

namespace quartet {

/// A Dirichlet wall lies on the face of the outermost cell, and the field is odd about it.
enum class Boundary { dirichlet, periodic };
inline constexpr std::array<std::string_view, 2> boundary_names{"dirichlet", "periodic"};

/// The cell inside the grid whose value a ghost takes. If mirrored, it is seen through a wall.
struct Image {
  Index cell = 0;
  bool mirrored = false;
};

/// Returns the image of any cell along an axis of `size` cells, however far outside.
constexpr Image image_of(Index cell, Index size, Boundary boundary) {
  if (boundary == Boundary::periodic) return {floor_mod(cell, size), false};
  const Index phase = floor_mod(cell, 2 * size);
  return phase < size ? Image{phase, false} : Image{2 * size - 1 - phase, true};
}

/// The grid of ranks with the cheapest halos, or `requested`. Throws bad_input if it does not have
/// `ranks` ranks, or leaves one without cells.
Index3 choose_procs(const Index3& size, int ranks, const std::optional<Index3>& requested);

/// A 3D grid cut into one block per rank, numbered x fastest, as one rank sees it.
struct Decomposition {
  Index3 size{1, 1, 1};
  Index3 procs{1, 1, 1};
  Boundary boundary = Boundary::dirichlet;
  int rank = 0;
  /// Cuts fall on multiples of this, where blocks are thick enough to stay nearly equal.
  Index grain = 1;

  /// The first cell of a part of an axis; parts are counted from 0 to procs[axis].
  Index begin(int axis, Index part) const;
  Index part_holding(int axis, Index cell) const;
  Index own_part(int axis) const;
  /// The rank that differs from this one only in its part of the axis.
  int rank_at(int axis, Index part) const;
  /// The rank beyond the low (0) or high (1) side of this one, where that side is cut.
  int neighbour(int axis, int side) const {
    return rank_at(axis, floor_mod(own_part(axis) + 2 * side - 1, procs[axis]));
  }
  /// This rank's cells.
  Box block() const;

  /// Whether ranks meet at the low (0) or high (1) side of a part.
  bool is_cut(int axis, Index part, int side) const {
    return procs[axis] > 1 &&
           (boundary == Boundary::periodic || part != (side == 0 ? 0 : procs[axis] - 1));
  }
  bool is_cut(int axis, int side) const { return is_cut(axis, own_part(axis), side); }
};

}  // namespace quartet
