#pragma once

// The kernel of `tuned` on a GPU, with 2.5D blocking. A team owns a tile in x and y, and streams
// along z. Each thread keeps a few columns' neighbours along z in registers, and finds those along
// x and y in scratch.
//
// With Depth > 1, each plane takes that many steps before it is stored, and each step runs a radius
// behind the one before. With every step, another radius of cells at the tile's edge lacks valid
// neighbours, so tiles overlap and store only their middles.

#include "apps/stencil3d/variants/step.hpp"
#include "common/kokkos_ext/launch/team.hpp"

namespace quartet::stencil3d {

/// A tile is one warp wide.
inline constexpr int stream_width = 32;

/// The most steps in a time block. The wave updates in place, so its tiles cannot overlap. For wide
/// stencils the overlap would take up most of the tile.
constexpr int deepest_stream(bool is_wave, int radius) {
  return is_wave || radius > 2 ? 1 : 4 / radius;
}

/// The fields need Depth times the radius of ghosts on every side, and corners if Depth > 1.
template <class Shape, class Real, class Values, int Depth>
struct StreamKernel {
  static constexpr int radius = Shape::radius;
  /// Each thread takes as many rows as its registers hold, since they reach each other without
  /// scratch.
  static constexpr int rows = sizeof(Real) == 8 && radius > 2 ? 2 : 4;
  static constexpr int threads_y = 8;
  static constexpr int width = stream_width;
  static constexpr int height = threads_y * rows;
  static constexpr int threads = width * threads_y;
  using Bounds = Kokkos::LaunchBounds<threads, 2>;

  static constexpr int overlap = (Depth - 1) * radius;
  static constexpr int stored_width = width - 2 * overlap;
  static constexpr int stored_height = height - 2 * overlap;

  /// A plane in scratch is the tile and a ring around it. Only the first step's ring is loaded.
  static constexpr int pitch = width + 2 * radius;
  static constexpr int plane_size = pitch * (height + 2 * radius);
  static constexpr int ring_size = 2 * radius * (width + height);
  static constexpr int ring_share = (ring_size + threads - 1) / threads;

  /// What is loaded a whole plane ahead of its use, to hide the latency of memory.
  struct Loads {
    Real field[rows];
    Real ring[ring_share];
    Real old[rows];
    Real courant2[rows];
  };

  struct Columns {
    Real along_z[Depth][rows][2 * radius + 1];
    Loads ahead;
    int cell[rows];  ///< positions within a plane of the field
    int ring_cell[ring_share];
    int ring_slot[ring_share];  ///< in scratch; negative for none
    bool is_stored[rows];
  };

  Step<Real, Values> step;
  Index planes_per_team;

  launch::Teams teams() const {
    return {{ceil_div(step.nx, stored_width), ceil_div(step.ny, stored_height),
             ceil_div(step.nz, planes_per_team)},
            {{width, threads_y},
             launch::bytes_for<Real>(Depth * plane_size),
             launch::bytes_for<Columns>()}};
  }

  template <class Team>
  QUARTET_INLINE void operator()(Team& team) const {
    const launch::Int3 tile = team.number();
    const Index begin = tile.z * planes_per_team;
    const Index end = begin + planes_per_team < step.nz ? begin + planes_per_team : step.nz;
    Real* const planes = team.template scratch<Real>(Depth * plane_size);
    auto columns = team.template per_thread<Columns>();
    constexpr int lag = Depth * radius;  // from the plane that enters to the one that is stored

    team.for_each_thread([&](const launch::Thread& thread) {
      locate(tile, thread, columns[thread]);
      load(begin - lag, begin, columns[thread]);
    });
    for (Index entering = begin - lag; entering < end + lag; ++entering) {
      team.for_each_thread(
          [&](const launch::Thread& thread) { share(thread, columns[thread], planes); });
      team.barrier();
      team.for_each_thread([&](const launch::Thread& thread) {
        Columns& own = columns[thread];
        Loads now = own.ahead;
        if (entering + 1 < end + lag) load(entering + 1, begin, own);
        take_steps(thread, own, planes, now);
        if (entering - lag >= begin) store(entering - lag, own, now.field);
      });
      team.barrier();
    }
  }

 private:
  static QUARTET_INLINE int slot(int x, int y) { return (y + radius) * pitch + x + radius; }

  QUARTET_INLINE Index plane_at(Index z) const { return step.origin + z * step.z_stride; }

  /// Works out which cells of each plane this thread loads and stores.
  QUARTET_INLINE void locate(const launch::Int3& tile, const launch::Thread& thread,
                             Columns& own) const {
    const int left = tile.x * stored_width - overlap;
    const int front = tile.y * stored_height - overlap;
    // A tile that overhangs the ghosts reads the last of them again, for cells that it never
    // stores.
    const auto position = [&](int x, int y) {
      const auto clamp = [](int i, Index cells) {
        return i < cells + Depth * radius ? i : static_cast<int>(cells) + Depth * radius - 1;
      };
      return step.distance(clamp(left + x, step.nx), clamp(front + y, step.ny), 0);
    };
    QUARTET_UNROLL
    for (int row = 0; row < rows; ++row) {
      const int x = thread.at.x;
      const int y = thread.at.y * rows + row;
      own.cell[row] = position(x, y);
      own.is_stored[row] = x >= overlap && x < width - overlap && left + x < step.nx &&
                           y >= overlap && y < height - overlap && front + y < step.ny;
    }
    // The ring is numbered through the rows before and after the tile, and then beside each row.
    QUARTET_UNROLL
    for (int share = 0; share < ring_share; ++share) {
      const auto outside = [](int i, int size) {
        return i < radius ? i - radius : i - radius + size;
      };
      const int number = share * threads + thread.rank;
      const int beside = number - 2 * radius * width;
      const int x = beside < 0 ? number % width : outside(beside % (2 * radius), width);
      const int y = beside < 0 ? outside(number / width, height) : beside / (2 * radius);
      own.ring_cell[share] = position(x, y);
      own.ring_slot[share] = number < ring_size ? slot(x, y) : -1;
    }
  }

  /// Loads all that the thread will need from memory when the plane `entering` enters.
  QUARTET_INLINE void load(Index entering, Index begin, Columns& own) const {
    const Index centre = entering - radius;
    const bool is_updated = centre >= begin - overlap;
    QUARTET_UNROLL
    for (int row = 0; row < rows; ++row) {
      own.ahead.field[row] = step.current(plane_at(entering) + own.cell[row]);
      if (!Shape::is_wave || !is_updated) continue;
      own.ahead.old[row] = step.next(plane_at(centre) + own.cell[row]);
      own.ahead.courant2[row] = step.courant2(plane_at(centre) + own.cell[row]);
    }
    QUARTET_UNROLL
    for (int share = 0; share < ring_share; ++share) {
      if (own.ring_slot[share] < 0 || !is_updated) continue;
      own.ahead.ring[share] = step.current(plane_at(centre) + own.ring_cell[share]);
    }
  }

  /// For each step, writes the plane that is about to be updated to scratch, where the other
  /// threads can read it.
  static QUARTET_INLINE void share(const launch::Thread& thread, const Columns& own, Real* planes) {
    QUARTET_UNROLL
    for (int i = 0; i < Depth * rows; ++i) {
      planes[i / rows * plane_size + slot(thread.at.x, thread.at.y * rows + i % rows)] =
          own.along_z[i / rows][i % rows][radius + 1];
    }
    QUARTET_UNROLL
    for (int share = 0; share < ring_share; ++share) {
      if (own.ring_slot[share] >= 0) planes[own.ring_slot[share]] = own.ahead.ring[share];
    }
  }

  /// `now.field` enters the first step, each step's result enters the next, and the last replaces
  /// it.
  QUARTET_INLINE void take_steps(const launch::Thread& thread, Columns& own, const Real* planes,
                                 Loads& now) const {
    QUARTET_UNROLL
    for (int level = 0; level < Depth; ++level) {
      auto& along_z = own.along_z[level];
      QUARTET_UNROLL
      for (int row = 0; row < rows; ++row) {
        QUARTET_UNROLL
        for (int i = 0; i < 2 * radius; ++i) along_z[row][i] = along_z[row][i + 1];
        along_z[row][2 * radius] = now.field[row];
      }
      const Real* const plane = planes + level * plane_size + slot(thread.at.x, thread.at.y * rows);
      QUARTET_UNROLL
      for (int row = 0; row < rows; ++row) {
        const auto u = [&](int dx, int dy, int dz) {
          const bool is_own = dx == 0 && row + dy >= 0 && row + dy < rows;
          return is_own ? along_z[row + dy][radius + dz] : plane[(row + dy) * pitch + dx];
        };
        now.field[row] = Shape::update(
            step.weights, u, [&] { return now.old[row]; }, [&] { return now.courant2[row]; });
      }
    }
  }

  QUARTET_INLINE void store(Index z, const Columns& own, const Real (&values)[rows]) const {
    QUARTET_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (own.is_stored[row]) step.next(plane_at(z) + own.cell[row]) = values[row];
    }
  }
};

/// Calls `action` with the StreamKernel that takes `depth` steps.
template <class Shape, int Depth = deepest_stream(Shape::is_wave, Shape::radius), class Real,
          class Values, class Action>
void with_stream_kernel(Index depth, const Step<Real, Values>& step, Index planes_per_team,
                        const Action& action) {
  if constexpr (Depth > 1) {
    if (depth < Depth)
      return with_stream_kernel<Shape, Depth - 1>(depth, step, planes_per_team, action);
  }
  action(StreamKernel<Shape, Real, Values, Depth>{step, planes_per_team});
}

}  // namespace quartet::stencil3d
