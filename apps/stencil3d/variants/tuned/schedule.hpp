#pragma once

// Temporal blocking: the order in which `tuned` visits pencils, so that it takes several steps, a
// time block, while they are in cache. A pencil is as thick as the stencil's radius, so a step
// reads one pencil further each way. Here x, y and z are the Layout's directions.
//
// Along y and along z, the block is cut into parts. Drawn against time, each part is a trapezoid
// that shrinks by a pencil per step, and so needs nothing from the others. Trapezoids that grow
// fill the gaps between them afterwards.
//
//   step 3    1 1 1 1 g g g g g g 2 2 2 2
//   step 2    1 1 1 1 1 g g g g 2 2 2 2 2       1, 2: shrinking trapezoids, between two walls
//   step 1    1 1 1 1 1 1 g g 2 2 2 2 2 2       g: a growing trapezoid
//   step 0    1 1 1 1 1 1 1 2 2 2 2 2 2 2
//
// A task is a trapezoid along y by one along z. One thread takes it through all the steps of a time
// block, in tiles that slide back by a pencil per step (time skewing). No cell is computed twice,
// and two fields suffice.

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/interval.hpp"

namespace quartet::stencil3d {

/// What lies beyond one end of an axis of the block.
enum class Side {
  wall,  ///< its ghosts can be made at any step
  wrap,  ///< the other end, to which a growing trapezoid joins it
  halo   ///< another rank; its ghosts come once per time block, and the early steps advance them
};

struct Axis {
  Index length = 1;  ///< in pencils
  Side low = Side::wall;
  Side high = Side::wall;
};

/// An interval whose ends move by -1, 0 or 1 pencil per step.
struct Trapezoid {
  Interval first;
  Index begin_slope = 0;
  Index end_slope = 0;

  bool is_one_pencil() const { return first.size() == 1 && begin_slope == 0 && end_slope == 0; }

  Interval at(Index step) const {
    return {first.begin + step * begin_slope, first.end + step * end_slope};
  }
};

/// One thread's trapezoids along y and z. One that joins the ends of a periodic axis reaches past
/// its end.
using Task = std::array<Trapezoid, 2>;

/// The tasks of one time block. Those of a phase are independent, and each phase needs the ones
/// before.
struct TimeBlock {
  Index depth = 1;
  std::array<std::vector<Task>, 3> phases;
};

/// Whether so many parts are thick enough to shrink for `depth` steps.
bool can_cut(const Axis& axis, Index parts, Index depth);

TimeBlock plan_time_block(const std::array<Axis, 2>& axes, const std::array<Index, 2>& parts,
                          Index depth);

/// The sizes of the tiles and bands in which a task is traversed, in pencils.
struct Tiling {
  Index tile = 1;  ///< along y and z; what one step leaves for the next stays in L2
  Index band = 1;  ///< along y; what one row of tiles leaves for the next stays in the last level
};

/// Calls `visit(step, y, z)` with the intervals of each tile at each step, in a valid order.
template <class Visit>
void for_each_tile(const Task& task, Index depth, const Tiling& tiling, const Visit& visit) {
  // Tiles stand still in the coordinate pencil + step.
  const auto skewed_end = [&](const Trapezoid& shape) {
    return shape.at(depth - 1).end + depth - 1;
  };
  const auto clip = [](const Trapezoid& shape, Index step, Index begin, Index end) {
    const Interval whole = shape.at(step);
    return Interval{std::max(whole.begin, begin - step), std::min(whole.end, end - step)};
  };
  // Nothing is gained by separating the steps of a single pencil.
  const Index y_tile = task[0].is_one_pencil() ? depth : tiling.tile;
  const Index z_tile = task[1].is_one_pencil() ? depth : tiling.tile;
  const Index width = task[0].is_one_pencil() ? depth : tiling.band;
  const Index y_end = skewed_end(task[0]);
  const Index z_end = skewed_end(task[1]);
  for (Index band = task[0].first.begin; band < y_end; band += width) {
    const Index band_end = std::min(band + width, y_end);
    for (Index z = task[1].first.begin; z < z_end; z += z_tile) {
      for (Index y = band; y < band_end; y += y_tile) {
        for (Index step = 0; step < depth; ++step) {
          const Interval along_y = clip(task[0], step, y, std::min(y + y_tile, band_end));
          const Interval along_z = clip(task[1], step, z, z + z_tile);
          if (!along_y.empty() && !along_z.empty()) visit(step, along_y, along_z);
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

/// How many pencils a task updates in a time block.
double pencil_updates(const Task& task, Index depth);

/// How many pencils a task must fetch from memory, if each band stays in cache.
double pencils_fetched(const Task& task, Index depth, Index band);

}  // namespace quartet::stencil3d
