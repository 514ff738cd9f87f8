#include "apps/kripke_sweep/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "apps/kripke_sweep/units.hpp"

namespace quartet::kripke_sweep {
namespace {

/// The observed radius still grows as the faster modes die out.
constexpr double safety_factor = 2;

/// The largest share of particles that would scatter again if one material filled the box. A slow
/// mode of that material can hide behind faster ones for many iterations.
double slowest_material(const Options& options) {
  // Half the wave number of the box's lowest mode, so as to understate the leakage.
  double buckling = 0;
  for (const Index half : half_width) buckling += std::pow(M_PI / (4.0 * half), 2);
  double radius = 0;
  for (int m = 0; m < material_count; ++m) {
    // Diffusion where the box is optically thick, and free streaming where it is thin.
    const double leakage = buckling / (3 * options.sigt[m] + 2 * std::sqrt(buckling));
    const double ratio = options.sigs[m] / (options.sigt[m] + leakage);
    // A material that multiplies particles gives no bound, and leaves it to the observed radius.
    if (ratio < 1) radius = std::max(radius, ratio);
  }
  return radius;
}

}  // namespace

Convergence::Convergence(const Problem& problem, const Index3& blocks)
    : least_radius_(slowest_material(problem.options)) {
  // Under block Jacobi the changes are irregular while particles cross the blocks, one at a time.
  for (int axis = 0; axis < 3 && problem.is_lagged(); ++axis)
    window_ += static_cast<Index>(block_boundaries(problem, blocks, axis).size()) - 2;
}

double Convergence::remaining_error(const std::vector<double>& counts) const {
  constexpr double unknown = std::numeric_limits<double>::infinity();
  const auto done = static_cast<Index>(counts.size());
  if (done >= 2 && counts[done - 1] == counts[done - 2]) return 0;
  if (done <= 2 * window_) return unknown;
  const auto change_before = [&](Index end) {
    double sum = 0;
    for (Index i = end - window_; i < end; ++i) sum += std::abs(counts[i] - counts[i - 1]);
    return sum / std::abs(counts.back());
  };
  const double change = change_before(done);
  // Changes that are only round-off say nothing of the radius.
  const bool is_noise = change <= 4 * std::numeric_limits<double>::epsilon() * window_;
  const double observed = is_noise ? 0 : change / change_before(done - window_);
  const double shrinkage = std::max(observed, std::pow(least_radius_, window_));
  return shrinkage < 1 ? safety_factor * change * shrinkage / (1 - shrinkage) : unknown;
}

}  // namespace quartet::kripke_sweep
