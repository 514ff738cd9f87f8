// The same cell update on the launch layer, where flags choose how threads are mapped to cells.
#include <algorithm>

#include "apps/stencil3d/variants/stepwise.hpp"
#include "apps/stencil3d/variants/variants.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::stencil3d {
namespace {

using launch::Int3;
using launch::Mapping;

template <class Shape, class Real>
struct UpdateFromMemory {
  Step<Real> step;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    tile.for_each([&](const launch::Cell& cell) {
      step.template update_cell<Shape>(cell.global.x, cell.global.y, cell.global.z);
    });
  }
};

/// Copies the tile and the cells around it to scratch first.
template <class Shape, class Real>
struct UpdateFromScratch {
  Step<Real> step;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    constexpr int r = Shape::radius;
    const Int3 padded{tile.extent.x + 2 * r, tile.extent.y + 2 * r, tile.extent.z + 2 * r};
    Real* const staged = tile.team.template scratch<Real>(padded.product());
    const auto slot = [&](int x, int y, int z) { return x + padded.x * (y + padded.y * z); };

    const Real* const corner =
        step.current + step.position(tile.origin.x - r, tile.origin.y - r, tile.origin.z - r);
    tile.team.template for_each<Mapping::strided>(padded, [&](const Int3& at, launch::Thread) {
      staged[slot(at.x, at.y, at.z)] = corner[step.template position<Index>(at.x, at.y, at.z)];
    });
    tile.team.barrier();
    tile.for_each([&](const launch::Cell& cell) {
      const Real* const centre =
          staged + slot(cell.local.x + r, cell.local.y + r, cell.local.z + r);
      step.template update_at<Shape>(
          step.position(cell.global.x, cell.global.y, cell.global.z),
          [&](int dx, int dy, int dz) { return centre[slot(dx, dy, dz)]; });
    });
  }
};

/// The launch that the options ask for.
struct Choice {
  Mapping mapping;
  LaunchBounds bounds;
  bool scratch;
  launch::Tiles tiles;
};

/// The mappings that loop get at most this many threads, so a larger tile gives each more cells.
Int3 looping_team(const Int3& tile) {
  constexpr int threads = 256;
  const int x = std::min(tile.x, threads);
  const int y = std::min(tile.y, threads / x);
  return {x, y, std::min(tile.z, threads / (x * y))};
}

Choice choose(const Problem& problem, const Tuning& tuning) {
  Choice choice{tuning.mapping.value_or(Mapping::direct),
                tuning.launch_bounds.value_or(LaunchBounds::none),
                tuning.scratch,
                {}};
  const Index3 extent = problem.grid.block().extent;
  const Index3 size = tuning.tile.value_or(default_tile);
  const Int3 tile{static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2])};
  const bool loops = choice.mapping == Mapping::strided || choice.mapping == Mapping::flat;
  choice.tiles = {{extent[0], extent[1], extent[2]}, tile, {loops ? looping_team(tile) : tile}};
  if (choice.scratch) {
    const Index ghosts = 2 * problem.scheme.radius;
    const double bytes = volume({size[0] + ghosts, size[1] + ghosts, size[2] + ghosts}) *
                         bytes_of(problem.precision);
    if (bytes > launch::most_scratch_bytes) {
      throw bad_input("--tile needs " + std::to_string(static_cast<Index>(bytes)) +
                      " bytes of scratch; the most is " +
                      std::to_string(launch::most_scratch_bytes));
    }
    choice.tiles.each.scratch_bytes = launch::bytes_for<char>(static_cast<int>(bytes));
  }
  return choice;
}

template <class Body, class Real, Mapping How, class Bounds, class Exec>
Sweep<Real> checked_sweep(const Exec& exec, const launch::Tiles& tiles) {
  launch::require_launchable<How, Bounds>(exec, tiles, Body{});
  return [exec, tiles](const Step<Real>& step) {
    launch::for_tiles<How, Bounds>("stencil3d::team::update", exec, tiles, Body{step});
  };
}

template <class Exec, class Action>
auto with_bounds([[maybe_unused]] LaunchBounds bounds, Action&& action) {
  if constexpr (!runs_on_host<Exec>) {
    if (bounds == LaunchBounds::threads_256) return action(Kokkos::LaunchBounds<256, 1>{});
    if (bounds == LaunchBounds::threads_256_teams_8) return action(Kokkos::LaunchBounds<256, 8>{});
    if (bounds == LaunchBounds::threads_1024) return action(Kokkos::LaunchBounds<1024, 1>{});
  }
  return action(launch::Unbounded{});
}

template <class Shape, class Real, Mapping How, class Bounds, class Exec>
Sweep<Real> sweep_with(const Exec& exec, const Choice& choice) {
  return choice.scratch
             ? checked_sweep<UpdateFromScratch<Shape, Real>, Real, How, Bounds>(exec, choice.tiles)
             : checked_sweep<UpdateFromMemory<Shape, Real>, Real, How, Bounds>(exec, choice.tiles);
}

/// To keep the build short, only these two kernels have every mapping and launch bound.
template <class Shape, class Real>
constexpr bool has_every_choice = Shape::is_wave ? Shape::radius == 4 && sizeof(Real) == 4
                                                 : Shape::radius == 1 && sizeof(Real) == 8;

template <class Shape, class Real, class Exec>
Sweep<Real> find_sweep(const Exec& exec, const Choice& choice) {
  if constexpr (has_every_choice<Shape, Real>) {
    return launch::with_mapping(choice.mapping, [&](auto how) {
      return with_bounds<Exec>(choice.bounds, [&](auto bounds) {
        return sweep_with<Shape, Real, decltype(how)::value, decltype(bounds)>(exec, choice);
      });
    });
  } else {
    if (choice.mapping != Mapping::direct || choice.bounds != LaunchBounds::none) {
      throw bad_input(
          "other values of --mapping and --launch-bounds are compiled only for heat at order 2 in "
          "double, and the wave at order 8 in float");
    }
    return sweep_with<Shape, Real, Mapping::direct, launch::Unbounded>(exec, choice);
  }
}

template <class Real>
Plan plan_team_in(const Problem& problem, const Config& config, const Choice& choice) {
  Sweep<Real> sweep;
  problem.world.together([&] {  // ranks' blocks differ, and so may their refusals
    sweep = with_space(config.space, [&](auto exec) {
      return with_stencil(problem.scheme, [&](auto shape) {
        return find_sweep<decltype(shape), Real>(exec, choice);
      });
    });
  });
  return plan_stepwise<Real>(problem, config, sweep);
}

}  // namespace

Plan plan_team(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Choice choice = choose(problem, tuning);
  Plan plan = with_real(problem.precision, [&](auto zero) {
    return plan_team_in<decltype(zero)>(problem, config, choice);
  });
  plan.tuning = {{"mapping", name_of(choice.mapping, launch::mapping_names)},
                 {"tile", choice.tiles.tile.as_array()},
                 {"team", choice.tiles.each.threads.as_array()},
                 {"teams", choice.tiles.teams().count.as_array()},
                 {"launch_bounds", name_of(choice.bounds, launch_bounds_names)},
                 {"scratch", choice.scratch},
                 {"scratch_bytes", Index{choice.tiles.each.scratch_bytes}}};
  return plan;
}

}  // namespace quartet::stencil3d
