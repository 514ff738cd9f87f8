#pragma once

#include "common/base/config.hpp"
#include "common/mpi/world.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Measures what all ranks and threads reach together, in the run's space and precision.
Ceilings measure_ceilings(const Config& config, const World& world);

}  // namespace quartet
