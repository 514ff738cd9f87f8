#pragma once

// Kobayashi's third problem, mirrored into all eight octants: a source, a bent duct and a shield.

#include <cmath>
#include <set>
#include <vector>

#include "apps/kripke_sweep/options.hpp"

namespace quartet::kripke_sweep {

/// The box reaches so many cm either way from its centre.
inline constexpr Index3 half_width{60, 100, 60};

inline constexpr int source_material = 0;
inline constexpr Index source_half_width = 10;

/// A bit for each box of the source or the duct that reaches this distance from the centre along an
/// axis, in units of 1 / `per_cm` cm. A point lies in the boxes whose bits all three axes have.
unsigned regions_at(int axis, double distance, double per_cm = 1);

constexpr int material_in(unsigned regions) {
  if (regions == 0) return 2;
  return regions % 2 == 1 ? source_material : 1;
}

/// The sides of the box, and the planes across an axis at which the material can change.
std::set<double> material_edges(int axis);

/// Which of the `zones` along an axis holds a coordinate. A boundary belongs to the zone above it,
/// if there is one.
Index zone_holding(int axis, Index zones, double coordinate);

/// Each material's share of the 4 x 4 x 4 sample points of each zone of a block, x fastest. Integer
/// arithmetic decides a point on a boundary, so the shares depend on no compiler or decomposition.
std::vector<PerMaterial> material_shares(const Index3& zones, const Box& block);

/// Whether any sample point of the mesh lies in the source.
bool finds_source(const Index3& zones);

/// The share of the scattering cross section that the dense table has in a degree.
inline double dense_legendre_moment(Index degree) {
  return std::ldexp(1.0, static_cast<int>(-degree));
}

/// The highest degree that scatters.
inline Index scattering_order(const Options& options) {
  return options.scattering == Scattering::dense ? options.legendre : 0;
}

/// Cross sections by material and group.
class CrossSections {
 public:
  explicit CrossSections(const Options& options);

  double total(int material, Index group) const { return totals_[material * groups_ + group]; }
  /// All of them, indexed (material, group).
  const std::vector<double>& totals() const { return totals_; }
  /// The Legendre moment of this degree of the scattering from one group into another.
  double transfer(int material, Index degree, Index from, Index to) const;
  /// All of them, indexed (material, degree, from, to).
  std::vector<double> transfers(Index degrees) const;
  /// The share of what a group scatters that goes into another.
  double transfer_share(Index from, Index to) const;

 private:
  Index groups_;
  Index order_;
  PerMaterial scattering_;
  std::vector<double> totals_;
  std::vector<double> dense_sums_;  ///< the sum of each row of the dense table, or else empty
};

}  // namespace quartet::kripke_sweep
