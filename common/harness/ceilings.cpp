#include "common/harness/ceilings.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <limits>

#include "common/harness/host_probes.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/meter.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"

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

/// The best bandwidth of several mixes of reads and writes. `run(written)` reads all the streams
/// and updates `written` of them. It writes only what it has read, so write-allocate hides no
/// traffic.
template <class Run>
double best_bandwidth(const World& world, std::size_t bytes_per_stream, const Run& run) {
  double best = 0;
  for (const int written : {0, 1, probe_streams / 2, probe_streams}) {
    const auto moved = static_cast<double>(bytes_per_stream * (probe_streams + written));
    best = std::max(best, best_rate(world, moved, [&] { run(written); }));
  }
  return best;
}

/// Allocates far more than the caches hold, so that the probe has to go to main memory.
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

Ceilings host_ceilings(const Config& config, double cache_bytes, const World& world) {
  const auto data = allocate_streams<ProbeLine, HostExec>(config, world, cache_bytes);
  const auto lines = static_cast<Index>(data.size()) / probe_streams;
  const double bandwidth = best_bandwidth(world, lines * sizeof(ProbeLine), [&](int written) {
    for_host_chunks("quartet::ceilings::bandwidth", lines, [&](Index begin, Index end) {
      stream(data.data() + begin * probe_streams, end - begin, written);
    });
  });
  constexpr Index rounds = 4'000'000;
  const double flops = config.threads * multiply_add_flops(config.precision, rounds);
  const double flop_rate = best_rate(world, flops, [&] {
    for_host_chunks("quartet::ceilings::flops", config.threads,
                    [&](Index, Index) { multiply_add(config.precision, rounds); });
  });
  return {flop_rate, bandwidth, cache_bytes};
}

using DeviceExec = Kokkos::DefaultExecutionSpace;

/// Reads the streams side by side, and updates the first `written` of them. They hold zeros.
void stream_on_gpu(const Array<double, DeviceExec>& data, Index length, int written) {
  Kokkos::parallel_for(
      "quartet::ceilings::bandwidth", Range<DeviceExec>(0, length), KOKKOS_LAMBDA(Index i) {
        double sum = 0;
        for (int s = 0; s < probe_streams; ++s) sum += data(s * length + i);
        // The sum is always zero, but the compiler cannot know that, and so must keep the loads.
        for (int s = 0; s < (sum == 0 ? written : probe_streams); ++s) data(s * length + i) = sum;
      });
}

// Each thread of a GPU runs this many independent chains of multiply-adds in its registers.
constexpr Index gpu_threads = 4'000'000;  // their results fit in the streams
constexpr int gpu_chains = 8;
constexpr int gpu_rounds = 4096;

template <class Real>
void multiply_add_on_gpu(const Array<double, DeviceExec>& results) {
  Kokkos::parallel_for(
      "quartet::ceilings::flops", Range<DeviceExec>(0, gpu_threads), KOKKOS_LAMBDA(Index thread) {
        Real sums[gpu_chains];
        for (int i = 0; i < gpu_chains; ++i) sums[i] = static_cast<Real>(thread + i);
        constexpr int unrolled = 32;
        for (int round = 0; round < gpu_rounds; round += unrolled) {
          QUARTET_UNROLL
          for (int i = 0; i < unrolled * gpu_chains; ++i)
            sums[i % gpu_chains] = sums[i % gpu_chains] * Real(0.75) + Real(0.3);
        }
        Real total = 0;
        for (const Real sum : sums) total += sum;
        results(thread) = total;
      });
}

}  // namespace

Ceilings measure_ceilings(const Config& config, double host_cache_bytes, const World& world) {
  if (!config.space.on_device) return host_ceilings(config, host_cache_bytes, world);
  const double cache_bytes = current_gpu().cache_bytes;
  const auto data = allocate_streams<double, DeviceExec>(config, world, cache_bytes);
  constexpr Index aligned = 512;  // so that every stream starts on a line of its own
  const Index length = static_cast<Index>(data.size()) / probe_streams / aligned * aligned;
  const double bandwidth = best_bandwidth(
      world, length * sizeof(double), [&](int written) { stream_on_gpu(data, length, written); });
  const double flop_rate = best_rate(world, 2.0 * gpu_threads * gpu_chains * gpu_rounds, [&] {
    with_real(config.precision, [&](auto zero) { multiply_add_on_gpu<decltype(zero)>(data); });
  });
  return {flop_rate, bandwidth, cache_bytes};
}

}  // namespace quartet
