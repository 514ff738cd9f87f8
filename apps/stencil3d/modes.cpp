#include "apps/stencil3d/modes.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::stencil3d {
namespace {

/// How many of an axis's modes lie above its lowest. The last is the roughest.
Index higher_modes(const Decomposition& grid, int axis) {
  return grid.boundary == Boundary::periodic ? grid.size[axis] / 2 : grid.size[axis] - 1;
}

/// `roughness` runs from 0, the lowest mode of an axis, to 1, the checkerboard. It is rounded away
/// from both ends.
Index3 modes_at(const Decomposition& grid, const std::array<double, 3>& roughness) {
  Index3 above_lowest{};
  for (int axis = 0; axis < 3; ++axis) {
    const double place = roughness[axis] * static_cast<double>(higher_modes(grid, axis));
    above_lowest[axis] =
        static_cast<Index>(roughness[axis] < 0.5 ? std::ceil(place) : std::floor(place));
  }
  return above_lowest;
}

Mode make_mode(const Decomposition& grid, const Coefficients& coefficients,
               const Index3& above_lowest, double amplitude) {
  const bool periodic = grid.boundary == Boundary::periodic;
  const Box block = grid.block();
  Mode mode{{}, 0, amplitude};
  for (int axis = 0; axis < 3; ++axis) {
    const Index period = periodic ? grid.size[axis] : 2 * grid.size[axis];
    const Index number = (periodic ? 0 : 1) + above_lowest[axis];
    const auto angle = [&](Index multiple) {  // reduced exactly, so long axes lose no digits
      return 2 * M_PI * static_cast<double>(multiple % period) / static_cast<double>(period);
    };
    const double phase = periodic ? 1 : angle(number) / 2;
    for (Index i = 0; i < block.extent[axis]; ++i) {
      mode.sines[axis].push_back(std::sin(angle(number * (block.begin[axis] + i)) + phase));
    }
    mode.eigenvalue += coefficients.symbol(angle(number));
  }
  return mode;
}

}  // namespace

Modes make_modes(const Decomposition& grid, const Coefficients& coefficients) {
  const auto longest =
      static_cast<int>(std::max_element(grid.size.begin(), grid.size.end()) - grid.size.begin());
  Index3 second{};
  second[longest] = std::min<Index>(1, higher_modes(grid, longest));
  Index3 middling = modes_at(grid, {0.05, 0.08, 0.11});
  // With two cells per axis that is the checkerboard, which a wave at --cfl 1 does not keep stable.
  const bool is_checkerboard =
      grid.size[longest] == 2 && (grid.boundary == Boundary::dirichlet || volume(grid.size) == 8);
  if (is_checkerboard && 3 * coefficients.symbol(M_PI) > 3.999) middling[longest] = 0;
  return {make_mode(grid, coefficients, {0, 0, 0}, 0.4),
          make_mode(grid, coefficients, middling, 0.3),
          make_mode(grid, coefficients, modes_at(grid, {0.95, 0.9, 0.85}), 0.3),
          make_mode(grid, coefficients, second, 0)};
}

double wave_frequency(double eigenvalue) {
  return 2 * std::asin(std::min(1.0, std::sqrt(eigenvalue) / 2));
}

double gain(const Scheme& scheme, double eigenvalue, Index steps) {
  const auto count = static_cast<double>(steps);
  return scheme.is_wave() ? std::cos(count * wave_frequency(eigenvalue))
                          : std::pow(1 - eigenvalue, count);
}

RowAccess exact_solution(const Scheme& scheme, const Modes& modes, Index steps) {
  std::array<double, mode_count> amplitudes{};
  for (int m = 0; m < mode_count; ++m)
    amplitudes[m] = modes[m].amplitude * gain(scheme, modes[m].eigenvalue, steps);
  return [&modes, amplitudes](Index y, Index z, double* values) {
    const std::size_t length = modes[0].sines[0].size();
    std::fill_n(values, length, 0.0);
    for (int m = 0; m < mode_count; ++m) {
      if (amplitudes[m] == 0) continue;
      const auto& sines = modes[m].sines;
      const double factor = amplitudes[m] * sines[1][y] * sines[2][z];
      for (std::size_t x = 0; x < length; ++x) values[x] += factor * sines[0][x];
    }
  };
}

}  // namespace quartet::stencil3d
