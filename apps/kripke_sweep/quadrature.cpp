#include "apps/kripke_sweep/quadrature.hpp"

#include <cmath>

namespace quartet::kripke_sweep {
namespace {

struct Node {
  double position;
  double weight;
};

/// One node of the Gauss-Legendre rule, counted from the largest, by Newton's method.
Node gauss_legendre(Index points, Index number) {
  const auto n = static_cast<double>(points);
  double x = std::cos(M_PI * (static_cast<double>(number) + 0.75) / (n + 0.5));
  double slope = 0;
  for (int iteration = 0; iteration < 8; ++iteration) {
    double below = 1;
    double value = x;
    for (double k = 2; k <= n; ++k) {
      const double next = ((2 * k - 1) * x * value - (k - 1) * below) / k;
      below = value;
      value = next;
    }
    slope = n * (x * value - below) / (x * x - 1);
    x -= value / slope;
  }
  return {x, 2 / ((1 - x * x) * slope * slope)};
}

std::vector<Direction> first_octant(const QuadratureChoice& choice) {
  if (choice.is_dummy()) {
    const Direction dummy{{std::sqrt(0.5), 0.5, 0.5},
                          4 * M_PI / static_cast<double>(choice.directions)};
    std::vector<Direction> copies(choice.directions / octant_count, dummy);
    return copies;
  }
  const Index azimuths = choice.azimuths();
  const double step = 2 * M_PI / static_cast<double>(azimuths);
  std::vector<Direction> directions;
  for (Index i = 0; i < choice.polar / 2; ++i) {
    const Node node = gauss_legendre(choice.polar, i);
    const double sine = std::sqrt(1 - node.position * node.position);
    for (Index j = 0; j < azimuths / 4; ++j) {
      const double azimuth = step * (static_cast<double>(j) + 0.5);
      directions.push_back({{sine * std::cos(azimuth), sine * std::sin(azimuth), node.position},
                            node.weight * step});
    }
  }
  return directions;
}

}  // namespace

std::vector<Direction> make_directions(const QuadratureChoice& choice) {
  const std::vector<Direction> positive = first_octant(choice);
  std::vector<Direction> directions;
  for (int octant = 0; octant < octant_count; ++octant) {
    for (Direction direction : positive) {
      for (int axis = 0; axis < 3; ++axis)
        direction.cosines[axis] *= runs_up(octant, axis) ? 1 : -1;
      directions.push_back(direction);
    }
  }
  return directions;
}

// The recurrences are on normalised functions, since factorials overflow at high order.
std::vector<double> harmonics(const Direction& direction, Index order) {
  const auto [mu, eta, xi] = direction.cosines;
  std::vector<double> values(moment_count(order));
  double real = 1;  // of (mu + i eta)^k, times the normalisation of degree k
  double imaginary = 0;
  for (Index k = 0; k <= order; ++k) {
    double below = 0;
    double polar = 1;
    for (Index n = k; n <= order; ++n) {
      const double scale = polar * std::sqrt(static_cast<double>((2 * n + 1) * (k == 0 ? 1 : 2)));
      values[n * n + n - k] = scale * imaginary;
      values[n * n + n + k] = scale * real;
      const auto root = [k](Index degree) {
        return std::sqrt(static_cast<double>(degree * degree - k * k));
      };
      const double next =
          (static_cast<double>(2 * n + 1) * xi * polar - root(n) * below) / root(n + 1);
      below = polar;
      polar = next;
    }
    const double factor =
        -std::sqrt(static_cast<double>(2 * k + 1) / static_cast<double>(2 * k + 2));
    const double next_real = factor * (real * mu - imaginary * eta);
    imaginary = factor * (real * eta + imaginary * mu);
    real = next_real;
  }
  return values;
}

}  // namespace quartet::kripke_sweep
