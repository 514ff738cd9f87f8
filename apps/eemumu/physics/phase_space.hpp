#pragma once

// Turns random numbers that are uniform in (0, 1) into an event in the centre-of-mass frame.
// `Value` is `Real`, or a SIMD vector of it.

#include <array>
#include <cmath>
#include <string_view>

#include "apps/eemumu/physics/elementary.hpp"
#include "apps/eemumu/physics/event.hpp"

namespace quartet::eemumu {

enum class PhaseSpace { rambo, two_body };
inline constexpr std::array<std::string_view, 2> phase_space_names{"rambo", "two-body"};

inline constexpr int most_uniforms = 8;
QUARTET_INLINE constexpr int uniforms_of(PhaseSpace kind) {
  return kind == PhaseSpace::rambo ? most_uniforms : 2;
}

/// A direction or a momentum in space.
template <class Value>
struct Vec3 {
  Value x, y, z;

  QUARTET_INLINE Value norm() const { return x * x + y * y + z * z; }
  QUARTET_INLINE Vec3 operator*(const Value& by) const { return {x * by, y * by, z * by}; }
  QUARTET_INLINE Vec3 operator+(const Vec3& b) const { return {x + b.x, y + b.y, z + b.z}; }
  QUARTET_INLINE Vec3 operator-(const Vec3& b) const { return {x - b.x, y - b.y, z - b.z}; }
};

/// A unit vector with z = 2 polar - 1. As in RAMBO, x takes the sine of 2 pi azimuth. Half of that
/// angle lies within a right angle of pi / 2, so it needs no reduction and no branch.
template <class Real, class Value>
QUARTET_INLINE Vec3<Value> direction_of(const Value& polar, const Value& azimuth) {
  using std::sqrt;
  const Value one(1.0F);
  const Value turn = Value(0.5F) - azimuth;
  const auto cosine = cos_pi<Real>(turn);
  const auto sine = sin_pi<Real>(turn);
  const Value radius = Value(2.0F) * sqrt(polar * (one - polar));
  return {radius * ((sine + sine) * cosine), radius * (sine * sine - cosine * cosine),
          Value(2.0F) * polar - one};
}

/// RAMBO draws two massless momenta of random energies, and boosts them to their rest frame. This
/// returns the first, scaled to `length`. No digits cancel here when the two are nearly parallel.
template <class Real, class Uniforms, class Value>
QUARTET_INLINE Vec3<Value> rambo(const Uniforms& uniforms, const Value& length) {
  using std::sqrt;
  const Vec3<Value> first = direction_of<Real>(uniforms[0], uniforms[1]);
  const Vec3<Value> second = direction_of<Real>(uniforms[4], uniforms[5]);
  const auto first_energy = -logarithm<Real>(uniforms[2] * uniforms[3]);
  const auto second_energy = -logarithm<Real>(uniforms[6] * uniforms[7]);
  const Vec3<Value> apart = first - second;
  const Value energies = first_energy * second_energy;
  const Value half_mass = Value(0.5F) * sqrt(energies * apart.norm());
  Vec3<Value> boosted =
      apart * energies + (first * first_energy - second * second_energy) * half_mass;
  // This is far below round-off. It gives a direction to equal momenta, which have no rest frame.
  boosted.z = boosted.z + Value(1e-18F);
  return boosted * (length / sqrt(boosted.norm()));
}

/// The event with beams of energy `e` along z, and a mu+ of momentum `p`.
template <class Value>
QUARTET_INLINE Event<Value> collision(const Value& e, const Vec3<Value>& p) {
  const Value zero(0.0F);
  return {{{e, zero, zero, e}, {e, zero, zero, -e}, {e, p.x, p.y, p.z}, {e, -p.x, -p.y, -p.z}}};
}

/// The momentum of the mu+, for beams of energy `e`. `uniforms` may be an array, a View, or
/// anything else that can be indexed with [].
template <class Real, class Uniforms, class Value>
QUARTET_INLINE Vec3<Value> antimuon_of(PhaseSpace kind, const Uniforms& uniforms, const Value& e) {
  if (kind == PhaseSpace::rambo) return rambo<Real>(uniforms, e);
  return direction_of<Real>(uniforms[0], uniforms[1]) * e;
}

/// The whole event, from its random numbers.
template <class Real, class Uniforms, class Value>
QUARTET_INLINE Event<Value> event_of(PhaseSpace kind, const Uniforms& uniforms, const Value& e) {
  return collision(e, antimuon_of<Real>(kind, uniforms, e));
}

template <class Real>
constexpr double phase_space_flops(PhaseSpace kind) {
  constexpr double direction = 4 * (circle_terms<Real> - 1) + 16;
  constexpr double energy = 2 * (logarithm_terms<Real> - 1) + 9;
  return kind == PhaseSpace::rambo ? 2 * (direction + energy) + 38 : direction + 3;
}

}  // namespace quartet::eemumu
