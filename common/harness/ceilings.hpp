#pragma once

#include "common/base/config.hpp"
#include "common/mpi/world.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Measures what all ranks and threads reach together, in the run's space and precision.
/// `host_cache_bytes` is what this rank's threads can keep in the CPU's caches.
Ceilings measure_ceilings(const Config& config, double host_cache_bytes, const World& world);

}  // namespace quartet
