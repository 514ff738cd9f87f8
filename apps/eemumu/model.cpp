#include "apps/eemumu/model.hpp"

#include <cmath>

namespace quartet::eemumu {
namespace {

double weak_sine_squared(const Model& model) {
  return model.mixing() / (0.5 + std::sqrt(0.25 - model.mixing()));
}

double z_strength(const Model& model) { return std::sqrt(model.charge_squared() / model.mixing()); }

}  // namespace

bool Model::operator==(const Model& other) const {
  return inverse_alpha == other.inverse_alpha && fermi_constant == other.fermi_constant &&
         z_mass == other.z_mass && z_width == other.z_width;
}

double Model::mixing() const {
  return pi / (inverse_alpha * std::sqrt(2.0) * fermi_constant * z_mass * z_mass);
}

double Model::left() const { return z_strength(*this) * (weak_sine_squared(*this) - 0.5); }
double Model::right() const { return z_strength(*this) * weak_sine_squared(*this); }

}  // namespace quartet::eemumu
