#include "apps/kripke_sweep/validation/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "apps/kripke_sweep/host_reduce.hpp"
#include "apps/kripke_sweep/validation/reference.hpp"

namespace quartet::kripke_sweep {
namespace {

/// A NaN becomes infinite, since a maximum would drop it.
double distance(double a, double b) {
  return std::isnan(a - b) ? std::numeric_limits<double>::infinity() : std::abs(a - b);
}

/// The largest error of a count, relative to the largest count up to its iteration.
double count_error(const std::vector<double>& counts, const std::vector<double>& expected) {
  double scale = 0;
  double error = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    scale = std::max(scale, std::abs(expected[i]));
    error = std::max(error, distance(counts[i] / scale, expected[i] / scale));
  }
  return error;
}

/// The largest error of a condensed moment, relative to the largest of them.
double flux_error(const Problem& problem, const HostMoments& flux, const Reference& reference) {
  const Condensation& condensation = reference.condensation;
  const Index moments = problem.moments();
  const Index zone_values = condensation.groups() * moments;
  const auto error_in = [&](Index zone) {
    std::vector<double> found(zone_values);
    for (Index k = 0; k < condensation.groups(); ++k) {
      for (Index g = 0; g < problem.groups(); ++g) {
        const double weight = condensation.weights[k][g];
        for (Index a = 0; a < moments; ++a) found[k * moments + a] += weight * flux(a, g, zone);
      }
    }
    double error = 0;
    for (Index i = 0; i < zone_values; ++i)
      error = std::max(error, distance(found[i], reference.flux[zone * zone_values + i]));
    return error;
  };
  const double error = host_max("kripke_sweep::validation::error", problem.local_zones(), error_in);
  const double size =
      host_max("kripke_sweep::validation::size", problem.local_zones() * zone_values,
               [&](Index i) { return std::abs(reference.flux[i]); });
  std::vector<double> largest{error, size};
  problem.world.reduce(Reduction::max, largest);
  return largest[0] / largest[1];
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
