// The mapping study: the same cell update on the launch layer (docs/launch.md), where flags choose
// how threads are mapped to cells. For plain Kokkos teams, read hierarchical.cpp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/stencil3d/variants/stepwise.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::stencil3d {
namespace {

using launch::Int3;
using launch::Mapping;

/// Updates a tile straight from the fields. `Fields` is a Step.
template <class Shape, class Fields>
struct UpdateFromMemory {
  Fields step;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    tile.for_each([&](const launch::Cell& cell) {
      step.template update_cell<Shape>(cell.global.x, cell.global.y, cell.global.z);
    });
  }
};

/// Copies the tile and the cells around it to scratch first.
template <class Shape, class Fields>
struct UpdateFromScratch {
  using Real = typename decltype(Fields::current)::value_type;
  Fields step;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    constexpr int r = Shape::radius;
    const Int3 padded{tile.extent.x + 2 * r, tile.extent.y + 2 * r, tile.extent.z + 2 * r};
    Real* const staged = tile.team.template scratch<Real>(padded.product());
    const auto slot = [&](int x, int y, int z) { return x + padded.x * (y + padded.y * z); };

    const Index corner = step.position(tile.origin.x - r, tile.origin.y - r, tile.origin.z - r);
    tile.team.template for_each<Mapping::strided>(padded, [&](const Int3& at, launch::Thread) {
      staged[slot(at.x, at.y, at.z)] =
          step.current(corner + step.template distance<Index>(at.x, at.y, at.z));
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
      throw bad_input(fmt::format("--tile needs {:.0f} bytes of scratch; the most is {}", bytes,
                                  launch::most_scratch_bytes));
    }
    choice.tiles.each.scratch_bytes = launch::bytes_for<char>(static_cast<int>(bytes));
  }
  return choice;
}

/// Calls `action` with the launch bounds as a type. A CPU has none.
template <class Exec, class Action>
auto with_bounds([[maybe_unused]] LaunchBounds bounds, Action&& action) {
  if constexpr (!runs_on_host<Exec>) {
    if (bounds == LaunchBounds::threads_256) return action(Kokkos::LaunchBounds<256, 1>{});
    if (bounds == LaunchBounds::threads_256_teams_8) return action(Kokkos::LaunchBounds<256, 8>{});
    if (bounds == LaunchBounds::threads_1024) return action(Kokkos::LaunchBounds<1024, 1>{});
  }
  return action(launch::Unbounded{});
}

/// To keep the build short, only these two kernels have every mapping and launch bound.
template <class Shape, class Real>
constexpr bool has_every_choice = Shape::is_wave ? Shape::radius == 4 && sizeof(Real) == 4
                                                 : Shape::radius == 1 && sizeof(Real) == 8;

template <class Exec, class Real>
class TeamSolver final : public StepwiseSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Choice choice = choose(problem, tuning);
    // The ranks' blocks differ, so a launch may be refused on only some of them.
    problem.world.together([&] { find_sweep(problem, choice); });
    const Properties choices{{"mapping", name_of(choice.mapping, launch::mapping_names)},
                             {"tile", choice.tiles.tile.as_array()},
                             {"team", choice.tiles.each.threads.as_array()},
                             {"teams", choice.tiles.teams().count.as_array()},
                             {"launch_bounds", name_of(choice.bounds, launch_bounds_names)},
                             {"scratch", choice.scratch},
                             {"scratch_bytes", Index{choice.tiles.each.scratch_bytes}}};
    return FieldSolver<Exec, Real>::plan(problem, config, tuning, choices);
  }

  TeamSolver(const Problem& problem, const Config& config, const Tuning& tuning)
      : StepwiseSolver<Exec, Real>(problem, config, tuning),
        sweep_(find_sweep(problem, choose(problem, tuning))) {}

  void update() override { sweep_(this->next_step()); }

 private:
  using Fields = Step<Real, Array<Real, Exec>>;
  using Sweep = std::function<void(const Fields&)>;

  /// Picks the compiled kernel that the options ask for, and refuses one that could not launch.
  static Sweep find_sweep(const Problem& problem, const Choice& choice) {
    return with_stencil(problem.scheme, [&](auto shape) { return sweep_for(shape, choice); });
  }

  template <class Shape>
  static Sweep sweep_for(Shape /*shape*/, const Choice& choice) {
    if constexpr (has_every_choice<Shape, Real>) {
      return launch::with_mapping(choice.mapping, [&](auto how) {
        return with_bounds<Exec>(choice.bounds, [&](auto bounds) {
          return sweep_with<Shape, decltype(how)::value, decltype(bounds)>(choice);
        });
      });
    } else if (choice.mapping == Mapping::direct && choice.bounds == LaunchBounds::none) {
      return sweep_with<Shape, Mapping::direct, launch::Unbounded>(choice);
    }
    throw bad_input(
        "other values of --mapping and --launch-bounds are compiled only for heat at order 2 in "
        "double, and the wave at order 8 in float");
  }

  template <class Shape, Mapping How, class Bounds>
  static Sweep sweep_with(const Choice& choice) {
    return choice.scratch ? sweep_of<UpdateFromScratch<Shape, Fields>, How, Bounds>(choice.tiles)
                          : sweep_of<UpdateFromMemory<Shape, Fields>, How, Bounds>(choice.tiles);
  }

  template <class Body, Mapping How, class Bounds>
  static Sweep sweep_of(const launch::Tiles& tiles) {
    launch::require_launchable<How, Bounds>(Exec(), tiles, Body{});
    return [tiles](const Fields& step) {
      launch::for_tiles<How, Bounds>(update_kernel, Exec(), tiles, Body{step});
    };
  }

  Sweep sweep_;
};

void vary(const Problem& /*problem*/, const Config& config, TuningGrid<Tuning>& grid) {
  grid.vary(&Tuning::mapping,
            {Mapping::direct, Mapping::unchecked, Mapping::strided, Mapping::flat},
            [](auto mapping) { return "--mapping " + name_of(*mapping, launch::mapping_names); });
  grid.vary(&Tuning::tile, {default_tile, Index3{128, 2, 1}, Index3{32, 8, 4}},
            [](auto tile) { return fmt::format("--tile {}", fmt::join(*tile, ",")); });
  grid.vary(&Tuning::scratch, {false, true}, [](bool on) { return on ? "--scratch" : ""; });
  if (!config.space.on_device) return;
  grid.vary(&Tuning::launch_bounds, {LaunchBounds::none, LaunchBounds::threads_256_teams_8},
            [](auto bounds) { return "--launch-bounds " + name_of(*bounds, launch_bounds_names); });
}

}  // namespace

Variant team_variant() {
  return Variant::of<TeamSolver>("team", "teams on tiles, with a choice of loop mapping")
      .accepting({"--mapping", "--tile", "--scratch"})
      .accepting({"--launch-bounds"}, Where::device)
      .autotuned_by(vary);
}

}  // namespace quartet::stencil3d
