// The original's one-line form, which sums an array of gathered neighbours. Some Fortran compilers
// put that temporary on the heap, once per cell and step.
#include <Kokkos_Core.hpp>
#include <vector>

#include "apps/disk_fv/variants/table.hpp"
#include "apps/disk_fv/variants/variants.hpp"
#include "common/kokkos_ext/allocations.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::disk_fv {
namespace {

template <class Real>
using OnStack = Kokkos::Array<Real, 4>;
template <class Real>
using OnHeap = std::vector<Real, CountingAllocator<Real>>;

template <class Real>
QUARTET_INLINE void update(const TableStep<Real>& step, Index i, const Real* gathered) {
  const Real u = step.from[step.first + i];
  step.to[step.first + i] =
      u + step.c * (gathered[0] + gathered[1] + gathered[2] + gathered[3] - 4 * u);
}

template <class Real>
struct WithStack {
  TableStep<Real> step;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const Neighbours at = step.table[i];
    const Real* const u = step.from;
    const OnStack<Real> gathered{{u[at.south], u[at.east], u[at.north], u[at.west]}};
    update(step, i, gathered.data());
  }
};

/// Out of line, or the compiler could drop an allocation that has been counted.
template <class Real>
[[gnu::noinline]] OnHeap<Real> gather_on_heap(const Real* u, const Neighbours& at) {
  return {u[at.south], u[at.east], u[at.north], u[at.west]};
}

template <class Real>
struct WithHeap {
  TableStep<Real> step;

  void operator()(Index i) const {
    update(step, i, gather_on_heap(step.from, step.table[i]).data());
  }
};

template <template <class> class Kernel, class Exec>
Plan plan_kernel(const Exec& exec, const Problem& problem, const Config& config,
                 const Tuning& tuning) {
  return with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    const auto sweep = [exec](const TableStep<Real>& step) {
      Kokkos::parallel_for("disk_fv::compact::update", Range<Exec>(exec, 0, step.count),
                           Kernel<Real>{step});
    };
    return plan_stepwise(problem, config, tuning,
                         through_table<Real>(problem, config.space, sweep));
  });
}

}  // namespace

Plan plan_compact(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Temporaries temporaries = tuning.temporaries.value_or(Temporaries::stack);
  const auto with_heap = [&](auto exec) {
    return plan_kernel<WithHeap>(exec, problem, config, tuning);
  };
  const auto with_stack = [&](auto exec) {
    return plan_kernel<WithStack>(exec, problem, config, tuning);
  };
  Plan plan = temporaries == Temporaries::heap ? with_space<Where::host>(config.space, with_heap)
                                               : with_space(config.space, with_stack);
  plan.tuning.emplace_back("temporaries", name_of(temporaries, temporaries_names));
  return plan;
}

}  // namespace quartet::disk_fv
