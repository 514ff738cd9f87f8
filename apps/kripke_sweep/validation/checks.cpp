#include "apps/kripke_sweep/validation/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "apps/kripke_sweep/validation/reference.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::kripke_sweep {
namespace {

/// A NaN becomes infinite, since a maximum would drop it.
double distance(double a, double b) {
  return std::isnan(a - b) ? std::numeric_limits<double>::infinity() : std::abs(a - b);
}

/// Relative to the largest count so far.
double count_error(const std::vector<double>& counts, const std::vector<double>& expected) {
  double scale = 0;
  double error = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    scale = std::max(scale, std::abs(expected[i]));
    error = std::max(error, distance(counts[i] / scale, expected[i] / scale));
  }
  return error;
}

/// Relative to the largest moment.
double flux_error(const Problem& problem, const HostMoments& flux, const Reference& reference) {
  const Condensation& condensation = reference.condensation;
  std::vector<double> errors(problem.local_zones());
  std::vector<double> sizes(problem.local_zones());
  const auto in_zones = [&](Index begin, Index end) {
    const Index moments = problem.moments();
    std::vector<double> found(condensation.groups() * moments);
    for (Index zone = begin; zone < end; ++zone) {
      std::fill(found.begin(), found.end(), 0.0);
      for (Index k = 0; k < condensation.groups(); ++k) {
        for (Index g = 0; g < problem.groups(); ++g) {
          const double weight = condensation.weights[k][g];
          for (Index a = 0; a < moments; ++a) found[k * moments + a] += weight * flux(a, g, zone);
        }
      }
      const double* const expected = &reference.flux[zone * found.size()];
      for (std::size_t i = 0; i < found.size(); ++i) {
        errors[zone] = std::max(errors[zone], distance(found[i], expected[i]));
        sizes[zone] = std::max(sizes[zone], std::abs(expected[i]));
      }
    }
  };
  for_host_chunks("kripke_sweep::validation::moments", problem.local_zones(), in_zones);
  const auto largest = [&](const std::vector<double>& values) {
    return problem.world.reduce(Reduction::max, *std::max_element(values.begin(), values.end()));
  };
  const double error = largest(errors);
  return error / largest(sizes);
}

}  // namespace

std::vector<Check> check_solution(const Problem& problem, const Medium& medium,
                                  const Index3& blocks, const std::vector<double>& counts,
                                  const HostMoments& flux) {
  const auto iterations = static_cast<Index>(counts.size());
  const Reference reference = solve_reference(problem, medium, blocks, iterations);
  const Index3& zones = problem.grid.size;
  // The longest chain of roundings that leads to a value, in all the iterations.
  const double chain =
      static_cast<double>(iterations) *
      static_cast<double>(zones[0] + zones[1] + zones[2] + problem.direction_count() +
                          problem.moments() + problem.groups());
  const double tolerance = 16 * std::numeric_limits<double>::epsilon() * chain;
  return {{"particle counts", count_error(counts, reference.counts), tolerance},
          {"flux moments", flux_error(problem, flux, reference), tolerance}};
}

}  // namespace quartet::kripke_sweep
