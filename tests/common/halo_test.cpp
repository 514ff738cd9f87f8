#include "common/grid/halo.hpp"

#include "common/kokkos_ext/runtime.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

constexpr double untouched = 0.5;

/// What a cell of the block, or a ghost, must hold.
double value_at(const Decomposition& grid, const Index3& cell, Parity parity) {
  double value = 0;
  double sign = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const Image image =
        image_of(grid.block().begin[axis] + cell[axis], grid.size[axis], grid.boundary);
    value = 100 * value + static_cast<double>(image.cell + 1);
    if (image.mirrored && parity == Parity::odd) sign = -sign;
  }
  return sign * value;
}

template <class Visit>
void for_each_cell(const Index3& extent, Index ghosts, const Visit& visit) {
  for (Index z = -ghosts; z < extent[2] + ghosts; ++z) {
    for (Index y = -ghosts; y < extent[1] + ghosts; ++y) {
      for (Index x = -ghosts; x < extent[0] + ghosts; ++x) visit(Index3{x, y, z});
    }
  }
}

int axes_outside(const Index3& cell, const Index3& extent) {
  int count = 0;
  for (int axis = 0; axis < 3; ++axis)
    count += cell[axis] < 0 || cell[axis] >= extent[axis] ? 1 : 0;
  return count;
}

template <class Exec>
void exchange(const Exec& exec, const Decomposition& grid, const Layout& layout,
              const HaloShape& shape, bool staged, Parity parity, std::vector<double>& field) {
  const Kokkos::View<double*, Kokkos::HostSpace> host(field.data(), field.size());
  const auto copy = allocate_array<double>("field", layout.size, exec);
  Kokkos::deep_copy(copy, host);
  Halo<double, Exec>(exec, grid, layout, shape, staged || !runs_on_host<Exec>)
      .exchange(copy, parity);
  Kokkos::deep_copy(host, copy);
}

TEST(Halo, EveryGhostGetsItsImageEvenPastThinNeighbours) {
  Dice dice(3);
  for (int trial = 0; trial < 150; ++trial) {
    Decomposition grid;
    grid.procs = dice.procs(world().size());
    for (int axis = 0; axis < 3; ++axis) grid.size[axis] = grid.procs[axis] + dice.between(0, 9);
    grid.boundary = dice.one_of<Boundary>({Boundary::dirichlet, Boundary::periodic});
    grid.rank = world().rank();
    const auto parity = dice.one_of<Parity>({Parity::odd, Parity::even});
    const Index depth = dice.between(1, 6);
    const Index3 extent = grid.block().extent;
    const Layout layout = Layout::natural(extent, depth, dice.one_of<Index>({1, 8}));
    const HaloShape shape{depth, depth, dice.between(0, 1) == 1, false};
    const bool staged = dice.between(0, 1) == 1;

    std::vector<double> field(layout.size, untouched);
    const auto at = [&](const Index3& c) -> double& {
      return field[layout.position(c[0], c[1], c[2])];
    };
    for_each_cell(extent, 0, [&](const Index3& cell) { at(cell) = value_at(grid, cell, parity); });
    with_space(dice.one_of(built_spaces()),
               [&](auto exec) { exchange(exec, grid, layout, shape, staged, parity, field); });

    int wrong = 0;
    for_each_cell(extent, depth, [&](const Index3& cell) {
      const bool filled = shape.corners || axes_outside(cell, extent) <= 1;
      if (filled && at(cell) != value_at(grid, cell, parity)) ++wrong;
    });
    EXPECT_EQ(wrong, 0) << "trial " << trial;
  }
}

}  // namespace
}  // namespace quartet::testing
