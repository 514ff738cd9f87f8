#pragma once

// How the ranks and threads of a node share its CPUs. Both functions are collective.

#include <optional>
#include <string>
#include <vector>

#include "common/base/config.hpp"
#include "common/base/index.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

/// The number of host threads for this rank. It comes from the first of these that is given:
/// --threads, KOKKOS_NUM_THREADS, OMP_NUM_THREADS, and the rank's share of the CPUs that it may
/// use.
int choose_threads(std::optional<Index> requested, const Space& space, const World& world);

struct Placement {
  int threads_on_node = 1;
  double cache_bytes = 0;             ///< this rank's share of the caches that the threads can fill
  std::string binding;                ///< the CPUs of this rank's threads, as text
  std::vector<std::string> cautions;  ///< what is wrong with the placement of any rank
};

/// Reads where Kokkos's host threads really are, whatever the launcher and OpenMP were asked for.
Placement inspect_placement(const World& world);

}  // namespace quartet
