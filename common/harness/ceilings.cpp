#include "common/harness/ceilings.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <limits>

#include "common/harness/gpu_probes.hpp"
#include "common/harness/host_probes.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/meter.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"
#include "common/machine/cpu.hpp"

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
/// is hidden. `run(written)` updates so many of the streams.
template <class Run>
double best_bandwidth(const World& world, Index bytes_per_stream, const Run& run) {
  double best = 0;
  for (const int written : {0, 1, probe_streams / 2, probe_streams}) {
    const auto moved = static_cast<double>(bytes_per_stream * (probe_streams + written));
    best = std::max(best, best_rate(world, moved, [&] { run(written); }));
  }
  return best;
}

/// Far more than the caches hold.
template <class T, class Exec>
Array<T, Exec> allocate_streams(const Config& config, const World& world, double cache_bytes) {
  const double bytes = std::max(16 * cache_bytes, 64e6);
  require_memory(world, config.space, bytes, "--roofline");
  Array<T, Exec> data;
  world.together([&] {
    data = allocate_array<T, Exec>("quartet::ceilings::streams",
                                   static_cast<Index>(bytes / sizeof(T)));
  });
  return data;
}

Ceilings host_ceilings(const Config& config, const World& world) {
  const Caches caches = cpu_caches();
  const double cache_bytes =
      config.threads * (caches.last_level_share(config.threads_on_node) + caches.level2_bytes);
  const auto data =
      allocate_streams<ProbeLine, Kokkos::DefaultHostExecutionSpace>(config, world, cache_bytes);
  const auto lines = static_cast<Index>(data.size()) / probe_streams;
  const double bandwidth = best_bandwidth(world, lines * probe_line_bytes, [&](int written) {
    for_host_chunks("quartet::ceilings::bandwidth", lines, [&](Index begin, Index end) {
      stream(data.data() + begin * probe_streams, end - begin, written);
    });
  });
  return {host_flops_per_second(config, world), bandwidth, cache_bytes};
}

template <class Real>
Ceilings gpu_ceilings(const Config& config, const World& world) {
  using Exec = Kokkos::DefaultExecutionSpace;
  const double cache_bytes = current_gpu().cache_bytes;
  const auto data = allocate_streams<double, Exec>(config, world, cache_bytes);
  const auto length = static_cast<Index>(data.size()) / probe_streams / 512 * 512;
  const double bandwidth = best_bandwidth(world, length * 8, [&](int written) {
    Kokkos::parallel_for("quartet::ceilings::bandwidth", Range<Exec>(0, length),
                         StreamProbe<probe_streams>{data.data(), length, written});
  });
  constexpr Index threads = 4'000'000;  // their results fit in the streams
  const double flops = best_rate(world, threads * MultiplyAddProbe<Real>::flops_per_thread, [&] {
    Kokkos::parallel_for("quartet::ceilings::flops", Range<Exec>(0, threads),
                         MultiplyAddProbe<Real>{reinterpret_cast<Real*>(data.data())});
  });
  return {flops, bandwidth, cache_bytes};
}

}  // namespace

Ceilings measure_ceilings(const Config& config, const World& world) {
  if (!config.space.on_device) return host_ceilings(config, world);
  return with_real(config.precision,
                   [&](auto zero) { return gpu_ceilings<decltype(zero)>(config, world); });
}

}  // namespace quartet
