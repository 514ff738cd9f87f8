#include "apps/stencil3d/modes.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::stencil3d {
namespace {

/// `roughness` runs from 0, the lowest mode of an axis, to 1, the checkerboard.
Mode make_mode(const Problem& problem, const std::array<double, 3>& roughness, double amplitude) {
  const bool periodic = problem.grid.boundary == Boundary::periodic;
  const Box block = problem.grid.block();
  Mode mode{{}, 0, amplitude};
  for (int axis = 0; axis < 3; ++axis) {
    const Index cells = problem.grid.size[axis];
    const Index period = periodic ? cells : 2 * cells;
    const Index lowest = periodic ? 0 : 1;
    const Index choices = period / 2 - lowest;
    // Rounded away from both ends. At --cfl 1 the checkerboard is not stable.
    const double place = roughness[axis] * static_cast<double>(choices);
    const Index number =
        lowest + static_cast<Index>(roughness[axis] < 0.5 ? std::ceil(place) : std::floor(place));
    const auto angle = [&](Index multiple) {  // reduced exactly, so long axes lose no digits
      return 2 * M_PI * static_cast<double>(multiple % period) / static_cast<double>(period);
    };
    const double phase = periodic ? 1 : angle(number) / 2;
    for (Index i = 0; i < block.extent[axis]; ++i) {
      mode.sines[axis].push_back(std::sin(angle(number * (block.begin[axis] + i)) + phase));
    }
    mode.eigenvalue += problem.scheme.symbol(angle(number));
  }
  return mode;
}

}  // namespace

Modes make_modes(const Problem& problem) {
  return {make_mode(problem, {0, 0, 0}, 0.4), make_mode(problem, {0.05, 0.08, 0.11}, 0.3),
          make_mode(problem, {0.95, 0.9, 0.85}, 0.3)};
}

double wave_frequency(const Scheme& scheme, double eigenvalue) {
  return 2 * std::asin(std::min(1.0, std::sqrt(scheme.laplacian_factor() * eigenvalue) / 2));
}

double gain(const Scheme& scheme, double eigenvalue, Index steps) {
  const auto count = static_cast<double>(steps);
  return scheme.is_wave() ? std::cos(count * wave_frequency(scheme, eigenvalue))
                          : std::pow(1 - scheme.laplacian_factor() * eigenvalue, count);
}

ExactSolution::ExactSolution(const Scheme& scheme, const Modes& modes, Index steps)
    : modes_(modes) {
  for (std::size_t m = 0; m < modes.size(); ++m) {
    amplitudes_[m] = modes[m].amplitude * gain(scheme, modes[m].eigenvalue, steps);
  }
}

void ExactSolution::row(Index y, Index z, double* values) const {
  const std::size_t length = modes_[0].sines[0].size();
  std::fill_n(values, length, 0.0);
  for (std::size_t m = 0; m < modes_.size(); ++m) {
    const auto& sines = modes_[m].sines;
    const double factor = amplitudes_[m] * sines[1][y] * sines[2][z];
    for (std::size_t x = 0; x < length; ++x) values[x] += factor * sines[0][x];
  }
}

}  // namespace quartet::stencil3d
