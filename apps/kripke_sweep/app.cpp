#include "apps/kripke_sweep/app.hpp"

#include "apps/kripke_sweep/kripke_output.hpp"

namespace quartet::kripke_sweep {

void vary_group_sets(const Problem& /*problem*/, const Config& /*config*/,
                     TuningGrid<Tuning>& grid) {
  grid.vary("--gset", &Tuning::group_sets, {1, 2, 4, 8});
}

KripkeSweep::KripkeSweep()
    : StandardApp({"kripke_sweep",
                   "Multigroup discrete-ordinates transport: the problem that Kripke solves.",
                   "unknowns*iterations/s",
                   {Precision::float64}},
                  variants()) {}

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

Plan KripkeSweep::plan_with(const Tuning& tuning, const Config& config) const {
  Plan plan = StandardApp::plan_with(tuning, config);
  plan.tuning.emplace_back("procs", problem().grid.procs);
  return plan;
}

}  // namespace quartet::kripke_sweep
