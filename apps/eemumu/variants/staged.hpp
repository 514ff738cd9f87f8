#pragma once

// The original's scheme: each phase passes over a whole batch in memory, and is timed alone.

#include "apps/eemumu/output.hpp"
#include "apps/eemumu/variants/arrays.hpp"

namespace quartet::eemumu {

/// The shortest and longest of some times.
struct Extremes {
  double least = HUGE_VAL;
  double most = 0;

  void add(double seconds) {
    least = std::min(least, seconds);
    most = std::max(most, seconds);
  }
  std::vector<double> over_ranks(const World& world) const {
    return {world.reduce(Reduction::min, least), world.reduce(Reduction::max, most)};
  }
};

inline double total_seconds(const Meter& meter) {
  double seconds = 0;
  for (const KernelTally& tally : meter.tallies()) seconds += tally.seconds;
  return seconds;
}

template <class Real, class Exec, bool AsGpu>
class StagedSolver : public Solver {
 public:
  StagedSolver(const Problem& problem, const Method& method, const BatchShape& shape)
      : problem_(problem),
        method_(method),
        batch_size_(shape.events),
        arrays_(shape, std::get<Stages<Real>>(method.stages)),
        sums_(problem.energies.size()) {}

  void prepare() override {
    if (!problem_.reads_events()) return;
    for (std::size_t i = 0; i < problem_.file_events.size(); ++i) {
      write_event(arrays_.on_host().momenta[i], converted<Real>(problem_.file_events[i]));
    }
    if constexpr (AsGpu) arrays_.momenta_to_device();
  }

  void reset() override {
    arrays_.spoil(!problem_.reads_events());
    std::fill(sums_.begin(), sums_.end(), Sums{});
  }

  void solve(Meter& meter) override {
    const auto timed = [&](const char* kernel, const Work& work, const auto& action) {
      const double before = total_seconds(meter);
      meter.time(kernel, work, action);
      return total_seconds(meter) - before;
    };
    for_each_batch([&](std::size_t point, const Job<Real>& job, int count) {
      sums_[point].add(run_batch(job, count, timed));
      problem_.report_progress(meter, point, job.first_event + count);
    });
  }

  /// Only the last batch is still in memory. The others are made again, and must give the very
  /// sums that were timed.
  Verdict validate() override {
    Errors errors = arrays_.judge(problem_.model, last_count_);
    double differences = 0;
    const Extremes kernel_seconds = kernel_seconds_;
    const Extremes with_copy_seconds = with_copy_seconds_;
    if (sums_.size() > 1 || count_here() > batch_size_) {
      const auto untimed = [](const char* /*kernel*/, const Work& /*work*/, const auto& action) {
        return seconds_of(action);
      };
      std::vector<Sums> again(sums_.size());
      for_each_batch([&](std::size_t point, const Job<Real>& job, int count) {
        again[point].add(run_batch(job, count, untimed));
        errors.add(arrays_.judge(problem_.model, count));
      });
      for (std::size_t i = 0; i < sums_.size(); ++i) {
        differences += difference(again[i], sums_[i]) == 0 ? 0 : 1;
      }
    }
    const World& world = problem_.world;
    Verdict verdict = judge_run(problem_, method_.config.precision, sums_, errors);
    if (problem_.reads_events()) return verdict;
    verdict.checks.push_back({"same sums again", world.reduce(Reduction::sum, differences), 0});
    if (problem_.options.performance) {
      verdict.result.emplace_back(kernel_seconds_property, kernel_seconds.over_ranks(world));
      verdict.result.emplace_back(with_copy_seconds_property, with_copy_seconds.over_ranks(world));
    }
    return verdict;
  }

  void write_output() override {
    if (!problem_.reads_events()) return write_events(problem_, method_, sums_);
    const Real* const values = arrays_.on_host().values;
    write_values(problem_, std::vector<double>(values, values + count_here()));
  }

 private:
  Index count_here() const {
    return problem_.reads_events() ? problem_.file_events.size() : problem_.count_here();
  }

  template <class Body>
  void for_each_batch(const Body& body) const {
    const Index events = count_here();
    for (std::size_t point = 0; point < sums_.size(); ++point) {
      Job<Real> job = problem_.job<Real>(point);
      for (Index done = 0; done < events;) {
        const Index count = std::min(batch_size_, events - done);
        job.first_event = problem_.first_here() + done;
        done += count;
        body(point, job, static_cast<int>(count));
      }
    }
  }

  template <class Timer>
  Sums run_batch(const Job<Real>& job, int count, const Timer& time) {
    // A CPU's store first reads its cache line.
    const auto work = [&](double flops, double words_read, double words_written) {
      return Work{count * flops,
                  count * (words_read + (AsGpu ? 1 : 2) * words_written) * sizeof(Real)};
    };
    if (!problem_.reads_events()) {
      const PhaseSpace kind = job.source.phase_space;
      const double uniforms = uniforms_of(kind);
      time(random_kernel, work(uniforms, 0, uniforms), [&] { arrays_.draw(job, count); });
      time(phase_space_kernel, work(phase_space_flops<Real>(kind), uniforms, event_components),
           [&] { arrays_.generate(job, count); });
      if constexpr (AsGpu) {
        time(copy_momenta_kernel, work(0, event_components, 0), [&] { arrays_.momenta_to_host(); });
      }
    }
    double seconds = time(matrix_element_kernel, work(matrix_element_flops, event_components, 1),
                          [&] { arrays_.evaluate(job, count); });
    kernel_seconds_.add(seconds);
    if constexpr (AsGpu) {
      seconds += time(copy_values_kernel, work(0, 1, 0), [&] { arrays_.values_to_host(); });
    }
    with_copy_seconds_.add(seconds);
    Sums sums;
    time(statistics_kernel, work(statistics_flops, 2, 0), [&] { sums = arrays_.tally(count); });
    last_count_ = count;
    return sums;
  }

  const Problem& problem_;
  Method method_;
  Index batch_size_;
  BatchArrays<Real, Exec, AsGpu> arrays_;
  std::vector<Sums> sums_;  ///< by energy
  int last_count_ = 0;
  Extremes kernel_seconds_, with_copy_seconds_;
};

template <class Real, class Exec, bool AsGpu>
Plan plan_staged_on(const Problem& problem, const Method& method) {
  constexpr Index warp = 32;
  const Index most_here = (problem.events - 1) / problem.world.size() + 1;
  const BatchShape shape{
      problem.reads_events() ? most_here : std::min(problem.batch(), most_here),
      method.page.value_or(AsGpu ? warp : std::get<Stages<Real>>(method.stages).lanes),
      problem.reads_events() ? 0 : uniforms_of(problem.source.phase_space)};
  if (shape.events > largest_batch) {
    throw bad_input("a batch can have at most " + std::to_string(largest_batch) + " events");
  }
  Plan plan;
  plan.tuning = {{"batch", shape.events}, {"page", shape.page}};
  plan.kernels = {{random_kernel},         {phase_space_kernel}, {copy_momenta_kernel},
                  {matrix_element_kernel}, {copy_values_kernel}, {statistics_kernel}};
  plan.bytes = shape.bytes(sizeof(Real));
  plan.allocate = [&problem, method, shape] {
    return std::make_unique<StagedSolver<Real, Exec, AsGpu>>(problem, method, shape);
  };
  return plan;
}

}  // namespace quartet::eemumu
