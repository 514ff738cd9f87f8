#include "apps/eemumu/files/massless.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "apps/eemumu/physics/phase_space.hpp"
#include "common/base/error.hpp"

namespace quartet::eemumu {
namespace {

/// The error allowed in a momentum, relative to the energy. It admits numbers of 6 digits.
constexpr double rounding = 1e-5;
/// Generators round the masses, some of them upwards.
constexpr double mass_margin = 1.05;

struct Species {
  const char* name;
  double mass;  ///< in GeV
};

constexpr std::array<Species, 4> species{
    {{"e+", 0.000511}, {"e-", 0.000511}, {"mu+", 0.105658}, {"mu-", 0.105658}}};

struct Particle {
  double e;
  Vec3<double> p;
  double mass_squared;
};

/// In a fast particle, rounding swamps E^2 - p^2. So that is held between zero and the real mass.
Particle on_shell(const Momentum<double>& given, const Species& kind) {
  const double length = std::hypot(given.x, given.y, given.z);
  const double heaviest = mass_margin * kind.mass;
  const double mass_squared =
      std::clamp((given.e - length) * (given.e + length), 0.0, heaviest * heaviest);
  const double e = std::sqrt(length * length + mass_squared);
  if (!(given.e > 0 && std::abs(given.e - e) <= rounding * given.e)) {
    throw bad_input(fmt::format(
        "the {} is off shell: E = {:.9g} and |p| = {:.9g} fit no mass from 0 to its {} GeV",
        kind.name, given.e, length, kind.mass));
  }
  return {e, {given.x, given.y, given.z}, mass_squared};
}

void require_conserved(const Event<double>& event) {
  using M = Momentum<double>;
  const auto& p = event.p;
  for (const auto part : {&M::e, &M::x, &M::y, &M::z}) {
    const double lost = std::abs(p[0].*part + p[1].*part - p[2].*part - p[3].*part);
    if (lost <= 2 * rounding * (p[0].e + p[1].e)) continue;
    throw bad_input(fmt::format("four-momentum is not conserved, by {:.3g} GeV", lost));
  }
}

/// The Minkowski product, as a sum of positive terms. E E' - p.p' would cancel in a boosted frame.
double product(const Particle& a, const Particle& b) {
  const double relative = (a.p * (1 / a.e) - b.p * (1 / b.e)).norm();
  return (a.e * b.e * relative + a.mass_squared * b.e / a.e + b.mass_squared * a.e / b.e) / 2;
}

}  // namespace

Event<double> project_to_massless(const Event<double>& event) {
  std::array<Particle, 4> particles{};
  for (int k = 0; k < 4; ++k) particles[k] = on_shell(event.p[k], species[k]);
  require_conserved(event);

  const Particle& positron = particles[0];
  const Particle& electron = particles[1];
  const double energy =
      std::sqrt(positron.mass_squared + electron.mass_squared + 2 * product(positron, electron));
  const double total_e = positron.e + electron.e;
  const Vec3<double> total_p = positron.p + electron.p;
  if (!(energy >= (1 - rounding) * least_energy && total_e <= (1 + rounding) * most_energy)) {
    throw bad_input(
        fmt::format("its energy is not from {:g} to {:g} GeV", least_energy, most_energy));
  }
  const auto boosted = [&](const Particle& particle) {
    const double e = (product(particle, positron) + product(particle, electron)) / energy;
    return particle.p - total_p * ((particle.e + e) / (total_e + energy));
  };

  Event<double> projected{};
  for (const int k : {0, 2}) {
    const Vec3<double> axis = boosted(particles[k]) - boosted(particles[k + 1]);
    if (!(axis.norm() > 0)) {
      throw bad_input(
          fmt::format("the {} is at rest in the centre-of-mass frame", species[k].name));
    }
    const Vec3<double> p = axis * (energy / 2 / std::sqrt(axis.norm()));
    projected.p[k] = {energy / 2, p.x, p.y, p.z};
    projected.p[k + 1] = {energy / 2, -p.x, -p.y, -p.z};
  }
  return projected;
}

}  // namespace quartet::eemumu
