#pragma once

// The order in which `tuned` visits pencils, so that it takes several steps while they are in
// cache. A pencil is as thick as the stencil's radius, so a step reads one pencil further each way.
//
// Here x, y and z are the Layout's directions.
//
// Along y and along z, the block is cut into cores, which shrink by a pencil per step and so need
// nothing from each other, and seams, which grow to fill the gaps afterwards. A zone is a core or
// seam in y by one in z. One thread takes it through all the steps of a pass, in tiles that slide
// back by a pencil per step. No cell is computed twice, and two fields suffice.

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/index.hpp"

namespace quartet::stencil3d {

enum class Side {
  wall,  ///< its ghosts can be made at any step
  wrap,  ///< joins the other side, through a seam
  halo   ///< its ghosts come once per pass, and the early steps advance them too
};

struct Axis {
  Index length = 1;  ///< in pencils
  Side low = Side::wall;
  Side high = Side::wall;
};

struct Interval {
  Index begin = 0;
  Index end = 0;

  Index length() const { return end - begin; }
};

/// An interval whose ends move by -1, 0 or 1 pencil per step.
struct Trapezoid {
  Interval first;
  Index begin_slope = 0;
  Index end_slope = 0;

  bool is_one_pencil() const { return first.length() == 1 && begin_slope == 0 && end_slope == 0; }

  Interval at(Index step) const {
    return {first.begin + step * begin_slope, first.end + step * end_slope};
  }
};

/// Along y and z. A seam that wraps reaches past the end of its axis.
using Zone = std::array<Trapezoid, 2>;

/// The zones of one pass. Those of a phase are independent, and each phase needs the ones before.
struct Pass {
  Index depth = 1;
  std::array<std::vector<Zone>, 3> phases;
};

/// Whether so many cores are thick enough to shrink for `depth` steps.
bool can_cut(const Axis& axis, Index cores, Index depth);

Pass plan_pass(const std::array<Axis, 2>& axes, const std::array<Index, 2>& cores, Index depth);

/// In pencils.
struct Tiling {
  Index tile = 1;  ///< along y and z; what one step leaves for the next stays in L2
  Index band = 1;  ///< along y; what one row of tiles leaves for the next stays in the last level
};

/// Calls `visit(step, y, z)` with the intervals of each tile at each step, in a valid order.
template <class Visit>
void for_each_tile(const Zone& zone, Index depth, const Tiling& tiling, const Visit& visit) {
  // Tiles stand still in the coordinate pencil + step.
  const auto skewed_end = [&](const Trapezoid& shape) {
    return shape.at(depth - 1).end + depth - 1;
  };
  const auto clip = [](const Trapezoid& shape, Index step, Index begin, Index end) {
    const Interval whole = shape.at(step);
    return Interval{std::max(whole.begin, begin - step), std::min(whole.end, end - step)};
  };
  // Nothing is gained by parting the steps of a single pencil.
  const Index y_tile = zone[0].is_one_pencil() ? depth : tiling.tile;
  const Index z_tile = zone[1].is_one_pencil() ? depth : tiling.tile;
  const Index width = zone[0].is_one_pencil() ? depth : tiling.band;
  const Index y_end = skewed_end(zone[0]);
  const Index z_end = skewed_end(zone[1]);
  for (Index band = zone[0].first.begin; band < y_end; band += width) {
    const Index band_end = std::min(band + width, y_end);
    for (Index z = zone[1].first.begin; z < z_end; z += z_tile) {
      for (Index y = band; y < band_end; y += y_tile) {
        for (Index step = 0; step < depth; ++step) {
          const Interval along_y = clip(zone[0], step, y, std::min(y + y_tile, band_end));
          const Interval along_z = clip(zone[1], step, z, z + z_tile);
          if (along_y.length() > 0 && along_z.length() > 0) visit(step, along_y, along_z);
        }
      }
    }
  }
}

/// Calls `visit` with the one or two pieces of an interval that lie on the axis.
template <class Visit>
void for_each_piece(const Axis& axis, const Interval& interval, const Visit& visit) {
  if (axis.high != Side::wrap || interval.end <= axis.length) return visit(interval);
  if (interval.begin < axis.length) visit(Interval{interval.begin, axis.length});
  visit(Interval{std::max(interval.begin, axis.length) - axis.length, interval.end - axis.length});
}

/// How many pencils a zone updates in a pass.
double pencil_updates(const Zone& zone, Index depth);

/// How many pencils a pass over the zone must fetch from memory, if each band stays in cache.
double pencils_fetched(const Zone& zone, Index depth, Index band);

}  // namespace quartet::stencil3d
