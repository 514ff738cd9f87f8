#pragma once

// The baseline, which works as madgraph4gpu does. Each stage of the chain is a kernel of its own
// that reads and writes a whole batch of events in memory, and is timed alone.
//
// The arrays are cut into pages (an array of structures of arrays, AOSOA). A page holds the first
// component of all its events, then the second, and so on. Component k of event i is therefore
// view(i / page, k, i % page), and neighbouring threads or lanes touch neighbouring addresses.
//
// On a GPU, each thread takes one event. On a CPU, each thread takes chunks of events and hands
// them to the SIMD loops of stages.cpp.

#include "apps/eemumu/results.hpp"
#include "apps/eemumu/variants/event_solver.hpp"
#include "apps/eemumu/variants/stages.hpp"

namespace quartet::eemumu {

inline const std::vector<KernelName> staged_kernels{{random_kernel},       {phase_space_kernel},
                                                    {copy_momenta_kernel}, {matrix_element_kernel},
                                                    {copy_values_kernel},  {statistics_kernel}};

/// The indices are the page, the component, and the event's place in its page.
template <class Real, class Memory>
using PagedView = Kokkos::View<Real***, Kokkos::LayoutRight, Memory>;

template <class Exec, class Real, class Paged>
void draw_each_event(const Job<Real>& job, const Paged& uniforms) {
  const int page = uniforms.extent_int(2);
  Kokkos::parallel_for(
      random_kernel, Range<Exec>(0, job.count), KOKKOS_LAMBDA(int i) {
        Real drawn[most_uniforms]{};
        draw_uniforms(job.source, job.first_event + i, 1, &drawn);
        for (int k = 0; k < most_uniforms; ++k) {
          if (k < uniforms.extent_int(1)) uniforms(i / page, k, i % page) = drawn[k];
        }
      });
}

template <class Exec, class Real, class Paged>
void generate_each_event(const Job<Real>& job, const Paged& uniforms, const Paged& momenta) {
  const int page = momenta.extent_int(2);
  Kokkos::parallel_for(
      phase_space_kernel, Range<Exec>(0, job.count), KOKKOS_LAMBDA(int i) {
        const auto drawn = Kokkos::subview(uniforms, i / page, Kokkos::ALL, i % page);
        Event<Real> event = event_of<Real>(job.source.phase_space, drawn, job.beam_energy);
        for (int k = 0; k < event_components; ++k) momenta(i / page, k, i % page) = event[k];
      });
}

template <class Exec, class Real, class Paged>
void evaluate_each_event(const Job<Real>& job, const Paged& momenta, const Paged& values) {
  const int page = momenta.extent_int(2);
  Kokkos::parallel_for(
      matrix_element_kernel, Range<Exec>(0, job.count), KOKKOS_LAMBDA(int i) {
        Event<Real> event;
        for (int k = 0; k < event_components; ++k) event[k] = momenta(i / page, k, i % page);
        values(i / page, 0, i % page) = squared_matrix_element(event, job.couplings);
      });
}

/// The sizes of the arrays of one batch.
struct BatchShape {
  Index events;
  Index page;      ///< events per page
  Index uniforms;  ///< random numbers per event

  /// The last chunk and the last page are whole, so that no vector runs past the end.
  Index pages() const { return ceil_div(ceil_div(events, chunk_size) * chunk_size, page); }
};

/// `AsGpu` selects a GPU's kernels, and its copies to and from the host. Tests set it on a CPU.
/// The statistics are done on the host in either case, as in the original.
template <class Exec, class Real, bool AsGpu,
          class Host = std::conditional_t<runs_on_host<Exec>, Exec, HostExec>>
class StagedSolver final : public EventSolver<Host, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const BatchShape shape = shape_of(problem, config, tuning);
    if (shape.events > largest_batch) {
      throw bad_input("a batch can have at most " + std::to_string(largest_batch) + " events");
    }
    Plan plan;
    plan.tuning = {{"batch", shape.events}, {"page", shape.page}};
    plan.kernels = staged_kernels;
    plan.bytes =
        volume({shape.pages(), shape.uniforms + event_components + 1, shape.page}) * sizeof(Real);
    return plan;
  }

  /// Tests give broken `stages`.
  StagedSolver(const Problem& problem, const Config& config, const Tuning& tuning,
               const std::optional<Stages<Real>>& stages = {})
      : Base(problem, config, shape_of(problem, config, tuning).events),
        shape_(shape_of(problem, config, tuning)),
        stages_(stages.value_or(stages_for(config, shape_.page))),
        uniforms_(allocate("eemumu::uniforms", shape_.uniforms)),
        momenta_(allocate("eemumu::momenta", event_components)),
        values_(allocate("eemumu::values", 1)),
        host_momenta_(mirror_of(momenta_)),
        host_values_(mirror_of(values_)),
        on_host_(shape_.page, shape_.uniforms, uniforms_.data(), host_momenta_.data(),
                 host_values_.data()) {
    on_host_.prefetch_end = shape_.events;
  }

  void prepare() override {
    Base::prepare();
    const auto& events = problem_.file_events;
    for (std::size_t i = 0; i < events.size(); ++i) on_host_.put(i, events[i]);
    Kokkos::deep_copy(momenta_, host_momenta_);
  }

  /// Fills the arrays with NaN, so that a stage cannot pass on what an earlier solve left.
  void reset() override {
    Kokkos::deep_copy(values_, nan);
    Kokkos::deep_copy(host_values_, nan);
    if (problem_.reads_events()) return;
    Kokkos::deep_copy(uniforms_, nan);
    Kokkos::deep_copy(momenta_, nan);
    Kokkos::deep_copy(host_momenta_, nan);
  }

  Sums sum_up(const Job<Real>& job, Meter& meter) override {
    // This gives a stage's work from its flops and the numbers that it reads and writes per event.
    // A CPU's store first reads its cache line (write-allocate), and so counts twice.
    const auto work = [&](double flops, double reads, double writes) {
      return Work{job.count * flops, job.count * (reads + (AsGpu ? 1 : 2) * writes) * sizeof(Real)};
    };
    if (!problem_.reads_events()) {
      meter.time(random_kernel, work(shape_.uniforms, 0, shape_.uniforms), [&] { draw(job); });
      const double flops = phase_space_flops<Real>(job.source.phase_space);
      meter.time(phase_space_kernel, work(flops, shape_.uniforms, event_components),
                 [&] { generate(job); });
      copy_to_host(copy_momenta_kernel, work(0, event_components, 0), host_momenta_, momenta_,
                   meter);
    }
    const double start = total_seconds(meter);
    meter.time(matrix_element_kernel, work(matrix_element_flops, event_components, 1),
               [&] { evaluate(job); });
    batch_seconds_[0].add(total_seconds(meter) - start, false);
    copy_to_host(copy_values_kernel, work(0, 1, 0), host_values_, values_, meter);
    batch_seconds_[1].add(total_seconds(meter) - start, false);
    last_count_ = job.count;
    last_sums_ = {};
    meter.time(statistics_kernel, work(statistics_flops, 2, 0),
               [&] { last_sums_ = tally(job.count); });
    return last_sums_;
  }

  /// Only the last batch is still in memory. If there were others, all are made again to be
  /// checked, and they must give the very sums that were timed.
  Verdict validate() override {
    const std::vector<Sums> seconds = sum_over_ranks(batch_seconds_, problem_.world);
    Errors errors = errors_in_memory();
    double changed = 0;
    if (sums_.size() > 1 || problem_.here.size() > shape_.events) {
      std::atomic<double> progress{0};
      Meter untimed(staged_kernels, progress);
      std::vector<Sums> again(sums_.size());
      this->for_each_job([&](const Job<Real>& job) {
        again[job.point] += sum_up(job, untimed);
        errors.add(errors_in_memory());
      });
      for (std::size_t i = 0; i < sums_.size(); ++i) changed += difference(again[i], sums_[i]) != 0;
    }
    Verdict verdict = this->judge(errors);
    if (problem_.reads_events()) {
      this->file_values_.assign(on_host_.values, on_host_.values + last_count_);
      return verdict;
    }
    verdict.checks.push_back(
        {"same sums again", problem_.world.reduce(Reduction::sum, changed), 0});
    if (!problem_.options.performance) return verdict;
    for (const std::size_t i : {0, 1}) {
      verdict.result.emplace_back(batch_seconds_properties[i],
                                  std::vector{seconds[i].min, seconds[i].max});
    }
    return verdict;
  }

 private:
  using Base = EventSolver<Host, Real>;
  using Base::problem_;
  using Base::sums_;
  using Paged = PagedView<Real, typename Exec::memory_space>;
  using MirrorSpace = std::conditional_t<runs_on_host<Exec>, Kokkos::HostSpace, PinnedSpace>;
  using Mirror = PagedView<Real, MirrorSpace>;

  static constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();

  static Stages<Real> stages_for(const Config& config, Index page) {
    const int bits = config.space.on_device ? simd::widest_bits : config.simd_bits;
    const bool exact = page == simd::lanes_of(bits, sizeof(Real));
    return stages_of<Real>(bits, exact ? Input::vector_pages : Input::any_pages);
  }

  /// The events of a file are all one batch. A page is one warp or one vector by default.
  static BatchShape shape_of(const Problem& problem, const Config& config, const Tuning& tuning) {
    constexpr int warp = 32;
    const Index page =
        tuning.page.value_or(AsGpu ? warp : simd::lanes_of(config.simd_bits, sizeof(Real)));
    const Index most_here = (problem.events - 1) / problem.world.size() + 1;
    if (problem.reads_events()) return {most_here, page, 0};
    return {std::min(problem.batch(), most_here), page, uniforms_of(problem.source.phase_space)};
  }

  Paged allocate(const std::string& label, Index components) const {
    return allocate_view<Paged>(label, Exec(), shape_.pages(), components, shape_.page);
  }

  /// A GPU's arrays get a copy on the host. A CPU's are on the host already, and serve as they are.
  static Mirror mirror_of(const Paged& view) {
    if (AsGpu) return Kokkos::create_mirror(MirrorSpace(), view);
    return Kokkos::create_mirror_view(MirrorSpace(), view);
  }

  void in_chunks(const char* kernel, typename Stages<Real>::Stage stage,
                 const Job<Real>& job) const {
    Kokkos::parallel_for(kernel, Range<Host>(0, ceil_div(job.count, chunk_size)),
                         [&](Index chunk) { stage(job, on_host_, chunk_of(chunk, job.count)); });
  }

  void draw(const Job<Real>& job) const {
    if constexpr (AsGpu) return draw_each_event<Exec>(job, uniforms_);
    in_chunks(random_kernel, stages_.draw, job);
  }

  void generate(const Job<Real>& job) const {
    if constexpr (AsGpu) return generate_each_event<Exec>(job, uniforms_, momenta_);
    in_chunks(phase_space_kernel, stages_.generate, job);
  }

  void evaluate(const Job<Real>& job) const {
    if constexpr (AsGpu) return evaluate_each_event<Exec>(job, momenta_, values_);
    in_chunks(matrix_element_kernel, stages_.evaluate, job);
  }

  static void copy_to_host(const char* kernel, const Work& work, const Mirror& to,
                           const Paged& from, Meter& meter) {
    if (AsGpu) meter.time(kernel, work, [&] { Kokkos::deep_copy(to, from); });
  }

  Sums tally(Index events) const {
    Sums sums;
    Kokkos::parallel_reduce(
        statistics_kernel, Range<Host>(0, ceil_div(events, chunk_size)),
        [&](Index chunk, Sums& total) {
          total += stages_.tally(on_host_, chunk_of(chunk, events));
        },
        sums);
    return sums;
  }

  static double total_seconds(const Meter& meter) {
    double seconds = 0;
    for (const KernelTally& kernel : meter.tallies()) seconds += kernel.seconds;
    return seconds;
  }

  Errors errors_in_memory() const {
    return errors_of(
        problem_.model, last_count_, [&](Index i) { return on_host_.at(i); }, last_sums_);
  }

  BatchShape shape_;
  Stages<Real> stages_;
  Paged uniforms_, momenta_, values_;
  Mirror host_momenta_, host_values_;
  Batch<Real> on_host_;  ///< the host's arrays, as the SIMD loops take them
  // The size and the sums of the batch that is in memory.
  Index last_count_ = 0;
  Sums last_sums_;
  /// The statistics of the time that each batch's matrix elements took, without and with the copy.
  std::vector<Sums> batch_seconds_ = std::vector<Sums>(2);
};

}  // namespace quartet::eemumu
