#include "apps/stencil3d/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace quartet::stencil3d {
namespace {

void fill_exact(const Problem& problem, const Modes& modes, Index steps, const State& state,
                const HostField& field) {
  const ExactSolution exact(problem.scheme, modes, steps);
  with_row_cursors("stencil3d::start::modes", state, problem.scheme, [&](RowCursor& cursor) {
    for (Row& row = cursor.scratch(); cursor.advance();) {
      exact.row(cursor.y(), cursor.z(), row.data());
      cursor.write(field, row);
    }
  });
}

double largest_speed(const Problem& problem) {
  const Box block = problem.grid.block();
  std::atomic<double> largest{0};
  problem.world.together([&] {
    problem.velocity->read([&](Index y, Index z, const double* speeds) {
      const auto [least, most] = std::minmax_element(speeds, speeds + block.extent[0]);
      if (*least < 0) {
        throw bad_input(fmt::format("{}: cell ({}, {}, {}) has the negative speed {}",
                                    problem.velocity->path(), block.begin[0] + (least - speeds),
                                    block.begin[1] + y, block.begin[2] + z, *least));
      }
      for (double seen = largest; *most > seen && !largest.compare_exchange_weak(seen, *most);) {
      }
    });
  });
  const double overall = problem.world.reduce(Reduction::max, largest.load());
  if (overall == 0) throw bad_input(problem.velocity->path() + ": every speed is zero");
  return overall;
}

}  // namespace

void load_speeds(const Problem& problem, const State& state) {
  // Rounding must not carry it past the stability limit.
  Scheme at_limit = problem.scheme;
  at_limit.cfl = 1;
  const double largest_courant2 =
      std::min(problem.scheme.laplacian_factor(),
               at_limit.laplacian_factor() * (1 - epsilon_of(problem.precision)));
  if (!problem.velocity) {
    with_row_cursors("stencil3d::start::speeds", state, problem.scheme, [&](RowCursor& cursor) {
      const Row uniform(state.courant2.layout.extent[0], largest_courant2);
      while (cursor.advance()) cursor.write(state.courant2, uniform);
    });
    return;
  }
  const double largest = largest_speed(problem);
  const Box block = problem.grid.block();
  problem.world.together([&] {
    problem.velocity->read([&](Index y, Index z, double* row) {
      for (Index x = 0; x < block.extent[0]; ++x) {
        row[x] = largest_courant2 * (row[x] / largest) * (row[x] / largest);
      }
      state.courant2.write_row(y, z, row);
    });
  });
}

void load_start(const Problem& problem, const Modes& modes, const State& state) {
  if (problem.initial) {
    // Read again for every solve: a copy would take as much memory as a field.
    problem.world.together([&] {
      problem.initial->read(
          [&](Index y, Index z, const double* row) { state.current.write_row(y, z, row); });
    });
  } else {
    fill_exact(problem, modes, 0, state, state.current);
  }
  state.fill_ghosts(state.current);
  if (!problem.scheme.is_wave()) return;
  if (problem.has_exact_solution()) return fill_exact(problem, modes, -1, state, state.previous);

  with_row_cursors("stencil3d::start::at_rest", state, problem.scheme, [&](RowCursor& cursor) {
    while (cursor.advance()) {
      Row& u = cursor.current();
      const Row& courant2 = cursor.courant2();
      const Row& laplacian = cursor.laplacian();
      for (std::size_t x = 0; x < u.size(); ++x) u[x] += courant2[x] * laplacian[x] / 2;
      cursor.write(state.previous, u);
    }
  });
}

}  // namespace quartet::stencil3d
