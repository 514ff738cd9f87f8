#include "apps/stencil3d/app.hpp"

#include <algorithm>

#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

struct Entry {
  Variant variant;
  Plan (*plan)(const Problem&, const Config&, const Tuning&);
};

std::vector<Entry> entries() {
  const std::vector<Space> cpus{Space::serial, Space::openmp};
  return {
      {{"native", "the best simple loop nest, without Kokkos", cpus}, plan_native},
      {{"plain", "that nest with 32-bit indices and pointers that may alias", cpus}, plan_plain},
      {{"mdrange", "Kokkos::MDRangePolicy with its default tiles", cpus}, plan_mdrange},
      {{"tuned", "SIMD bricks, cache blocks and several steps per pass", cpus, true}, plan_tuned}};
}

}  // namespace

AppInfo Stencil3d::info() const {
  AppInfo info{"stencil3d",
               "Finite differences for the heat and wave equations on a 3D box.",
               "updates/s",
               {},
               {Precision::float64, Precision::float32}};
  for (const Entry& entry : entries()) info.variants.push_back(entry.variant);
  return info;
}

void Stencil3d::declare_options(CommandLine& command_line) {
  stencil3d::declare_options(command_line, options_);
}

Workload Stencil3d::set_up(const Settings& settings, const World& world) {
  const Problem& problem = problem_.emplace(options_, settings, world);
  return {problem.facts(),
          volume(problem.grid.size) * static_cast<double>(problem.steps),
          {options_.initial_path, options_.velocity_path, options_.output_path}};
}

Plan Stencil3d::plan(const Config& config) const {
  refuse_inert_tuning(options_.tuning, config);
  const std::vector<Entry> all = entries();
  const auto named = [&](const Entry& entry) { return entry.variant.name == config.variant; };
  Plan plan = std::find_if(all.begin(), all.end(), named)->plan(*problem_, config, options_.tuning);
  plan.tuning.emplace_back("procs", problem_->grid.procs);
  return plan;
}

}  // namespace quartet::stencil3d
