#pragma once

#include <array>
#include <vector>

#include "apps/stencil3d/coefficients.hpp"
#include "common/grid/decomposition.hpp"
#include "common/grid/files/field_file.hpp"

namespace quartet::stencil3d {

/// A product of one sine per axis. It is an eigenvector of the discrete Laplacian, so at uniform
/// speed the scheme only scales it.
struct Mode {
  std::array<std::vector<double>, 3> sines;  ///< the sine at each cell of this rank's block
  double eigenvalue = 0;                     ///< its eigenvalue in -q L or -C^2 L
  double amplitude = 0;                      ///< its amplitude in the built-in start
};

/// The built-in start is the sum of three modes. The lowest outlasts the others. A middling one
/// tells the axes apart. A rough one changes so much in every step that an idle kernel shows even
/// in float. The fourth mode serves only the checks: it is the second lowest, and so the slowest
/// that changes on a periodic grid.
inline constexpr int mode_count = 4;
using Modes = std::array<Mode, mode_count>;
Modes make_modes(const Decomposition& grid, const Coefficients& coefficients);

/// The angle by which a wave's mode turns in one step.
double wave_frequency(double eigenvalue);

/// What so many steps multiply a mode by, starting from rest.
double gain(const Scheme& scheme, double eigenvalue, Index steps);

/// Returns a function that writes any row of the built-in start as it is after so many steps, at
/// uniform speed. It refers to `modes`.
RowAccess exact_solution(const Scheme& scheme, const Modes& modes, Index steps);

}  // namespace quartet::stencil3d
