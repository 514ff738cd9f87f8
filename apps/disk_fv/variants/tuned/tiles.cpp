#include "apps/disk_fv/variants/variants.hpp"

#ifdef __CUDACC__
#include "apps/disk_fv/variants/tuned/tiles.hpp"
#endif

namespace quartet::disk_fv {

Plan plan_tiles([[maybe_unused]] const Problem& problem, [[maybe_unused]] const Config& config,
                [[maybe_unused]] const Tuning& tuning) {
#ifdef __CUDACC__
  return plan_tiles_on(Kokkos::Cuda(), problem, config, tuning);
#else
  throw machine_limit("this build has no CUDA");
#endif
}

}  // namespace quartet::disk_fv
