#pragma once

// The original's neighbour table.

#include <functional>
#include <memory>

#include "apps/disk_fv/arithmetic.hpp"
#include "apps/disk_fv/variants/stepwise.hpp"

namespace quartet::disk_fv {

/// Positions in a field. A neighbour outside the disk is position 0, which holds zero.
struct alignas(16) Neighbours {
  int south;
  int east;
  int north;
  int west;
};

/// Calls `visit(i, neighbours)` for the ith of some own cells, from the host's threads.
void for_each_cell(const Layout& layout, const Interval& cells,
                   const std::function<void(Index i, const Neighbours& around)>& visit);

/// In the memory of the space.
std::shared_ptr<const Neighbours> make_table(Space space, const Layout& layout,
                                             const Interval& cells);

/// One step of `count` cells, the first of which is at position `first`.
template <class Real>
struct TableStep {
  const Neighbours* table;
  Index first;
  Index count;
  Real c;
  const Real* from;
  Real* to;

  QUARTET_INLINE void operator()(Index i) const {
    const Neighbours around = table[i];
    const Real u = from[first + i];
    to[first + i] = diffuse(
        c, u,
        laplacian(u, from[around.south], from[around.east], from[around.north], from[around.west]));
  }
};

/// A variant whose sweep is `run(step)`, for a TableStep.
template <class Real, class Run>
Stepwise<Real> through_table(const Problem& problem, Space space, const Run& run) {
  const auto c = static_cast<Real>(problem.scheme.c);
  const auto make_sweep = [=](const Layout& layout, const Interval& cells) -> Sweep<Real> {
    return [=, table = make_table(space, layout, cells), at = layout.positions_of(cells)](
               const Real* from, Real* to) {
      run(TableStep<Real>{table.get(), at.begin, at.size(), c, from, to});
    };
  };
  return {make_sweep, sizeof(Neighbours), problem.scheme.flops_per_update()};
}

}  // namespace quartet::disk_fv
