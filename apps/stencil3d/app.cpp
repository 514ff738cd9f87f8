#include "apps/stencil3d/app.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

void vary_team(bool on_gpu, TuningGrid<Tuning>& grid) {
  using launch::Mapping;
  grid.vary(&Tuning::mapping,
            {Mapping::direct, Mapping::unchecked, Mapping::strided, Mapping::flat},
            [](auto mapping) { return "--mapping " + name_of(*mapping, launch::mapping_names); });
  grid.vary(&Tuning::tile, {default_tile, Index3{128, 2, 1}, Index3{32, 8, 4}},
            [](auto tile) { return fmt::format("--tile {}", fmt::join(*tile, ",")); });
  grid.vary(&Tuning::scratch, {false, true}, [](bool on) { return on ? "--scratch" : ""; });
  if (!on_gpu) return;
  grid.vary(&Tuning::launch_bounds, {LaunchBounds::none, LaunchBounds::threads_256_teams_8},
            [](auto bounds) { return "--launch-bounds " + name_of(*bounds, launch_bounds_names); });
}

}  // namespace

Stencil3d::Stencil3d()
    : StandardApp(
          {"stencil3d", "Finite differences for the heat and wave equations on a 3D box.",
           "updates/s"},
          {{{"native", "the best simple loop nest or CUDA kernel, without Kokkos", Where::anywhere},
            plan_native},
           {{"plain", "that nest with 32-bit indices and pointers that may alias", Where::host},
            plan_plain},
           {{"mdrange", "Kokkos::MDRangePolicy with its default tiles", Where::anywhere},
            plan_mdrange},
           {{"team", "teams on tiles, with a choice of loop mapping", Where::anywhere}, plan_team},
           {{"tuned", "SIMD bricks or streamed planes, several steps per pass", Where::anywhere,
             true},
            plan_tuned}}) {}

Workload Stencil3d::workload() const {
  std::vector<std::string> files = problem().input_paths;
  files.push_back(problem().output_path);
  return {problem().properties(),
          volume(problem().grid.size) * static_cast<double>(problem().steps), files};
}

void Stencil3d::vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const {
  const bool on_gpu = config.space.on_device;
  const Index radius = problem().scheme.radius;
  if (config.variant == "team") {
    vary_team(on_gpu, grid);
  } else if (config.variant == "tuned" && on_gpu) {
    grid.vary("--depth", &Tuning::depth, {1, 2, 3, 4});
    grid.vary("--block", &Tuning::block, {16, 32, 64, 128});
  } else if (config.variant == "tuned") {
    grid.vary("--depth", &Tuning::depth, {1, 8 / radius, 16 / radius, 32 / radius, 64 / radius});
    grid.vary("--block", &Tuning::block, {8, 16});
    grid.vary("--band", &Tuning::band, {32, 64});
  }
}

Plan Stencil3d::plan_with(const Tuning& tuning, const Config& config) const {
  refuse_inert_tuning(tuning, config);
  Plan plan = StandardApp::plan_with(tuning, config);
  plan.tuning.emplace_back("procs", problem().grid.procs);
  return plan;
}

}  // namespace quartet::stencil3d
