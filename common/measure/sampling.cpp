#include "common/measure/sampling.hpp"

#include <algorithm>
#include <numeric>

#include "common/measure/allocations.hpp"
#include "common/measure/progress.hpp"

namespace quartet {
namespace {

struct Sample {
  double seconds = 0;  ///< on the slowest rank
  Index allocations = 0;
  std::vector<KernelTally> kernels;
};

Sample time_one_solve(Solver& solver, const std::vector<KernelName>& kernels, const World& world,
                      Progress& progress) {
  Meter meter(kernels, progress.start_solve());
  solver.reset();
  fence();
  world.barrier();
  const Index allocations_before = allocations::count();
  const double seconds = seconds_of([&] { solver.solve(meter); });
  const Index allocated = allocations::count() - allocations_before;
  return {world.reduce(Reduction::max, seconds), allocated, meter.tallies()};
}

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

}  // namespace

Timing sample(Solver& solver, const std::vector<KernelName>& kernels, const SamplingRule& rule,
              const World& world, const std::string& title) {
  Progress progress(title, world.is_root());
  Sample latest = time_one_solve(solver, kernels, world, progress);
  const double first_seconds = latest.seconds;
  for (Index warmup = 0; warmup < rule.warmups(first_seconds); ++warmup) {
    latest = time_one_solve(solver, kernels, world, progress);
  }

  std::vector<Sample> samples{latest};
  double total = latest.seconds;
  while (!rule.enough(first_seconds, static_cast<Index>(samples.size()), total)) {
    samples.push_back(time_one_solve(solver, kernels, world, progress));
    total += samples.back().seconds;
  }
  return summarise(std::move(samples), kernels, world);
}

}  // namespace quartet
