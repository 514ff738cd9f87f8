#include "common/harness/execute.hpp"

#include <algorithm>

#include "common/harness/sampling.hpp"
#include "common/kokkos_ext/allocations.hpp"
#include "common/machine/cpu_waits.hpp"

namespace quartet {
namespace {

constexpr double widest_trusted_spread = 0.1;

}  // namespace

void execute(const Plan& plan, const SamplingRule& rule, bool output_wanted, const World& world,
             Record& record) {
  record.tuning = plan.tuning;
  allocations::restart_peak();
  std::unique_ptr<Solver> solver;
  in_region("set-up", [&] {
    world.together([&] { solver = plan.allocate(); });
    solver->prepare();
  });
  const CpuWaits waits;
  record.timing =
      sample(*solver, plan.kernels, rule, world, record.app + " " + record.config.variant);
  if (world.reduce(Reduction::max, waits.were_long() ? 1 : 0) > 0) {
    record.cautions.emplace_back("busy machine");
  }
  if (spread(record.timing.samples) > widest_trusted_spread) {
    record.cautions.emplace_back("wide spread");
  }

  const Verdict verdict = in_region("validation", [&] { return solver->validate(); });
  record.checks = verdict.checks;
  record.result = verdict.result;
  record.items = verdict.items.value_or(record.items);
  record.status = verdict.passed() ? Status::passed : Status::failed;
  record.peak_bytes = static_cast<Index>(
      world.reduce(Reduction::max, static_cast<double>(allocations::peak_bytes())));
  if (verdict.passed() && output_wanted) in_region("output", [&] { solver->write_output(); });
}

}  // namespace quartet
