#include "apps/disk_fv/variants/tuned/tiles.hpp"

namespace quartet::disk_fv {

Plan plan_tiles_on_host(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_tiles_on(Kokkos::DefaultHostExecutionSpace(), problem, config, tuning);
}

}  // namespace quartet::disk_fv
