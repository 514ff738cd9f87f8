#include "apps/stencil3d/scheme.hpp"

namespace quartet::stencil3d {

double Scheme::weight(int distance) const {
  constexpr double weights[max_radius][max_radius + 1] = {
      {-2.0, 1.0},
      {-5.0 / 2, 4.0 / 3, -1.0 / 12},
      {-49.0 / 18, 3.0 / 2, -3.0 / 20, 1.0 / 90},
      {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560}};
  return weights[radius - 1][distance];
}

double Scheme::laplacian_factor() const {
  double largest_eigenvalue = 0;  // of minus the Laplacian: the checkerboard's
  for (int r = 1; r <= radius; r += 2) largest_eigenvalue += 12 * weight(r);
  return (is_wave() ? 4 * cfl * cfl : 2 * cfl) / largest_eigenvalue;
}

}  // namespace quartet::stencil3d
