#include "apps/kripke_sweep/probe/last_flight.hpp"

#include <limits>
#include <numeric>

#include "apps/kripke_sweep/host_reduce.hpp"
#include "apps/kripke_sweep/probe/adaptive_simpson.hpp"
#include "apps/kripke_sweep/probe/rays.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::kripke_sweep {
namespace {

constexpr Index rays_per_octant = 4096;

/// The dense table halves with each degree, so those above add under a millionth each.
constexpr Index highest_degree = 24;

/// The uncollided flux along the rays that leave the source through one of its sides. Every ray
/// that meets the source leaves it once, so however small it looks from the point, no ray is
/// wasted.
double through_side(const RayTracer& tracer, const Point& point, int axis, int sign) {
  const double height = source_half_width - sign * point[axis];
  if (height <= 0) return 0;
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  const auto over_side = [&](int along, double distance, const auto& integrand) {
    return adaptive_simpson(std::atan2(-source_half_width - point[along], distance),
                            std::atan2(source_half_width - point[along], distance), integrand);
  };
  const double integral = over_side(first, height, [&](double longitude) {
    return over_side(second, height / std::cos(longitude), [&](double latitude) {
      Point direction{};
      direction[axis] = sign * std::cos(latitude) * std::cos(longitude);
      direction[first] = std::cos(latitude) * std::sin(longitude);
      direction[second] = std::sin(latitude);
      double arriving = 0;
      tracer.trace(point, direction, [&](const Segment& segment) {
        if (segment.material == source_material) arriving += segment.attenuated_length;
      });
      return arriving * std::cos(latitude);
    });
  });
  return integral / (4 * M_PI);
}

/// Directions of equal solid angle: a Fibonacci lattice in each octant, mirrored like the problem.
Point ray_direction(Index ray) {
  const double golden_ratio = (std::sqrt(5.0) - 1) / 2;
  const double place = static_cast<double>(ray % rays_per_octant) + 0.5;
  const double xi = place / rays_per_octant;
  const double azimuth = M_PI / 2 * std::fmod(place * golden_ratio, 1.0);
  const double sine = std::sqrt(1 - xi * xi);
  Point direction{sine * std::cos(azimuth), sine * std::sin(azimuth), xi};
  for (int axis = 0; axis < 3; ++axis)
    direction[axis] *= runs_up(static_cast<int>(ray / rays_per_octant), axis) ? 1 : -1;
  return direction;
}

/// The means over the groups, indexed (zone, moment). The groups have the same totals, and
/// transfers between them conserve their sum, so their mean is all that the integral needs.
std::vector<double> mean_moments(const Problem& problem, const HostMoments& flux, Index moments) {
  std::vector<double> means(problem.local_zones() * moments);
  for_host_chunks("kripke_sweep::probe::means", problem.local_zones(), [&](Index begin, Index end) {
    for (Index i = begin * moments; i < end * moments; ++i)
      means[i] = flux.mean_over_groups(i % moments, i / moments);
  });
  return means;
}

/// What this rank's zones scatter towards a point.
class ScatteredFlux {
 public:
  ScatteredFlux(const Problem& problem, const HostMoments& flux)
      : sigs_(problem.options.sigs),
        order_(std::min(scattering_order(problem.options), highest_degree)),
        means_(mean_moments(problem, flux, moment_count(order_))),
        tracer_(problem.options.sigt, problem.grid.size, problem.block) {}

  PointFlux at(const Point& point) const {
    std::vector<PointFlux> rays(octant_count * rays_per_octant);
    const auto count = static_cast<Index>(rays.size());
    for_host_chunks("kripke_sweep::probe::rays", count, [&](Index begin, Index end) {
      for (Index ray = begin; ray < end; ++ray) rays[ray] = along(point, ray_direction(ray));
    });
    const auto mean_of = [&](double PointFlux::*part) {
      const auto of_ray = [&](Index ray) { return rays[ray].*part; };
      return host_sum("kripke_sweep::probe::mean", count, of_ray) / static_cast<double>(count);
    };
    return {0, mean_of(&PointFlux::scattered), mean_of(&PointFlux::from_negative_zones)};
  }

 private:
  PointFlux along(const Point& point, const Point& direction) const {
    // The particles fly against the ray.
    std::vector<double> phase =
        harmonics({{-direction[0], -direction[1], -direction[2]}, 0}, order_);
    for (Index n = 0; n <= order_; ++n) {
      for (Index a = n * n; a < moment_count(n); ++a) phase[a] *= dense_legendre_moment(n);
    }
    PointFlux sum;
    tracer_.trace(point, direction, [&](const Segment& segment) {
      if (segment.zone < 0) return;
      const double* const moments = &means_[segment.zone * phase.size()];
      const double arriving = sigs_[segment.material] * segment.attenuated_length *
                              std::inner_product(phase.begin(), phase.end(), moments, 0.0);
      sum.scattered += arriving;
      if (moments[0] < 0) sum.from_negative_zones += std::abs(arriving);
    });
    return sum;
  }

  PerMaterial sigs_;
  Index order_;
  std::vector<double> means_;
  RayTracer tracer_;
};

}  // namespace

double PointFlux::value() const {
  const double sum = uncollided + scattered;
  return from_negative_zones <= most_negative_share * sum
             ? sum
             : std::numeric_limits<double>::quiet_NaN();
}

double uncollided_flux(const PerMaterial& totals, const Point& point) {
  constexpr Index sides = 6;
  const RayTracer tracer(totals);
  return host_sum("kripke_sweep::probe::uncollided", sides, [&](Index side) {
    return through_side(tracer, point, static_cast<int>(side % 3), side < 3 ? -1 : 1);
  });
}

std::vector<PointFlux> last_flight(const Problem& problem, const HostMoments& flux) {
  const ScatteredFlux scattered(problem, flux);
  std::vector<PointFlux> found;
  for (const Point& point : problem.options.probes) {
    const PointFlux own = scattered.at(point);
    std::vector<double> sums{own.scattered, own.from_negative_zones};
    problem.world.reduce(Reduction::sum, sums);
    found.push_back({uncollided_flux(problem.options.sigt, point), sums[0], sums[1]});
  }
  return found;
}

}  // namespace quartet::kripke_sweep
