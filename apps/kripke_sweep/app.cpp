#include "apps/kripke_sweep/app.hpp"

#include <algorithm>

#include "apps/kripke_sweep/kripke_output.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {
namespace {

struct Entry {
  Variant variant;
  Plan (*plan)(const Problem&, const Config&, const Tuning&);
};

std::vector<Entry> entries() {
  const std::vector<Space> all{Space::serial, Space::openmp, Space::cuda};
  return {
      {{"classic", "Kripke's separate kernels over a stored angular flux", all}, plan_classic},
      {{"blas", "L, L+ and scattering through Kokkos Kernels' gemm", all}, plan_blas},
      {{"tuned", "L+, the sweep and L fused, with no stored angular flux", all, true}, plan_tuned}};
}

}  // namespace

AppInfo KripkeSweep::info() const {
  AppInfo info{"kripke_sweep",
               "Multigroup discrete-ordinates transport: the problem that Kripke solves.",
               "unknowns*iterations/s",
               {},
               {Precision::float64}};
  for (const Entry& entry : entries()) info.variants.push_back(entry.variant);
  return info;
}

std::vector<std::string> KripkeSweep::translate(std::vector<std::string> arguments) {
  return translate_arguments(arguments);
}

void KripkeSweep::declare_options(CommandLine& command_line) {
  kripke_sweep::declare_options(command_line, options_);
}

Workload KripkeSweep::set_up(const Settings& settings, const World& world) {
  const Problem& problem = problem_.emplace(options_, settings, world);
  return {problem.facts(),
          problem.unknowns() * static_cast<double>(problem.most_iterations),
          {options_.output_path}};
}

Plan KripkeSweep::plan(const Config& config) const { return plan_with(options_.tuning, config); }

std::vector<Candidate> KripkeSweep::candidates(const Config& config) const {
  std::vector<Candidate> found;
  const auto add = [&](const std::string& flags, const Tuning& tuning) {
    found.push_back({flags, [this, tuning, config] { return plan_with(tuning, config); }});
  };
  Tuning tuning = options_.tuning;
  if (config.variant == "classic" && !tuning.nesting) {
    for (std::size_t i = 0; i < nesting_names.size(); ++i) {
      tuning.nesting = static_cast<Nesting>(i);
      add("--layout " + std::string(nesting_names[i]), tuning);
    }
  } else if (!tuning.group_sets) {
    for (const Index sets : {1, 2, 4, 8}) {
      tuning.group_sets = sets;
      add("--gset " + std::to_string(sets), tuning);
    }
  }
  return found;
}

std::string KripkeSweep::epilogue(const Record& record) const {
  return kripke_output(*problem_, record);
}

Plan KripkeSweep::plan_with(const Tuning& tuning, const Config& config) const {
  const std::vector<Entry> all = entries();
  const auto named = [&](const Entry& entry) { return entry.variant.name == config.variant; };
  Plan plan = std::find_if(all.begin(), all.end(), named)->plan(*problem_, config, tuning);
  plan.tuning.emplace_back("procs", problem_->grid.procs);
  return plan;
}

}  // namespace quartet::kripke_sweep
