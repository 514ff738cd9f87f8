#pragma once

#include <optional>

#include "common/base/index.hpp"

namespace quartet {

/// This process's place in a job, as its launcher has put it in the environment.
struct LaunchedAs {
  Index rank = 0;
  Index ranks = 1;
};

/// Empty if no launcher that we know of started this process.
std::optional<LaunchedAs> launched_as();

/// Whether what this process writes to standard output ends on a terminal. Open MPI gives each rank
/// a terminal of its own, whatever mpirun's output goes to.
bool standard_output_reaches_terminal();

}  // namespace quartet
