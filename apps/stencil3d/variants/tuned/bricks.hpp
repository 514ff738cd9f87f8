#pragma once

// The SIMD kernel of `tuned`. It does not include Kokkos, so even a GPU build gives it to the
// host compiler. Here x, y and z are the Layout's directions.

#include <array>

#include "apps/stencil3d/arithmetic.hpp"
#include "common/base/interval.hpp"
#include "common/grid/decomposition.hpp"
#include "common/grid/layout.hpp"

namespace quartet::stencil3d {

/// The ghosts at one wall or wrap, each as its offset along the axis and that of its image. Where
/// another rank lies beyond, the halo exchange fills them instead.
template <class Real>
struct Edge {
  struct Ghost {
    Index target;
    Index source;
    Real sign;
  };
  bool has_ghosts = false;
  std::array<Ghost, max_radius> ghosts{};
};

/// What all the steps of a solve share.
template <class Real>
struct BrickGrid {
  BrickGrid(const Scheme& scheme, const Decomposition& grid, const Layout& storage);

  Weights<Real> weights;
  Layout layout;
  std::array<std::array<Edge<Real>, 2>, 3> edges;  ///< by direction and side
};

/// One step on some pencils. The pointers are to the start of the arrays.
template <class Real>
struct BrickStep {
  Real* current =
      nullptr;  ///< not const: its ghosts along y and z are made just before they are read
  Real* next = nullptr;
  const Real* courant2 = nullptr;
  Interval bricks;  ///< along x
  Interval y;       ///< in pencils
  Interval z;
  bool ends_rows = true;  ///< whether to make the ghosts along x of the new field
};

template <class Real>
using BrickKernel = void (*)(const BrickGrid<Real>&, const BrickStep<Real>&);

template <class Real>
BrickKernel<Real> find_brick_kernel(const Scheme& scheme, const Layout& layout, int simd_bits);

}  // namespace quartet::stencil3d
