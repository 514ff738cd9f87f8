#include "apps/stencil3d/app.hpp"

#include <algorithm>

#include "apps/stencil3d/candidates.hpp"
#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

struct Entry {
  Variant variant;
  Plan (*plan)(const Problem&, const Config&, const Tuning&);
};

std::vector<Entry> entries() {
  const std::vector<Space> cpus{Space::serial, Space::openmp};
  const std::vector<Space> all{Space::serial, Space::openmp, Space::cuda};
  return {
      {{"native", "the best simple loop nest or CUDA kernel, without Kokkos", all}, plan_native},
      {{"plain", "that nest with 32-bit indices and pointers that may alias", cpus}, plan_plain},
      {{"mdrange", "Kokkos::MDRangePolicy with its default tiles", all}, plan_mdrange},
      {{"team", "teams on tiles, with a choice of loop mapping", all}, plan_team},
      {{"tuned", "SIMD bricks or streamed planes, several steps per pass", all, true}, plan_tuned}};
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

Plan Stencil3d::plan(const Config& config) const { return plan_with(options_.tuning, config); }

std::vector<Candidate> Stencil3d::candidates(const Config& config) const {
  std::vector<Candidate> found;
  for (const Tuning& tuning : candidate_tunings(options_.tuning, config, problem_->scheme.radius)) {
    found.push_back(
        {flags_of(tuning), [this, tuning, config] { return plan_with(tuning, config); }});
  }
  return found;
}

Plan Stencil3d::plan_with(const Tuning& tuning, const Config& config) const {
  refuse_inert_tuning(tuning, config);
  const std::vector<Entry> all = entries();
  const auto named = [&](const Entry& entry) { return entry.variant.name == config.variant; };
  Plan plan = std::find_if(all.begin(), all.end(), named)->plan(*problem_, config, tuning);
  plan.tuning.emplace_back("procs", problem_->grid.procs);
  return plan;
}

}  // namespace quartet::stencil3d
