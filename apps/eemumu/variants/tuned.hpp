#pragma once

// The whole chain as one reduction over slices of consecutive events. No event reaches main memory.
//
// On a CPU, each thread has one slice. It cuts that into tiles that fit in its L1 cache, and takes
// each tile through all the SIMD loops of stages.cpp before it starts the next. On a GPU, the
// slices are short, and a thread keeps each event in registers.

#include "apps/eemumu/validation/samples.hpp"
#include "apps/eemumu/variants/event_solver.hpp"
#include "apps/eemumu/variants/stages.hpp"

namespace quartet::eemumu {

/// A GPU's slice is this long, which repays starting a stream of random numbers.
inline constexpr int gpu_slice = 16;

template <class Exec, class Stream, class Real>
Sums sum_in_registers(const Job<Real>& job, const KeptEvents<Exec>& samples) {
  Sums sums;
  Kokkos::parallel_reduce(
      chain_kernel, Range<Exec>(0, ceil_div(job.count, gpu_slice)),
      KOKKOS_LAMBDA(Index slice, Sums & total) {
        const Index first = job.first_event + slice * gpu_slice;
        const Index left = job.count - slice * gpu_slice;
        const int count = left < gpu_slice ? left : gpu_slice;
        const Index chosen = samples.chosen_near(first) - first;
        Stream stream(job.source, first);
        Sums part;  // `total` may lie in shared memory, while this stays in registers
        for (int i = 0; i < count; ++i) {
          Real uniforms[most_uniforms]{};
          stream.next(uniforms, uniforms_of(job.source.phase_space));
          const auto event = event_of<Real>(job.source.phase_space, uniforms, job.beam_energy);
          const Real value = squared_matrix_element(event, job.couplings);
          part.add(value, event.is_forward());
          if (i == chosen) samples.keep(job.point, first, {converted<double>(event), value});
        }
        total += part;
      },
      sums);
  return sums;
}

template <class Exec, class Real>
Sums sum_in_tiles(const Job<Real>& job, const KeptEvents<Exec>& samples, const Stages<Real>& stages,
                  const Config& config) {
  constexpr Index capacity = Tile<Real>::capacity;
  Sums sums;
  Kokkos::parallel_reduce(
      chain_kernel, Range<Exec>(0, config.threads).set_chunk_size(1),
      [&](Index slice, Sums& total) {
        const Interval tiles = even_share(ceil_div(job.count, capacity), config.threads, slice);
        Tile<Real> tile(stages, config.simd_bits, job);
        for (Index start = tiles.begin * capacity; start < tiles.end * capacity;
             start += capacity) {
          const Index first = job.first_event + start;
          const Interval events{0, std::min(capacity, job.count - start)};
          const Batch<Real>& batch = tile.fill(first, events.end);
          total += stages.tally(batch, events);
          const Index chosen = samples.chosen_near(first) - first;
          if (events.contains(chosen)) samples.keep(job.point, first, batch.at(chosen));
        }
      },
      sums);
  return sums;
}

/// `AsGpu` selects a GPU's kernel. Tests set it on a CPU.
template <class Exec, class Real, bool AsGpu>
class TunedSolver final : public EventSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    // The events of a file are in memory already, so there is nothing to fuse.
    if (problem.reads_events()) return staged_variant().plan(problem, config, tuning);
    Plan plan;
    const Index most_here = ceil_div(problem.events, problem.world.size());
    const Index gpu_slices = ceil_div(std::min(most_here, events_per_launch(config)), gpu_slice);
    plan.tuning = {{"slices", AsGpu ? gpu_slices : config.threads}};
    if (!AsGpu) plan.tuning.emplace_back("tile", Index{Tile<Real>::capacity});
    plan.kernels = {{chain_kernel}};
    plan.bytes = samples_bytes;
    return plan;
  }

  /// Tests give broken `stages`. No tile or GPU slice may straddle two groups of the samples.
  TunedSolver(const Problem& problem, const Config& config, const Tuning& /*tuning*/,
              const std::optional<Stages<Real>>& stages = {})
      : EventSolver<Exec, Real>(problem, config, events_per_launch(config)),
        stages_(stages.value_or(stages_of<Real>(config.simd_bits, Input::tiles))),
        samples_(problem, AsGpu ? gpu_slice : Tile<Real>::capacity) {}

  Sums sum_up(const Job<Real>& job, Meter& meter) override {
    Sums sums;
    meter.time(chain_kernel, {job.count * fused_flops<Real>(job.source.phase_space), 0}, [&] {
      if constexpr (AsGpu) {
        sums = job.source.is_common() ? sum_in_registers<Exec, CommonStream>(job, samples_)
                                      : sum_in_registers<Exec, PhiloxStream>(job, samples_);
      } else {
        sums = sum_in_tiles(job, samples_, stages_, this->config_);
      }
    });
    return sums;
  }

  void reset() override { samples_.clear(); }
  Verdict validate() override { return this->judge(samples_.errors(this->problem_.model)); }

 private:
  /// A launch should take no more than about a second, so that the run's progress shows.
  static Index events_per_launch(const Config& config) {
    constexpr Index per_cpu_thread = Index{1} << 26;
    constexpr Index per_gpu_thread = Index{1} << 14;
    return AsGpu ? MachineModel::gpu_threads_to_fill * per_gpu_thread
                 : config.threads * per_cpu_thread;
  }

  Stages<Real> stages_;
  KeptEvents<Exec> samples_;
};

}  // namespace quartet::eemumu
