// The baseline: the original's loop over its neighbour table, and its copy of the whole field.
#include <algorithm>

#include "apps/disk_fv/variants/table.hpp"
#include "apps/disk_fv/variants/variants.hpp"

namespace quartet::disk_fv {
namespace {

template <class Real>
void sweep(TableStep<Real> step, int threads) {
#pragma omp parallel for firstprivate(step) num_threads(threads) schedule(static)
  for (Index i = 0; i < step.count; ++i) step(i);
}

template <class Real>
void copy(const Real* from, Real* to, Index count, int threads) {
#pragma omp parallel for num_threads(threads) schedule(static)
  for (int part = 0; part < threads; ++part) {
    const Index begin = share_begin(count, threads, part);
    std::copy(from + begin, from + share_begin(count, threads, part + 1), to + begin);
  }
}

}  // namespace

Plan plan_native(const Problem& problem, const Config& config, const Tuning& tuning) {
  return with_real(problem.precision, [&, threads = config.threads](auto zero) {
    using Real = decltype(zero);
    Stepwise<Real> stepwise = through_table<Real>(
        problem, config.space, [threads](const TableStep<Real>& step) { sweep(step, threads); });
    stepwise.copy = [threads](const Real* from, Real* to, Index count) {
      copy(from, to, count, threads);
    };
    return plan_stepwise(problem, config, tuning, stepwise);
  });
}

}  // namespace quartet::disk_fv
