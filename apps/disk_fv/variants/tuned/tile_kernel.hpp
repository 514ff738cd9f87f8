#pragma once

#include "apps/disk_fv/arithmetic.hpp"
#include "apps/disk_fv/variants/subdomain.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::disk_fv {

inline constexpr int tile_side = 64;
/// More steps than this would leave almost nothing of a tile to store.
inline constexpr int deepest_tile = 28;

/// A team takes a square tile through several steps. Each step spoils one more cell at its border,
/// so tiles overlap, and only the interior is stored. A thread keeps a short column in registers,
/// and finds the cells around it in scratch.
template <class Exec, class Real, bool Legendre>
struct TileKernel {
  static constexpr int cells_per_thread = 8;
  static constexpr int threads_along_y = tile_side / cells_per_thread;
  /// Two teams per multiprocessor let one compute while the other loads.
  using Bounds = Kokkos::LaunchBounds<tile_side * threads_along_y, Legendre ? 1 : 2>;

  Kokkos::View<const Row*, Exec> rows;  ///< the loaded ones
  int first_loaded;
  int end_loaded;
  int first_stored;
  int end_stored;
  int depth;
  Index first_stage;
  Real c;
  Kokkos::View<const Real*, Exec> current, previous;
  Kokkos::View<Real*, Exec> new_current, new_previous;

  QUARTET_INLINE int interior() const { return tile_side - 2 * depth; }

  launch::Teams teams(Index nz) const {
    return {{ceil_div(nz, interior()), ceil_div(end_stored - first_stored, interior())},
            {{tile_side, threads_along_y},
             launch::bytes_for<Real>(scratch_size),
             launch::bytes_for<Column>()}};
  }

  template <class Team>
  QUARTET_INLINE void operator()(Team& team) const {
    const launch::Int3 number = team.number();
    const int x0 = number.x * interior() - depth;
    const int y0 = first_stored + number.y * interior() - depth;
    if (misses_disk(x0 + depth, y0 + depth)) return;
    Real* const tile = team.template scratch<Real>(scratch_size);
    auto columns = team.template per_thread<Column>();

    team.for_each_thread([&](const launch::Thread& thread) {
      load(columns[thread], x0 + thread.at.x, y0 + thread.at.y * cells_per_thread);
    });
    for (int step = 0; step < depth; ++step) {
      team.for_each_thread([&](const launch::Thread& thread) {
        Real* const top = tile + place_of(thread);
        QUARTET_UNROLL
        for (int i = 0; i < cells_per_thread; ++i) top[i * tile_side] = columns[thread].u[i];
      });
      team.barrier();
      team.for_each_thread(
          [&](const launch::Thread& thread) { update(columns[thread], thread, tile, step); });
      team.barrier();
    }
    team.for_each_thread(
        [&](const launch::Thread& thread) { store(columns[thread], thread, x0, y0); });
  }

 private:
  static constexpr int scratch_size = tile_side * tile_side;

  struct Column {
    Real u[cells_per_thread];
    Real older[Legendre ? cells_per_thread : 1];
    unsigned in_disk;  ///< a bit per cell
  };

  static QUARTET_INLINE int place_of(const launch::Thread& thread) {
    return thread.at.y * cells_per_thread * tile_side + thread.at.x;
  }

  /// Spans widen towards the middle row, so a tile's widest is that row, or else at an end.
  QUARTET_INLINE bool misses_disk(int x, int y) const {
    const int last = (y + interior() < end_stored ? y + interior() : end_stored) - 1;
    const int middle = (rows(0).first + rows(0).end) / 2;
    const Row widest = rows((middle < y ? y : (middle > last ? last : middle)) - first_loaded);
    return x >= widest.end || x + interior() <= widest.first;
  }

  QUARTET_INLINE void load(Column& column, int x, int y) const {
    QUARTET_UNROLL
    for (int i = 0; i < cells_per_thread; ++i) {
      if (y + i < first_loaded || y + i >= end_loaded) continue;
      const Row row = rows(y + i - first_loaded);
      if (x < row.first || x >= row.end) continue;
      column.in_disk |= 1U << i;
      column.u[i] = current(row.origin + x);
      if constexpr (Legendre) column.older[i] = previous(row.origin + x);
    }
  }

  /// At the tile's border, whose values are spoilt anyway, a cell stands in for its neighbour.
  QUARTET_INLINE void update(Column& column, const launch::Thread& thread, const Real* tile,
                             [[maybe_unused]] int step) const {
    const Real* const top = tile + place_of(thread);
    const Real* const west = top - (thread.at.x > 0 ? 1 : 0);
    const Real* const east = top + (thread.at.x < tile_side - 1 ? 1 : 0);
    Real south = top[thread.at.y > 0 ? -tile_side : 0];
    const Real beyond = top[thread.at.y < threads_along_y - 1 ? cells_per_thread * tile_side : 0];
    [[maybe_unused]] const auto next = Recurrence<Real>::at(first_stage + step, c);
    QUARTET_UNROLL
    for (int i = 0; i < cells_per_thread; ++i) {
      const Real u = column.u[i];
      const Real north = i + 1 < cells_per_thread ? column.u[(i + 1) % cells_per_thread] : beyond;
      const Real change = laplacian(u, south, east[i * tile_side], north, west[i * tile_side]);
      Real value = diffuse(c, u, change);
      if constexpr (Legendre) {
        value = next(u, change, column.older[i]);
        column.older[i] = u;
      }
      column.u[i] = (column.in_disk >> i & 1U) != 0 ? value : Real(0);
      south = u;
    }
  }

  QUARTET_INLINE void store(const Column& column, const launch::Thread& thread, int x0,
                            int y0) const {
    if (thread.at.x < depth || thread.at.x >= tile_side - depth) return;
    QUARTET_UNROLL
    for (int i = 0; i < cells_per_thread; ++i) {
      const int y = thread.at.y * cells_per_thread + i;
      const bool in_interior = y >= depth && y < tile_side - depth && y0 + y < end_stored;
      if (!in_interior || (column.in_disk >> i & 1U) == 0) continue;
      const Index position = rows(y0 + y - first_loaded).origin + x0 + thread.at.x;
      new_current(position) = column.u[i];
      if constexpr (Legendre) new_previous(position) = column.older[i];
    }
  }
};

}  // namespace quartet::disk_fv
