#pragma once

// The scalar flux at a point, as the mean over all directions of the emission along the ray, times
// its chance to arrive. This last-flight integral is free of the ray effects and of most of the
// oscillations that spoil the value of a single zone.

#include "apps/kripke_sweep/host_moments.hpp"
#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// The parts of the flux at a point, as means over the groups.
struct PointFlux {
  static constexpr double most_negative_share = 0.1;

  double uncollided = 0;
  double scattered = 0;
  double from_negative_zones = 0;  ///< the size of what zones of negative flux add to `scattered`

  /// The whole flux, which is never negative. It is NaN if the point is unresolved.
  double value() const;
};

/// The flux that comes straight from the source. It needs no mesh.
double uncollided_flux(const PerMaterial& totals, const Point& point);

/// The flux at each of the problem's probes. Collective.
std::vector<PointFlux> last_flight(const Problem& problem, const HostMoments& flux);

}  // namespace quartet::kripke_sweep
