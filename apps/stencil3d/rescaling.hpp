#pragma once

#include "apps/stencil3d/state.hpp"

namespace quartet::stencil3d {

/// How the solver stores a field u: as (u - offset) / scale. The equations are linear, so the
/// kernels need not know.
///
/// The rounded Laplacian of a constant is not zero, unless the constant is zero or a power of two.
/// Heat adds that bias up over the steps, and the wave adds it up twice. So the field's background
/// is stored as one of those values.
struct Rescaling {
  double offset = 0;
  double scale = 1;
  double largest = 0;  ///< the largest magnitude that is stored at the start

  double stored(double u) const { return (u - offset) / scale; }
  double restored(double value) const { return offset + scale * value; }
};

/// Looks for a background in the field that `read_start` gives. Collective.
Rescaling choose_rescaling(const Problem& problem, const ReadRows& read_start);

}  // namespace quartet::stencil3d
