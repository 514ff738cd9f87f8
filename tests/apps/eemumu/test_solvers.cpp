#include "tests/apps/eemumu/test_solvers.hpp"

#include "apps/eemumu/variants/staged.hpp"
#include "apps/eemumu/variants/tuned.hpp"

namespace quartet::eemumu {
namespace {

template <class Exec, class Real>
using StagedAsGpu = StagedSolver<Exec, Real, true>;
template <class Exec, class Real>
using TunedAsGpu = TunedSolver<Exec, Real, true>;

}  // namespace

std::vector<Variant> gpu_variants_on_host() {
  return {Variant::of<StagedAsGpu, Where::host>("staged", ""),
          Variant::of<TunedAsGpu, Where::host>("tuned", "")};
}

template <class Real>
Plan plan_with_stages(const Problem& problem, const Config& config, const Stages<Real>& stages) {
  Plan plan = find_variant(variants(), config).plan(problem, config, {});
  plan.allocate = [&problem, config, stages]() -> std::unique_ptr<Solver> {
    if (config.variant == "tuned") {
      return std::make_unique<TunedSolver<HostExec, Real, false>>(problem, config, Tuning{},
                                                                  stages);
    }
    return std::make_unique<StagedSolver<HostExec, Real, false>>(problem, config, Tuning{}, stages);
  };
  return plan;
}

template Plan plan_with_stages(const Problem&, const Config&, const Stages<double>&);
template Plan plan_with_stages(const Problem&, const Config&, const Stages<float>&);

}  // namespace quartet::eemumu
