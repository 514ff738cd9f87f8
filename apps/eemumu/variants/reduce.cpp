// The variant to read first: the whole Monte Carlo chain as one Kokkos::parallel_reduce.
//
// Each event draws its random numbers, turns them into momenta, evaluates the squared matrix
// element, and adds that value to the statistics. The random numbers depend only on the seed and
// the event's number, so any thread of a CPU or a GPU may take any event.

#include "apps/eemumu/validation/samples.hpp"
#include "apps/eemumu/variants/event_solver.hpp"

namespace quartet::eemumu {
namespace {

/// A long run is cut into launches, so that its progress shows and no sum gets too many terms.
constexpr Index events_per_launch = Index{1} << 24;

/// One event is a long chain of operations that wait for each other. A GPU fills the waits with
/// other threads. A CPU core can fill them only from a short loop over independent events, so there
/// each index of the reduction stands for several events, which take each step together.
template <class Exec>
constexpr int events_per_index = runs_on_host<Exec> ? 32 : 1;

/// With `FromFile`, it takes the `events` of a file and stores their `values`. Otherwise it
/// generates events, and stores only a few `samples` for the checks.
template <bool FromFile, class Exec, class Real>
Sums whole_chain(const Job<Real>& job, const KeptEvents<Exec>& samples,
                 const Array<Event<double>, Exec>& events, const Array<Real, Exec>& values) {
  // The lambda captures by value, so that a GPU gets copies. A copy of a View shares its memory.
  // After the index come this thread's own partial results, one for each reducer below.
  Sums sums;
  Kokkos::parallel_reduce(
      chain_kernel, Range<Exec>(0, ceil_div(job.count, events_per_index<Exec>)),
      KOKKOS_LAMBDA(Index index, Index & normal, Index & abnormal, Index & zeros, double& sum,
                    double& squares, double& forward_sum, double& forward_squares, double& min,
                    double& max) {
        constexpr int most = events_per_index<Exec>;
        const Index first = job.first_event + index * most;
        const Index left = job.count - index * most;
        const int count = most > 1 && left < most ? left : most;

        Real uniforms[most][most_uniforms];
        Vec3<Real> antimuons[most];
        if (!FromFile) {
          draw_uniforms(job.source, first, count, uniforms);
          for (int i = 0; i < count; ++i) {
            antimuons[i] = antimuon_of<Real>(job.source.phase_space, uniforms[i], job.beam_energy);
          }
        }

        for (int i = 0; i < count; ++i) {
          const Index number = first + i;
          const Event<Real> event =
              FromFile ? converted<Real>(events(number)) : collision(job.beam_energy, antimuons[i]);
          const double value = squared_matrix_element(event, job.couplings);
          if (FromFile) {
            values(number) = value;
          } else if (number == samples.chosen_near(number)) {
            samples.keep(job.point, number, {converted<double>(event), value});
          }

          // Min and Max would drop a NaN without a trace, so such values are counted apart.
          if (is_abnormal(value)) {
            abnormal += 1;
            continue;
          }
          const double forward = value * event.is_forward();
          normal += 1;
          zeros += value == 0 ? 1 : 0;
          sum += value;
          squares += value * value;
          forward_sum += forward;
          forward_squares += forward * forward;
          min = value < min ? value : min;
          max = value > max ? value : max;
        }
      },
      // Each reducer says how to start and to combine the threads' results, and where to put them.
      Kokkos::Sum<Index>(sums.normal), Kokkos::Sum<Index>(sums.abnormal),
      Kokkos::Sum<Index>(sums.zeros), Kokkos::Sum<double>(sums.values),
      Kokkos::Sum<double>(sums.squares), Kokkos::Sum<double>(sums.forward_values),
      Kokkos::Sum<double>(sums.forward_squares), Kokkos::Min<double>(sums.min),
      Kokkos::Max<double>(sums.max));
  return sums;  // a reduction into plain variables has waited for its kernel
}

template <class Exec, class Real>
class Reduce final : public EventSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& /*tuning*/) {
    Plan plan;
    plan.kernels = {{chain_kernel}};
    plan.bytes = samples_bytes + problem.file_events.size() * file_event_bytes;
    return plan;
  }

  Reduce(const Problem& problem, const Config& config, const Tuning& /*tuning*/)
      : EventSolver<Exec, Real>(problem, config, events_per_launch),
        samples_(problem, 1),
        events_(upload("eemumu::events", problem.file_events, Exec())),
        values_("eemumu::values", events_.size()) {}

  Sums sum_up(const Job<Real>& job, Meter& meter) override {
    const bool from_file = this->problem_.reads_events();
    const auto chain = from_file ? whole_chain<true, Exec, Real> : whole_chain<false, Exec, Real>;
    const Work each = from_file ? Work{matrix_element_flops + statistics_flops, file_event_bytes}
                                : Work{fused_flops<Real>(job.source.phase_space), 0};
    Sums sums;
    meter.time(chain_kernel, {job.count * each.flops, job.count * each.bytes},
               [&] { sums = chain(job, samples_, events_, values_); });
    return sums;
  }

  void reset() override {
    samples_.clear();
    Kokkos::deep_copy(values_, Real(0));
  }

  Verdict validate() override {
    const Problem& problem = this->problem_;
    if (!problem.reads_events()) return this->judge(samples_.errors(problem.model));
    const auto values = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), values_);
    this->file_values_.assign(values.data(), values.data() + values.size());
    const auto event_at = [&](Index i) {
      return EvaluatedEvent{converted<double>(converted<Real>(problem.file_events[i])), values(i)};
    };
    return this->judge(errors_of(problem.model, values.size(), event_at, this->sums_[0]));
  }

 private:
  static constexpr double file_event_bytes = sizeof(Event<double>) + sizeof(Real);

  KeptEvents<Exec> samples_;
  Array<Event<double>, Exec> events_;  ///< a Kokkos::View of one dimension; empty without --read
  Array<Real, Exec> values_;
};

}  // namespace

Variant reduce_variant() {
  return Variant::of<Reduce>("reduce", "the whole chain as one parallel_reduce")
      .accepting_with("--common", "--batch");
}

}  // namespace quartet::eemumu
