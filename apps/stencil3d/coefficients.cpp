#include "apps/stencil3d/coefficients.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/stencil3d/arithmetic.hpp"
#include "common/base/error.hpp"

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

void require_resolved_step(const Scheme& scheme, Precision precision) {
  // At these, a step of the wave changes even the roughest field by only some hundred ulps.
  const bool in_float = precision == Precision::float32;
  const double least_cfl = in_float ? 0.002 : 1e-7;
  if (scheme.cfl >= least_cfl) return;
  throw bad_input(fmt::format("--cfl {} is below {}, where {} loses the steps in round-off{}",
                              scheme.cfl, least_cfl, name_of(precision, precision_names),
                              in_float ? "; use --precision double" : ""));
}

}  // namespace quartet::stencil3d
