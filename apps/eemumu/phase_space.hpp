#pragma once

// From uniforms inside (0, 1) to an event in the centre-of-mass frame, for scalars and batches.

#include <array>
#include <cmath>
#include <string_view>

#include "apps/eemumu/elementary.hpp"
#include "apps/eemumu/event.hpp"

namespace quartet::eemumu {

enum class PhaseSpace { rambo, two_body };
inline constexpr std::array<std::string_view, 2> phase_space_names{"rambo", "two-body"};

inline constexpr int most_uniforms = 8;
QUARTET_INLINE constexpr int uniforms_of(PhaseSpace kind) {
  return kind == PhaseSpace::rambo ? most_uniforms : 2;
}

/// Calls `action` with the kind as a compile-time constant.
template <class Action>
auto with_phase_space(PhaseSpace kind, Action&& action) {
  using P = PhaseSpace;
  if (kind == P::rambo) return action(std::integral_constant<P, P::rambo>{});
  return action(std::integral_constant<P, P::two_body>{});
}

template <class Value>
struct Vector {
  Value x, y, z;

  QUARTET_INLINE Value norm() const { return x * x + y * y + z * z; }
  QUARTET_INLINE Vector operator*(const Value& by) const { return {x * by, y * by, z * by}; }
  QUARTET_INLINE Vector operator+(const Vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
  QUARTET_INLINE Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
};

/// A unit vector with z = 2 polar - 1. As in RAMBO, x takes the sine of 2 pi azimuth. Half of that
/// angle lies within a right angle of pi / 2, so it needs no reduction and no branch.
template <class Real, class Value>
QUARTET_INLINE Vector<Value> direction_of(const Value& polar, const Value& azimuth) {
  using std::sqrt;
  const Value one(1.0F);
  const Value turn = Value(0.5F) - azimuth;
  const auto cosine = cos_pi<Real>(turn);
  const auto sine = sin_pi<Real>(turn);
  const Value radius = Value(2.0F) * sqrt(polar * (one - polar));
  return {radius * ((sine + sine) * cosine), radius * (sine * sine - cosine * cosine),
          Value(2.0F) * polar - one};
}

/// Two massless momenta of random energies, boosted to their rest frame. Only the direction of the
/// first is kept, in a form in which nothing cancels when they are nearly parallel.
template <class Real, class Value>
QUARTET_INLINE Vector<Value> rambo(const Value* uniforms, const Value& length) {
  using std::sqrt;
  const Vector<Value> first = direction_of<Real>(uniforms[0], uniforms[1]);
  const Vector<Value> second = direction_of<Real>(uniforms[4], uniforms[5]);
  const auto first_energy = -logarithm<Real>(uniforms[2] * uniforms[3]);
  const auto second_energy = -logarithm<Real>(uniforms[6] * uniforms[7]);
  const Vector<Value> apart = first - second;
  const Value energies = first_energy * second_energy;
  const Value half_mass = Value(0.5F) * sqrt(energies * apart.norm());
  Vector<Value> boosted =
      apart * energies + (first * first_energy - second * second_energy) * half_mass;
  // Far below round-off, but it gives a direction to two that are equal and have no rest frame.
  boosted.z = boosted.z + Value(1e-18F);
  return boosted * (length / sqrt(boosted.norm()));
}

/// Beams of energy `e` along z, and a mu+ of momentum `p`.
template <class Value>
QUARTET_INLINE Event<Value> collision(const Value& e, const Vector<Value>& p) {
  const Value zero(0.0F);
  return {{{e, zero, zero, e}, {e, zero, zero, -e}, {e, p.x, p.y, p.z}, {e, -p.x, -p.y, -p.z}}};
}

template <PhaseSpace Kind, class Value, class Real>
QUARTET_INLINE Event<Value> event_of(const Value* uniforms, Real beam_energy) {
  const Value e(beam_energy);
  if constexpr (Kind == PhaseSpace::rambo) {
    return collision(e, rambo<Real>(uniforms, e));
  } else {
    return collision(e, direction_of<Real>(uniforms[0], uniforms[1]) * e);
  }
}

/// From the uniforms in a Column.
template <PhaseSpace Kind, class Access, class Real>
QUARTET_INLINE auto event_from(const Access& column, Real beam_energy) {
  constexpr int count = uniforms_of(Kind);
  decltype(column.get(0)) uniforms[count];
  QUARTET_UNROLL
  for (int k = 0; k < count; ++k) uniforms[k] = column.get(k);
  return event_of<Kind>(uniforms, beam_energy);
}

template <class Real>
constexpr double phase_space_flops(PhaseSpace kind) {
  constexpr double direction = 4 * (circle_terms<Real> - 1) + 16;
  constexpr double energy = 2 * (logarithm_terms<Real> - 1) + 9;
  return kind == PhaseSpace::rambo ? 2 * (direction + energy) + 38 : direction + 3;
}

}  // namespace quartet::eemumu
