// The neighbour table, with the loop left to Kokkos.
#include <Kokkos_Core.hpp>

#include "apps/disk_fv/variants/table.hpp"
#include "apps/disk_fv/variants/variants.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::disk_fv {

Plan plan_gather(const Problem& problem, const Config& config, const Tuning& tuning) {
  return with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    return with_space(config.space, [&](auto exec) {
      const auto sweep = [exec](const TableStep<Real>& step) {
        Kokkos::parallel_for("disk_fv::gather::update", Range<decltype(exec)>(exec, 0, step.count),
                             step);
      };
      return plan_stepwise(problem, config, tuning,
                           through_table<Real>(problem, config.space, sweep));
    });
  });
}

}  // namespace quartet::disk_fv
