#pragma once

namespace quartet::eemumu {

inline constexpr double pi = 3.14159265358979323846;

/// The inputs of the electroweak theory. The defaults are MadGraph's.
struct Model {
  double inverse_alpha = 132.507;
  double fermi_constant = 1.16639e-5;  ///< in 1/GeV^2
  double z_mass = 91.188;
  double z_width = 2.441404;

  bool operator==(const Model& other) const;

  double charge_squared() const { return 4 * pi / inverse_alpha; }
  /// sin^2 cos^2 of the weak angle. Above 1/4 there is no such angle, and no real W mass.
  double mixing() const;
  /// The Z's couplings to left-handed and right-handed leptons.
  double left() const;
  double right() const;
};

/// The model as the kernels use it.
template <class Real>
struct Couplings {
  Real photon;
  Real z_left_left, z_right_right, z_left_right;
  Real mass_squared, mass_times_width;
};

template <class Real>
Couplings<Real> couplings_of(const Model& model) {
  return {Real(model.charge_squared()),        Real(model.left() * model.left()),
          Real(model.right() * model.right()), Real(model.left() * model.right()),
          Real(model.z_mass * model.z_mass),   Real(model.z_mass * model.z_width)};
}

}  // namespace quartet::eemumu
