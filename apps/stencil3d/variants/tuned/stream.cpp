#include "apps/stencil3d/variants/variants.hpp"

#ifdef __CUDACC__
#include "apps/stencil3d/variants/tuned/stream.hpp"
#endif

namespace quartet::stencil3d {

Plan plan_stream([[maybe_unused]] const Problem& problem, [[maybe_unused]] const Config& config,
                 [[maybe_unused]] const Tuning& tuning) {
#ifdef __CUDACC__
  return plan_stream_on(Kokkos::Cuda(), problem, config, tuning);
#else
  throw machine_limit("this build has no CUDA");
#endif
}

}  // namespace quartet::stencil3d
