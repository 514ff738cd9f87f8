#include "apps/stencil3d/coefficients.hpp"

#include <algorithm>
#include <cmath>

#include "apps/stencil3d/arithmetic.hpp"

namespace quartet::stencil3d {

Coefficients::Coefficients(const Scheme& scheme, Precision precision) : radius(scheme.radius) {
  with_real(precision, [&](auto zero) {
    using Real = decltype(zero);
    std::copy_n(weights_of<Real>(scheme).at_distance, weights.size(), weights.begin());
    if (scheme.is_wave()) {
      // Rounding must not carry it past the stability limit.
      const double limit = Scheme{Equation::wave, radius, 1}.laplacian_factor();
      largest_courant2 = static_cast<Real>(
          std::min(scheme.laplacian_factor(), limit * (1 - epsilon_of(precision))));
    } else {
      weights[0] -= 1;
    }
  });
}

double Coefficients::symbol(double phase_step) const {
  double sum = 0;  // squared sines, unlike cosines, do not cancel for a smooth mode
  for (int r = 1; r <= radius; ++r)
    sum += 4 * weights[r] * std::pow(std::sin(r * phase_step / 2), 2);
  return largest_courant2 * sum;
}

}  // namespace quartet::stencil3d
