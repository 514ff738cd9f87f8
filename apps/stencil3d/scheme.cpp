#include "apps/stencil3d/scheme.hpp"

#include <cmath>

namespace quartet::stencil3d {

double Scheme::weight(int distance) const {
  constexpr double weights[max_radius][max_radius + 1] = {
      {-2.0, 1.0},
      {-5.0 / 2, 4.0 / 3, -1.0 / 12},
      {-49.0 / 18, 3.0 / 2, -3.0 / 20, 1.0 / 90},
      {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560}};
  return weights[radius - 1][distance];
}

double Scheme::symbol(double phase_step) const {
  double sum = 0;  // squared sines, unlike cosines, do not cancel for a smooth mode
  for (int r = 1; r <= radius; ++r)
    sum += 4 * weight(r) * std::pow(std::sin(r * phase_step / 2), 2);
  return sum;
}

double Scheme::laplacian_factor() const {
  const double largest_eigenvalue = 3 * symbol(M_PI);
  return (is_wave() ? 4 * cfl * cfl : 2 * cfl) / largest_eigenvalue;
}

}  // namespace quartet::stencil3d
