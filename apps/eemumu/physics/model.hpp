#pragma once

#include <cmath>

namespace quartet::eemumu {

inline constexpr double pi = 3.14159265358979323846;

/// The inputs of the electroweak theory, and what follows from them. The defaults are MadGraph's.
struct Model {
  double inverse_alpha = 132.507;
  double fermi_constant = 1.16639e-5;  ///< in 1/GeV^2
  double z_mass = 91.188;
  double z_width = 2.441404;

  bool operator==(const Model& other) const {
    return inverse_alpha == other.inverse_alpha && fermi_constant == other.fermi_constant &&
           z_mass == other.z_mass && z_width == other.z_width;
  }

  double charge_squared() const { return 4 * pi / inverse_alpha; }
  /// sin^2 cos^2 of the weak angle. Above 1/4 there is no such angle, and no real W mass.
  double mixing() const {
    return pi / (inverse_alpha * std::sqrt(2.0) * fermi_constant * z_mass * z_mass);
  }
  double weak_sine_squared() const { return mixing() / (0.5 + std::sqrt(0.25 - mixing())); }
  double z_strength() const { return std::sqrt(charge_squared() / mixing()); }
  /// The Z's couplings to left-handed and right-handed leptons.
  double left() const { return z_strength() * (weak_sine_squared() - 0.5); }
  double right() const { return z_strength() * weak_sine_squared(); }
};

/// The products of the model's numbers that the matrix element needs, in a kernel's precision.
template <class Real>
struct Couplings {
  explicit Couplings(const Model& model)
      : photon(model.charge_squared()),
        z_left_left(model.left() * model.left()),
        z_right_right(model.right() * model.right()),
        z_left_right(model.left() * model.right()),
        mass_squared(model.z_mass * model.z_mass),
        mass_times_width(model.z_mass * model.z_width) {}

  Real photon, z_left_left, z_right_right, z_left_right, mass_squared, mass_times_width;
};

}  // namespace quartet::eemumu
