#pragma once

#include <array>
#include <vector>

#include "apps/stencil3d/problem.hpp"

namespace quartet::stencil3d {

/// A product of one sine per axis. It is an eigenvector of the discrete Laplacian, so at uniform
/// speed the scheme only scales it.
struct Mode {
  std::array<std::vector<double>, 3> sines;  ///< over this rank's block
  double eigenvalue = 0;                     ///< of minus the Laplacian
  double amplitude = 0;                      ///< in the built-in start
};

/// The lowest mode, which outlasts the others; a middling one, which tells the axes apart; and a
/// rough one, which every step changes so much that an idle kernel shows even in float.
using Modes = std::array<Mode, 3>;
Modes make_modes(const Problem& problem);

/// The angle by which a wave's mode turns in one step.
double wave_frequency(const Scheme& scheme, double eigenvalue);

/// What so many steps multiply a mode by, starting from rest.
double gain(const Scheme& scheme, double eigenvalue, Index steps);

/// The built-in start after so many steps, at uniform speed.
class ExactSolution {
 public:
  ExactSolution(const Scheme& scheme, const Modes& modes, Index steps);
  void row(Index y, Index z, double* values) const;

 private:
  const Modes& modes_;
  std::array<double, 3> amplitudes_{};
};

}  // namespace quartet::stencil3d
