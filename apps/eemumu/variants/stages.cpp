#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // gcc 12 warns of its own intrinsics
#endif

#include "apps/eemumu/variants/stages.hpp"

#include <numeric>

#include "apps/eemumu/variants/philox_vectors.hpp"

namespace quartet::eemumu {
namespace {

/// The components of the events of one vector, which lie side by side.
template <class Value, class Real>
struct Components {
  Real* first;
  Index stride;

  QUARTET_INLINE Value operator[](int k) const { return simd::load<Value>(first + k * stride); }
  QUARTET_INLINE void put(int k, const Value& value) const {
    simd::store(first + k * stride, value);
  }
};

/// Gives access to pages one vector of events at a time. If a page is exactly one vector (`Exact`),
/// every offset is a constant. If pages split the vectors, the events are copied through a buffer
/// lane by lane, and that is what such a layout costs.
template <class Value, bool Exact, class Real>
class Window {
 public:
  explicit Window(const Pages<Real>& pages) : pages_(pages) {}

  QUARTET_INLINE Components<Value, Real> to_read(int event) {
    if (split()) for_each_number(event, [](Real& stored, Real& buffered) { buffered = stored; });
    return to_write(event);
  }
  QUARTET_INLINE Components<Value, Real> to_write(int event) {
    if (Exact) return {pages_.data + Index{event} * pages_.components, lanes};
    if (split()) return {buffer_, lanes};
    return {&pages_(event, 0), pages_.page.value()};
  }
  QUARTET_INLINE void written(int event) {
    if (split()) for_each_number(event, [](Real& stored, Real& buffered) { stored = buffered; });
  }

 private:
  static constexpr int lanes = simd::lanes<Value>;

  QUARTET_INLINE bool split() const { return !Exact && pages_.page.value() % lanes != 0; }

  template <class Copy>
  void for_each_number(int event, const Copy& copy) {
    const Index stride = pages_.page.value();
    for (int lane = 0; lane < lanes; ++lane) {
      Real* const stored = &pages_(event + lane, 0);
      for (int k = 0; k < pages_.components; ++k)
        copy(stored[k * stride], buffer_[k * lanes + lane]);
    }
  }

  alignas(64) Real buffer_[event_components * lanes];
  Pages<Real> pages_;
};

/// `Value` is what the stream gives, and `Count` how many of them per event.
template <int Count, class Value, class Stream, bool Exact, class Real>
void draw_from(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
  Window<Value, Exact, Real> to(batch.uniforms);
  Stream stream(job.source, job.first_event + events.begin);
  for (int event = events.begin; event < events.end; event += simd::lanes<Value>) {
    Value uniforms[Count];
    stream.next(uniforms);
    const auto components = to.to_write(event);
    QUARTET_UNROLL
    for (int k = 0; k < Count; ++k) components.put(k, uniforms[k]);
    to.written(event);
  }
}

template <class Real>
Sums tally_one_by_one(const Batch<Real>& batch, Interval events) {
  Sums sums;
  for (int event = events.begin; event < events.end; ++event) {
    sums.add(batch.values[event], batch.momenta(event, antimuon_z) > 0);
  }
  return sums;
}

template <class Doubles, class Combine>
QUARTET_INLINE double across_lanes(const Doubles& vector, const Combine& combine) {
  alignas(64) double lanes[simd::lanes<Doubles>];
  simd::store(lanes, vector);
  return std::accumulate(lanes + 1, std::end(lanes), lanes[0], combine);
}

/// It assumes that all values are positive and finite, and starts again if the sums say otherwise.
template <class Real, int Bits>
Sums tally(const Batch<Real>& batch, Interval events) {
  using Doubles = simd::Vector<double, Bits>;
  constexpr int lanes = simd::lanes<Doubles>;
  if (batch.momenta.page.value() % lanes != 0) return tally_one_by_one(batch, events);

  const Doubles zero(0.0);
  Doubles values = zero, squares = zero, forward_values = zero, forward_squares = zero;
  Doubles min(HUGE_VAL), max(-HUGE_VAL);
  Index event = events.begin;
  for (; event + lanes <= events.end; event += lanes) {
    const Doubles z = simd::load_as_doubles<Bits>(&batch.momenta(event, antimuon_z));
    const Doubles value = simd::load_as_doubles<Bits>(batch.values + event);
    const Doubles ahead = select(z > zero, value, zero);
    values = values + value;
    squares = squares + value * value;
    forward_values = forward_values + ahead;
    forward_squares = forward_squares + ahead * ahead;
    min = select(value < min, value, min);
    max = select(value > max, value, max);
  }
  Sums sums;
  sums.normal = event - events.begin;
  sums.values = across_lanes(values, std::plus());
  sums.squares = across_lanes(squares, std::plus());
  sums.forward_values = across_lanes(forward_values, std::plus());
  sums.forward_squares = across_lanes(forward_squares, std::plus());
  sums.min = across_lanes(min, [](double a, double b) { return std::min(a, b); });
  sums.max = across_lanes(max, [](double a, double b) { return std::max(a, b); });
  if (!std::isfinite(sums.values) || sums.min <= 0) return tally_one_by_one(batch, events);
  if (event < events.end) sums += tally_one_by_one(batch, {event, events.end});
  return sums;
}

/// The loops for vectors of `Bits` bits. `Exact` says that a page is one vector.
template <class Real, int Bits, bool Exact>
struct Loops {
  using Value = simd::Vector<Real, Bits>;
  static constexpr int lanes = simd::lanes<Value>;

  template <PhaseSpace Kind>
  static void draw_for(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
    using Philox = std::conditional_t<Bits == 0, PhiloxStream, PhiloxVectors<Real, Bits>>;
    // The original's stream has no SIMD form, but it too must fill whole vectors.
    if (job.source.is_common()) {
      events.end = ceil_div(events.end, lanes) * lanes;
      return draw_from<uniforms_of(Kind), Real, CommonStream, (Bits == 0 && Exact)>(job, batch,
                                                                                    events);
    }
    draw_from<uniforms_of(Kind), Value, Philox, Exact>(job, batch, events);
  }

  static void draw(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
    const bool rambo = job.source.phase_space == PhaseSpace::rambo;
    (rambo ? draw_for<PhaseSpace::rambo> : draw_for<PhaseSpace::two_body>)(job, batch, events);
  }

  static void generate(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
    const bool rambo = job.source.phase_space == PhaseSpace::rambo;
    (rambo ? generate_for<PhaseSpace::rambo> : generate_for<PhaseSpace::two_body>)(job, batch,
                                                                                   events);
  }

  template <PhaseSpace Kind>
  static void generate_for(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
    Window<Value, Exact, Real> from(batch.uniforms), to(batch.momenta);
    const Value energy(job.beam_energy);
    for (Index event = events.begin; event < events.end; event += lanes) {
      Event<Value> generated = event_of<Real>(Kind, from.to_read(event), energy);
      const auto components = to.to_write(event);
      QUARTET_UNROLL
      for (int k = 0; k < event_components; ++k) components.put(k, generated[k]);
      to.written(event);
    }
  }

  /// Asks for the momenta of a later vector. The hardware alone does not look far enough ahead.
  static QUARTET_INLINE void prefetch_momenta(const Batch<Real>& batch, Index event) {
    constexpr int ahead = MachineModel::prefetch_distance_bytes / (event_components * sizeof(Real));
    constexpr int per_line = MachineModel::cache_line_bytes / sizeof(Real);
    const Index later = event + ahead + lanes <= batch.prefetch_end ? event + ahead : event;
    const Real* const first = batch.momenta.data + later * event_components;
    QUARTET_UNROLL
    for (int i = 0; i < event_components * lanes; i += per_line) __builtin_prefetch(first + i);
  }

  /// If the events are known to have the `JobsBeams`, only the mu+ is read, and the compiler moves
  /// the beams' share of the work out of the loop.
  template <bool JobsBeams>
  static void evaluate(const Job<Real>& job, const Batch<Real>& batch, Interval events) {
    Window<Value, Exact, Real> from(batch.momenta);
    const Couplings<Real> couplings = job.couplings;
    const Value energy(job.beam_energy);
    Real* const values = batch.values;
    for (Index i = events.begin; i < events.end; i += lanes) {
      if (!JobsBeams) prefetch_momenta(batch, i);
      const auto components = from.to_read(i);
      Event<Value> event;
      QUARTET_UNROLL
      for (int k = 0; k < event_components; ++k) event[k] = components[k];
      if (JobsBeams) event = collision<Value>(energy, {event.p[2].x, event.p[2].y, event.p[2].z});
      simd::store(values + i, squared_matrix_element(event, couplings));
    }
  }

  template <bool JobsBeams>
  static constexpr Stages<Real> stages{draw, generate, evaluate<JobsBeams>, tally<Real, Bits>};
};

}  // namespace

template <class Real>
Stages<Real> stages_of(int simd_bits, Input input) {
  return simd::with_width(simd_bits, [&](auto bits) {
    using Exact = Loops<Real, decltype(bits)::value, true>;
    using Any = Loops<Real, decltype(bits)::value, false>;
    if (input == Input::any_pages) return Any::template stages<false>;
    if (input == Input::tiles) return Exact::template stages<true>;
    return Exact::template stages<false>;
  });
}

template Stages<double> stages_of(int simd_bits, Input input);
template Stages<float> stages_of(int simd_bits, Input input);

}  // namespace quartet::eemumu
