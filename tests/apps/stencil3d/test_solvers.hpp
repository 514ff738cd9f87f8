#pragma once

// Solvers that only the tests have. They are in a file of their own, since they include Kokkos.

#include "apps/stencil3d/app.hpp"

namespace quartet::stencil3d {

/// The GPU's tuned kernel, run by the launch layer on a CPU.
Plan plan_stream_on_host(const Problem& problem, const Config& config, const Tuning& tuning);

/// `copy` and `zeros` spoil every cell in every step. `nan` and `wrong_value` spoil one cell of the
/// last rank, in the last step.
enum class WrongStore { none, copy, zeros, nan, wrong_value };

/// A solver whose kernel stores wrong values.
Plan plan_faulty(const Problem& problem, WrongStore fault);

}  // namespace quartet::stencil3d
