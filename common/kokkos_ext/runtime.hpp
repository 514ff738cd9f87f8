#pragma once

// Kokkos's life cycle and services, for files that do not include Kokkos.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/base/config.hpp"
#include "common/base/index.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

/// The execution spaces of this Kokkos, from the least parallel to the most.
std::vector<Space> built_spaces();

std::string kokkos_version();

/// Keeps Kokkos running, with its allocations counted. No View may outlive it.
class Runtime {
 public:
  /// Starts Kokkos with this many host threads, and gives OpenMP and the BLAS as many.
  /// `kokkos_flags` are the user's --kokkos-* arguments, which may overrule the choice of GPU.
  /// Allocated bytes are counted in the memory of `space`.
  Runtime(const World& world, const Space& space, int threads,
          std::vector<std::string> kokkos_flags);

 private:
  std::shared_ptr<void> scope_guard_;  ///< a Kokkos::ScopeGuard, which this header cannot name
};

/// The number of threads in the host's most parallel space.
int host_threads();

/// Gives each host thread one contiguous share of [0, count), the same in every call. It is for
/// set-up and validation, so `body` may allocate and throw.
void for_host_chunks(const std::string& label, Index count,
                     const std::function<void(Index begin, Index end)>& body);

/// Refuses to go on unless every rank can allocate its `bytes` in the space, and for a GPU as much
/// again on the host, for mirrors. Collective.
void require_memory(const World& world, const Space& space, double bytes,
                    const std::string& purpose);

}  // namespace quartet
