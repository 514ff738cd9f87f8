#include "apps/kripke_sweep/app.hpp"

#include "apps/kripke_sweep/kripke_output.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {

KripkeSweep::KripkeSweep()
    : StandardApp(
          {"kripke_sweep",
           "Multigroup discrete-ordinates transport: the problem that Kripke solves.",
           "unknowns*iterations/s",
           {Precision::float64}},
          {{{"classic", "Kripke's separate kernels over a stored angular flux", Where::anywhere},
            plan_classic},
           {{"blas", "L, L+ and scattering through Kokkos Kernels' gemm", Where::anywhere},
            plan_blas},
           {{"tuned", "L+, the sweep and L fused, with no stored angular flux", Where::anywhere,
             true},
            plan_tuned}}) {}

std::vector<std::string> KripkeSweep::translate(std::vector<std::string> arguments) {
  return translate_arguments(arguments);
}

std::string KripkeSweep::epilogue(const Record& record) const {
  return kripke_output(problem(), record);
}

Workload KripkeSweep::workload() const {
  return {problem().properties(),
          problem().unknowns() * static_cast<double>(problem().most_iterations),
          {options().output_path}};
}

void KripkeSweep::vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const {
  if (config.variant == "classic" && !options().tuning.nesting) {
    grid.vary(&Tuning::nesting,
              {Nesting::dgz, Nesting::dzg, Nesting::gdz, Nesting::gzd, Nesting::zdg, Nesting::zgd},
              [](auto nesting) { return "--layout " + name_of(*nesting, nesting_names); });
  } else {
    grid.vary("--gset", &Tuning::group_sets, {1, 2, 4, 8});
  }
}

Plan KripkeSweep::plan_with(const Tuning& tuning, const Config& config) const {
  Plan plan = StandardApp::plan_with(tuning, config);
  plan.tuning.emplace_back("procs", problem().grid.procs);
  return plan;
}

}  // namespace quartet::kripke_sweep
