#pragma once

// The arithmetic that every variant uses. One event goes through this chain:
//
//   draw_uniforms           its random numbers    (physics/random.hpp)
//   antimuon_of, collision  its four momenta      (physics/phase_space.hpp)
//   squared_matrix_element  its value             (below)
//   Sums::add               the statistics        (physics/sums.hpp)
//
// `Value` is a float or a double, or a SIMD vector of them with one event in each lane.

#include "apps/eemumu/physics/random.hpp"
#include "apps/eemumu/physics/sums.hpp"

namespace quartet::eemumu {

/// A batch of consecutive events at one energy, with all that a kernel needs to compute them.
template <class Real>
struct Job {
  Source source;
  Real beam_energy;
  Couplings<Real> couplings;
  Index point = 0;        ///< which energy of a scan this is
  Index first_event = 0;  ///< the number of the batch's first event
  Index count = 0;
};

/// This serves scalars. For vectors, the compiler finds xsimd's function of the same name.
template <class Real>
QUARTET_INLINE Real select(bool condition, Real if_true, Real if_false) {
  return condition ? if_true : if_false;
}

template <class Value>
struct Complex {
  Value re, im;

  QUARTET_INLINE Value norm() const { return re * re + im * im; }
  QUARTET_INLINE Complex operator*(const Value& factor) const { return {re * factor, im * factor}; }
  QUARTET_INLINE Complex times_conjugate(const Complex& other) const {
    return {re * other.re + im * other.im, im * other.re - re * other.im};
  }
};

/// The Weyl spinor of a massless momentum, times the root of `weight`. That of the other helicity
/// is its conjugate.
template <class Value>
struct Spinor {
  Complex<Value> upper, lower;
  Value weight;
};

/// A spinor has two forms, a phase apart. This takes the one in which E and pz do not cancel.
template <class Value>
QUARTET_INLINE Spinor<Value> spinor_of(const Momentum<Value>& p) {
  using std::abs;
  const Value zero(0.0F);
  const Value weight = p.e + abs(p.z);
  const auto backward = p.z < zero;
  return {{select(backward, p.x, weight), select(backward, -p.y, zero)},
          {select(backward, weight, p.x), select(backward, zero, p.y)},
          weight};
}

/// The spinor product <ab>. Its conjugate is [ba].
template <class Value>
QUARTET_INLINE Complex<Value> bracket(const Spinor<Value>& a, const Spinor<Value>& b) {
  return {a.upper.re * b.lower.re - a.upper.im * b.lower.im - a.lower.re * b.upper.re +
              a.lower.im * b.upper.im,
          a.upper.re * b.lower.im + a.upper.im * b.lower.re - a.lower.re * b.upper.im -
              a.lower.im * b.upper.re};
}

/// The result is summed over final spins and averaged over initial ones. Any frame will do.
///
/// Four helicity amplitudes survive. Each is the photon's plus the Z's propagator, times two lepton
/// currents, which contract to 2 <14>[32] for like helicities and 2 <13>[42] for unlike ones. Every
/// factor is taken relative to s, to stay in a float's range, and the divisions come last.
template <class Value, class Real>
QUARTET_INLINE Value squared_matrix_element(const Event<Value>& event,
                                            const Couplings<Real>& couplings) {
  const Spinor<Value> positron = spinor_of(event.p[0]);
  const Spinor<Value> electron = spinor_of(event.p[1]);
  const Spinor<Value> antimuon = spinor_of(event.p[2]);
  const Spinor<Value> muon = spinor_of(event.p[3]);
  const Value beam_weights = positron.weight * electron.weight;
  const Value per_s = beam_weights / bracket(positron, electron).norm();

  const Complex<Value> like = bracket(positron, muon).times_conjugate(bracket(electron, antimuon));
  const Complex<Value> unlike =
      bracket(positron, antimuon).times_conjugate(bracket(electron, muon));

  const Complex<Value> z_denominator{Value(1.0F) - Value(couplings.mass_squared) * per_s,
                                     Value(couplings.mass_times_width) * per_s};
  const Complex<Value> photon = z_denominator * Value(couplings.photon);
  const auto exchange = [&](Real z) QUARTET_INLINE_LAMBDA {
    return Complex<Value>{photon.re + Value(z), photon.im}.norm();
  };
  const Value left_right = exchange(couplings.z_left_right);
  const Value amplitudes = (exchange(couplings.z_left_left) + exchange(couplings.z_right_right)) *
                               (like * per_s).norm() +
                           (left_right + left_right) * (unlike * per_s).norm();
  return amplitudes / (z_denominator.norm() * beam_weights * (antimuon.weight * muon.weight));
}

inline constexpr double matrix_element_flops = 127;

/// The flops per event of the whole chain, in a loop whose beams are the same for all events. The
/// compiler then moves the beams' share of the matrix element out of the loop.
template <class Real>
constexpr double fused_flops(PhaseSpace kind) {
  constexpr double beam_flops = 41;
  return uniforms_of(kind) + phase_space_flops<Real>(kind) + matrix_element_flops - beam_flops +
         statistics_flops;
}

}  // namespace quartet::eemumu
