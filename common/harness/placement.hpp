#pragma once

// How the ranks and threads of a node share its CPUs. All its functions are collective.

#include <optional>
#include <string>
#include <vector>

#include "common/mpi/world.hpp"

namespace quartet {

/// The count in an environment variable, if it is set. Refuses one that Kokkos cannot start.
std::optional<int> threads_in_variable(const char* name, const World& world);

/// OMP_NUM_THREADS, else this rank's share of the CPUs that it may use.
int default_threads(const World& world);

struct Placement {
  int threads_on_node = 1;
  std::string binding;                ///< the CPUs of this rank's threads
  std::vector<std::string> cautions;  ///< about any rank
};

/// Reads where the threads really are, whatever the launcher and OpenMP were asked for.
Placement inspect_placement(const World& world, int threads);

}  // namespace quartet
