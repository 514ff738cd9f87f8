#pragma once

// Kobayashi's third problem, mirrored into all eight octants: a source, a bent duct and a shield.

#include <vector>

#include "apps/kripke_sweep/options.hpp"

namespace quartet::kripke_sweep {

/// The box reaches so many cm either way from its centre.
inline constexpr Index3 half_width{60, 100, 60};

/// Each material's share of the 4 x 4 x 4 probes of each zone of a block, x fastest. Integer
/// arithmetic decides a probe on a boundary, so the shares depend on no compiler or decomposition.
std::vector<PerMaterial> material_shares(const Index3& zones, const Box& block);

/// Whether any probe of the mesh lies in the source.
bool finds_source(const Index3& zones);

/// Cross sections by material and group.
class CrossSections {
 public:
  explicit CrossSections(const Options& options);

  double total(int material, Index group) const { return totals_[material * groups_ + group]; }
  /// By material, and then by group.
  const std::vector<double>& totals() const { return totals_; }
  /// The Legendre moment of this degree of the scattering from one group into another.
  double transfer(int material, Index degree, Index from, Index to) const;

 private:
  Index groups_;
  PerMaterial scattering_;
  std::vector<double> totals_;
  std::vector<double> dense_sums_;  ///< by origin; empty for the diagonal table
};

}  // namespace quartet::kripke_sweep
