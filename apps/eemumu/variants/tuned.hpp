#pragma once

// The whole chain in one kernel, in memory that does not grow with the events.

#include <Kokkos_Core.hpp>

#include "apps/eemumu/output.hpp"
#include "apps/eemumu/validation.hpp"
#include "apps/eemumu/variants/slices.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::eemumu {

/// How a rank's events are cut up.
struct Slicing {
  Index granule;  ///< slices are multiples of it
  Index slices;   ///< at most, in a launch
  Index groups;   ///< of slices, whose sums reach the host

  /// Keeps a launch near a second, so that progress shows.
  static constexpr Index most_granules = 1024;
  /// Events kept for the checks: at least one for each energy.
  static constexpr Index samples = most_scan_points;

  Index events_per_launch() const { return slices * granule * most_granules; }
};

/// `AsGpu` selects a GPU's kernel. Tests set it on a CPU.
template <class Real, class Exec, bool AsGpu>
class TunedSolver : public Solver {
 public:
  TunedSolver(const Problem& problem, const Method& method, const Slicing& slicing)
      : problem_(problem),
        method_(method),
        slicing_(slicing),
        slice_sums_(allocate_array<StampedSums, Exec>("eemumu::slice_sums", slicing.slices)),
        group_sums_(allocate_array<StampedSums, Exec>("eemumu::group_sums", slicing.groups)),
        host_sums_("eemumu::host_sums", slicing.groups),
        samples_(allocate_array<EvaluatedEvent, Exec>("eemumu::samples", Slicing::samples)),
        sums_(problem.energies.size()) {}

  void prepare() override {}

  void reset() override {
    Kokkos::deep_copy(samples_, EvaluatedEvent{});  // fails the checks unless it is replaced
    std::fill(sums_.begin(), sums_.end(), Sums{});
    samples_taken_ = 0;
  }

  void solve(Meter& meter) override {
    const Index events = problem_.count_here();
    const Index launches = (events / slicing_.events_per_launch() + 1) * sums_.size();
    const Index samples = std::max<Index>(Slicing::samples / launches, 1);
    // The beams are the same for all events, and the compiler sees that.
    const PhaseSpace kind = problem_.source.phase_space;
    const double flops = uniforms_of(kind) + phase_space_flops<Real>(kind) + matrix_element_flops -
                         beam_flops + statistics_flops;
    for (std::size_t point = 0; point < sums_.size(); ++point) {
      Job<Real> job = problem_.job<Real>(point);
      for (Index done = 0; done < events;) {
        const Index count = std::min(slicing_.events_per_launch(), events - done);
        job.first_event = problem_.first_here() + done;
        meter.time(chain_kernel, {flops * static_cast<double>(count), 0},
                   [&] { sums_[point].add(launch(job, count, samples)); });
        done += count;
        problem_.report_progress(meter, point, job.first_event + count);
      }
    }
  }

  Verdict validate() override {
    const auto samples = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), samples_);
    EventJudge events(problem_.model);
    for (Index i = 0; i < std::min(samples_taken_, Slicing::samples); ++i) events.judge(samples(i));
    return judge_run(problem_, method_.config.precision, sums_, {events.worst()});
  }

  void write_output() override { write_events(problem_, method_, sums_); }

 private:
  /// Several samples per launch always fit. Single ones may wrap, and replace earlier ones.
  Sums launch(const Job<Real>& job, Index events, Index samples) {
    const Index length = ceil_div(events, slicing_.slices * slicing_.granule) * slicing_.granule;
    const Index count = ceil_div(events, length);
    Slices<Real> slices{};
    slices.job = job;
    slices.events = events;
    slices.length = static_cast<int>(length);
    slices.sample_every = static_cast<int>(ceil_div(count, samples));
    slices.launch = ++launches_;
    slices.sums = slice_sums_.data();
    slices.samples = samples_.data() + samples_taken_ % Slicing::samples;
    samples_taken_ += ceil_div(count, slices.sample_every);

    constexpr const char* label = "eemumu::tuned::whole_chain";
    if constexpr (AsGpu) {
      with_source(job.source, [&](auto kind, auto tag) {
        using Kernel = SliceInRegisters<Real, decltype(kind)::value, typename decltype(tag)::Type>;
        Kokkos::parallel_for(label, Range<Exec>(0, count), Kernel{slices});
      });
    } else {
      const Index workers = std::min<Index>(count, method_.config.threads);
      Kokkos::parallel_for(
          label, Range<Exec>(0, workers).set_chunk_size(1),
          SlicesInTiles<Real>{slices, std::get<Stages<Real>>(method_.stages), count, workers});
    }
    return fold(count);
  }

  Sums fold(Index slices) const {
    FoldSums kernel{};
    kernel.sums = slice_sums_.data();
    kernel.slices = slices;
    kernel.launch = launches_;
    kernel.folded = group_sums_.data();
    kernel.groups = slicing_.groups;
    Kokkos::parallel_for("eemumu::tuned::fold", Range<Exec>(0, slicing_.groups), kernel);
    Kokkos::deep_copy(host_sums_, group_sums_);
    StampedSums total{{}, launches_};
    for (Index group = 0; group < slicing_.groups; ++group) total.add_if_current(host_sums_(group));
    return total.sums;
  }

  const Problem& problem_;
  Method method_;
  Slicing slicing_;
  Array<StampedSums, Exec> slice_sums_, group_sums_;
  Kokkos::View<StampedSums*, PinnedSpace> host_sums_;
  Array<EvaluatedEvent, Exec> samples_;
  Index samples_taken_ = 0;
  Index launches_ = 0;      ///< over all solves
  std::vector<Sums> sums_;  ///< by energy
};

template <class Real, class Exec, bool AsGpu>
Plan plan_tuned_on(const Problem& problem, const Method& method) {
  // A large GPU runs about 1e5 threads at once, and several waves of them hide the last one's gaps.
  const Slicing slicing =
      AsGpu ? Slicing{16, Index{1} << (runs_on_host<Exec> ? 10 : 20), runs_on_host<Exec> ? 7 : 4096}
            : Slicing{Tile<Real>::capacity, std::max(1024, 64 * method.config.threads), 1};
  Plan plan;
  plan.tuning = {{"slices", slicing.slices}};
  if (!AsGpu) plan.tuning.emplace_back("tile", slicing.granule);
  plan.kernels = {{chain_kernel}};
  plan.bytes = static_cast<double>((slicing.slices + 2 * slicing.groups) * sizeof(StampedSums) +
                                   Slicing::samples * sizeof(EvaluatedEvent));
  plan.allocate = [&problem, method, slicing] {
    return std::make_unique<TunedSolver<Real, Exec, AsGpu>>(problem, method, slicing);
  };
  return plan;
}

}  // namespace quartet::eemumu
