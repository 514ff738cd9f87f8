#include "apps/stencil3d/variants/tuned/stream.hpp"

namespace quartet::stencil3d {

Plan plan_stream_on_host(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_stream_on(Kokkos::DefaultHostExecutionSpace(), problem, config, tuning);
}

}  // namespace quartet::stencil3d
