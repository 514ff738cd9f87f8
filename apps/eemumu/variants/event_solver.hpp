#pragma once

// What all variants share: the loop over the energies, and over the batches of this rank's events.

#include "apps/eemumu/app.hpp"
#include "apps/eemumu/files/output.hpp"
#include "apps/eemumu/validation/events.hpp"
#include "apps/eemumu/variants/kernels.hpp"
#include "common/harness/dispatch.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::eemumu {

/// A variant derives from this class, and says in sum_up() how it does one batch. `Exec` is the
/// space on which it adds up its sums.
template <class Exec, class Real>
class EventSolver : public Solver {
 public:
  EventSolver(const Problem& problem, const Config& config, Index batch)
      : problem_(problem), config_(config), batch_(batch), sums_(problem.energies.size()) {}

  /// Makes and evaluates the events of one job, and returns their sums.
  virtual Sums sum_up(const Job<Real>& job, Meter& meter) = 0;

  /// Kokkos allocates room for the threads' partial sums when it first needs it. This empty
  /// reduction makes it do so before the clock starts.
  void prepare() override {
    Sums unused;
    Kokkos::parallel_reduce("eemumu::reserve_sums", Range<Exec>(0, Exec().concurrency()),
                            KOKKOS_LAMBDA(Index, Sums&){}, unused);
  }

  void solve(Meter& meter) final {
    std::fill(sums_.begin(), sums_.end(), Sums{});
    for_each_job([&](const Job<Real>& job) {
      sums_[job.point] += sum_up(job, meter);
      problem_.report_progress(meter, job.point, job.first_event + job.count);
    });
  }

  void write_output() final { write_files(problem_, config_.precision, sums_, file_values_); }

 protected:
  template <class Body>
  void for_each_job(const Body& body) const {
    for (std::size_t point = 0; point < sums_.size(); ++point) {
      Job<Real> job = problem_.job<Real>(point);
      const Index end = problem_.here.end;
      for (job.first_event = problem_.here.begin; job.first_event < end;
           job.first_event += job.count) {
        job.count = std::min(batch_, end - job.first_event);
        body(job);
      }
    }
  }

  /// Checks the sums of the last solve, and adds the errors that the variant found in its events.
  Verdict judge(const Errors& errors) const {
    return judge_run(problem_, config_.precision, sums_, errors);
  }

  const Problem& problem_;
  const Config config_;
  const Index batch_;                ///< the most events in one job
  std::vector<Sums> sums_;           ///< this rank's, at each energy
  std::vector<double> file_values_;  ///< with --read, validate() leaves this rank's values here
};

}  // namespace quartet::eemumu
