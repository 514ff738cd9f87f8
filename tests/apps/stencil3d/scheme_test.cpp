#include <cmath>

#include "apps/stencil3d/arithmetic.hpp"
#include "apps/stencil3d/coefficients.hpp"
#include "tests/support/support.hpp"

namespace quartet::stencil3d {
namespace {

TEST(Scheme, StabilityLimitsAreTheKnownOnes) {
  const double largest_q[] = {1.0 / 6, 1.0 / 8, 15.0 / 136, 105.0 / 1024};
  const double largest_courant[] = {0.577350, 0.5, 0.469668, 0.452855};
  for (int radius = 1; radius <= max_radius; ++radius) {
    EXPECT_NEAR((Scheme{Equation::heat, radius, 0.5}.laplacian_factor()), largest_q[radius - 1] / 2,
                1e-15);
    EXPECT_NEAR(std::sqrt(Scheme{Equation::wave, radius, 0.5}.laplacian_factor()),
                largest_courant[radius - 1] / 2, 1e-6);
  }
}

/// The error of the kernels' Laplacian on a smooth function, at spacing h.
double laplacian_error(int radius, double h) {
  const Scheme scheme{Equation::wave, radius};
  const auto u = [&](int dx, int dy, int dz) { return std::exp(h * (dx + 0.5 * dy - 0.75 * dz)); };
  // With old = 2u and C = 1, the wave's update is L(u).
  const double laplacian = with_stencil(scheme, [&](auto shape) {
    return shape.update(
        weights_of<double>(scheme), u, [] { return 2.0; }, [] { return 1.0; });
  });
  return std::abs(laplacian / (h * h) - (1 + 0.25 + 0.5625));
}

TEST(Scheme, ConvergesAtItsOrder) {
  for (int radius = 1; radius <= max_radius; ++radius) {
    EXPECT_NEAR(std::log2(laplacian_error(radius, 0.4) / laplacian_error(radius, 0.2)), 2 * radius,
                0.1);
  }
}

TEST(Scheme, RoundedWeightsKeepAConstantFieldExactly) {
  testing::Dice dice(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Scheme scheme{dice.one_of<Equation>({Equation::heat, Equation::wave}),
                        static_cast<int>(dice.between(1, max_radius)), dice.real(0.01, 1)};
    const auto weights = weights_of<float>(scheme);
    double sum = weights.at_distance[0] - (scheme.is_wave() ? 0.0 : 1.0);
    for (int r = 1; r <= scheme.radius; ++r) sum += 6.0 * weights.at_distance[r];
    EXPECT_EQ(sum, 0);
  }
}

TEST(Scheme, RoundedCoefficientsAreStableAndWithinUlpsOfTheExactOnes) {
  testing::Dice dice(6);
  for (int trial = 0; trial < 200; ++trial) {
    const Scheme scheme{dice.one_of<Equation>({Equation::heat, Equation::wave}),
                        static_cast<int>(dice.between(1, max_radius)),
                        dice.one_of<double>({1, dice.real(0.01, 1)})};
    const auto precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
    const Coefficients rounded(scheme, precision);
    for (int r = 1; r <= scheme.radius; ++r) {
      EXPECT_NEAR(rounded.largest_courant2 * rounded.weights[r],
                  scheme.laplacian_factor() * scheme.weight(r), 2 * epsilon_of(precision));
    }
    EXPECT_LE(3 * rounded.symbol(M_PI), scheme.is_wave() ? 4 : 2);
  }
}

}  // namespace
}  // namespace quartet::stencil3d
