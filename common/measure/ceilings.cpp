#include "common/measure/ceilings.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <limits>

#include "common/machine/cpu.hpp"
#include "common/measure/host_probes.hpp"
#include "common/measure/meter.hpp"
#include "common/runtime/memory.hpp"
#include "common/runtime/runtime.hpp"

namespace quartet {
namespace {

/// The best rate in several trials, in each of which every rank does `amount`.
template <class Action>
double best_rate(const World& world, double amount, const Action& action) {
  constexpr int trials = 7;
  double seconds = std::numeric_limits<double>::infinity();
  for (int trial = 0; trial < trials; ++trial) {
    world.barrier();
    seconds = std::min(seconds, world.reduce(Reduction::max, seconds_of(action)));
  }
  return world.reduce(Reduction::sum, amount) / seconds;
}

double host_flops_per_second(const Config& config, const World& world) {
  constexpr Index rounds = 4'000'000;
  return best_rate(world, config.threads * multiply_add_flops(config.precision, rounds), [&] {
    for_host_chunks("quartet::ceilings::flops", config.threads,
                    [&](Index, Index) { multiply_add(config.precision, rounds); });
  });
}

/// The best of several mixes of reads and writes. Each writes only what it has read, so no traffic
/// is hidden.
double host_bytes_per_second(double cache_bytes, const World& world) {
  const double bytes = std::max(16 * cache_bytes, 64e6);
  require_host_memory(world, bytes, "--roofline");
  const Index lines = static_cast<Index>(bytes) / probe_line_bytes / probe_streams;
  Kokkos::View<ProbeLine*, Kokkos::HostSpace> data;
  world.together([&] {
    data = allocate_array<ProbeLine, Kokkos::DefaultHostExecutionSpace>(
        "quartet::ceilings::streams", lines * probe_streams);
  });

  double best = 0;
  for (const int written : {0, 1, probe_streams / 2, probe_streams}) {
    const auto moved = static_cast<double>(lines * probe_line_bytes * (probe_streams + written));
    best = std::max(best, best_rate(world, moved, [&] {
                      for_host_chunks(
                          "quartet::ceilings::bandwidth", lines, [&](Index begin, Index end) {
                            stream(data.data() + begin * probe_streams, end - begin, written);
                          });
                    }));
  }
  return best;
}

}  // namespace

Ceilings measure_ceilings(const Config& config, const World& world) {
  const Caches caches = cpu_caches();
  const double cache_bytes =
      config.threads * (caches.last_level_share(config.threads_on_node) + caches.level2_bytes);
  return {host_flops_per_second(config, world), host_bytes_per_second(cache_bytes, world),
          cache_bytes};
}

}  // namespace quartet
