#include "apps/disk_fv/validation/bessel.hpp"

#include <cmath>

namespace quartet::disk_fv {
namespace {

/// The nth positive zero of J0, by Newton's method from its asymptote.
double zero_of_j0(int n) {
  double z = (n - 0.25) * M_PI;
  for (int iteration = 0; iteration < 5; ++iteration) z += j0(z) / j1(z);
  return z;
}

}  // namespace

BesselSeries::BesselSeries(double radius, double time) {
  constexpr double negligible_exponent = 40;
  for (int n = 1;; ++n) {
    const double z = zero_of_j0(n);
    const double exponent = z * z * time / (radius * radius);
    if (n > 1 && exponent > negligible_exponent) return;
    terms_.push_back({z / radius, 2 / (z * j1(z)) * std::exp(-exponent)});
  }
}

double BesselSeries::at(double r) const {
  double u = 0;
  for (const Term& term : terms_) u += term.amplitude * j0(term.wavenumber * r);
  return u;
}

BesselTable::BesselTable(const BesselSeries& series, Index nz) : nz_(nz), values_(4 * nz + 258) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    values_[i] = series.at(disk_radius * std::sqrt(static_cast<double>(i) / intervals()));
  }
}

}  // namespace quartet::disk_fv
