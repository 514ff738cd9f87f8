#include "common/harness/sampling.hpp"

#include <algorithm>

#include "common/harness/progress.hpp"
#include "common/kokkos_ext/allocations.hpp"
#include "common/machine/cpu_waits.hpp"

namespace quartet {
namespace {

struct Limits {
  Index fewest_samples;
  Index most_samples;
  double sampling_seconds;    ///< after this long, the fewest samples are enough
  double long_solve_seconds;  ///< a longer first solve is the only sample
};

constexpr Limits usual_limits{5, 15, 2, 5};
/// These are under a third of the usual, since each pass repeats the set-up, warm-up and checks.
constexpr Limits few_limits{1, 3, 0.25, 1};

constexpr double widest_trusted_spread = 0.1;

struct Sample {
  double seconds = 0;  ///< on the slowest rank
  Index allocations = 0;
  std::vector<KernelTally> kernels;
};

/// Kernel times come from the middle samples, so that they add up to the median solve.
Timing summarise(std::vector<Sample> samples, const std::vector<KernelName>& kernels,
                 const World& world) {
  Timing timing;
  Index allocated = 0;
  for (const Sample& one : samples) {
    timing.samples.push_back(one.seconds);
    allocated = std::max(allocated, one.allocations);
  }
  timing.allocations =
      static_cast<Index>(world.reduce(Reduction::sum, static_cast<double>(allocated)));

  std::stable_sort(samples.begin(), samples.end(),
                   [](const Sample& a, const Sample& b) { return a.seconds < b.seconds; });
  const Sample& lower = samples[(samples.size() - 1) / 2];
  const Sample& upper = samples[samples.size() / 2];
  double communication = 0;
  for (std::size_t k = 0; k < kernels.size(); ++k) {
    const KernelTally& tally = lower.kernels[k];
    const double seconds = (tally.seconds + upper.kernels[k].seconds) / 2;
    if (kernels[k].is_communication) communication += seconds;
    KernelFigures figures;
    figures.name = kernels[k].name;
    figures.calls =
        static_cast<Index>(world.reduce(Reduction::max, static_cast<double>(tally.calls)));
    figures.seconds = world.reduce(Reduction::max, seconds);
    figures.mean_seconds = world.reduce(Reduction::sum, seconds) / world.size();
    figures.flops = world.reduce(Reduction::sum, tally.work.flops);
    figures.bytes = world.reduce(Reduction::sum, tally.work.bytes);
    if (figures.calls > 0) timing.kernels.push_back(figures);
  }
  timing.communication = world.reduce(Reduction::max, communication);
  return timing;
}

/// Warms up and times the solver, which is left holding the output of the last sample.
Timing sample(Solver& solver, const std::vector<KernelName>& kernels, SamplingRule rule,
              const World& world, const std::string& title) {
  Progress progress(title, world.is_root());
  const auto time_one_solve = [&](bool warms_up) -> Sample {
    Meter meter(kernels, progress.start_solve());
    in_region("set-up", [&] { solver.reset(); });
    fence();
    world.barrier();
    const Index allocations_before = allocations::count();
    const Region region(warms_up ? "warm-up" : "solve");
    const double seconds = seconds_of([&] { solver.solve(meter); });
    const Index allocated = allocations::count() - allocations_before;
    return {world.reduce(Reduction::max, seconds), allocated, meter.tallies()};
  };

  // A tool has been told that the first solve only warms up, so it cannot become a sample.
  if (!rule.warmup && world.any(tool_sees_regions())) rule.warmup = 1;
  Sample latest = time_one_solve(rule.warmup != 0);
  const double first_seconds = latest.seconds;
  for (Index left = rule.warmups(first_seconds); left > 0; --left)
    latest = time_one_solve(left > 1);

  std::vector<Sample> samples{latest};
  double total = latest.seconds;
  while (!rule.enough(first_seconds, static_cast<Index>(samples.size()), total)) {
    samples.push_back(time_one_solve(false));
    total += samples.back().seconds;
  }
  return summarise(std::move(samples), kernels, world);
}

}  // namespace

Index SamplingRule::warmups(double first_seconds) const {
  const Limits& limits = few_samples ? few_limits : usual_limits;
  return warmup.value_or(first_seconds > limits.long_solve_seconds ? 0 : 1);
}

bool SamplingRule::enough(double first_seconds, Index samples, double sampled_seconds) const {
  if (repeat) return samples >= *repeat;
  const Limits& limits = few_samples ? few_limits : usual_limits;
  if (first_seconds > limits.long_solve_seconds) return samples >= 1;
  return samples >=
         (sampled_seconds >= limits.sampling_seconds ? limits.fewest_samples : limits.most_samples);
}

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
  if (world.any(waits.were_long())) record.cautions.emplace_back("busy machine");
  if (spread(record.timing.samples) > widest_trusted_spread)
    record.cautions.emplace_back("wide spread");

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
