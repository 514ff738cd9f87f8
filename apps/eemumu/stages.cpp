// The stages at every SIMD width, with an event in each lane.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // gcc 12 warns of its own intrinsics
#endif

#include "apps/eemumu/stages.hpp"

#include <algorithm>
#include <numeric>

#include "apps/eemumu/arithmetic.hpp"
#include "apps/eemumu/random_simd.hpp"

namespace quartet::eemumu {
namespace {

/// A Column of SIMD batches.
template <class Value, class Real>
struct Columns {
  Column<Real> lead;

  QUARTET_INLINE Value get(int component) const {
    return simd::load<Value>(lead.first + component * lead.stride);
  }
  QUARTET_INLINE void put(int component, const Value& value) const {
    simd::store(lead.first + component * lead.stride, value);
  }
};

// A window shows the events of one SIMD batch side by side.

/// For pages of one SIMD batch, where every offset is a constant.
template <class Value, class Real>
class ExactWindow {
 public:
  explicit ExactWindow(const Pages<Real>& pages)
      : data_(pages.data), components_(pages.components) {}

  QUARTET_INLINE Columns<Value, Real> to_read(int event) const { return to_write(event); }
  QUARTET_INLINE Columns<Value, Real> to_write(int event) const {
    return {{data_ + event * components_, simd::lanes<Value>}};
  }
  QUARTET_INLINE void written(int /*event*/) const {}

 private:
  Real* data_;
  Index components_;
};

/// For any page. If it is not made of whole SIMD batches, they go through a buffer, which is what
/// such a layout costs.
template <class Value, class Real>
class AnyWindow {
 public:
  explicit AnyWindow(const Pages<Real>& pages) : pages_(pages) {}

  QUARTET_INLINE Columns<Value, Real> to_read(int event) {
    if (!direct()) for_each_number(event, [](Real& stored, Real& buffered) { buffered = stored; });
    return to_write(event);
  }
  QUARTET_INLINE Columns<Value, Real> to_write(int event) {
    return {direct() ? pages_[event] : Column<Real>{buffer_, lanes}};
  }
  QUARTET_INLINE void written(int event) {
    if (!direct()) for_each_number(event, [](Real& stored, Real& buffered) { stored = buffered; });
  }

 private:
  static constexpr int lanes = simd::lanes<Value>;

  QUARTET_INLINE bool direct() const { return pages_.page.value() % lanes == 0; }

  template <class Copy>
  void for_each_number(int event, const Copy& copy) {
    for (int lane = 0; lane < lanes; ++lane) {
      const Column<Real> stored = pages_[event + lane];
      for (int c = 0; c < pages_.components; ++c) {
        copy(stored.first[c * stored.stride], buffer_[c * lanes + lane]);
      }
    }
  }

  alignas(64) Real buffer_[event_components * lanes];
  Pages<Real> pages_;
};

/// Calls `loop` with a window on the uniforms and one on the momenta.
template <class Value, class Real, class Loop>
QUARTET_INLINE void with_windows(const Batch<Real>& batch, const Loop& loop) {
  if (batch.momenta.page.value() == simd::lanes<Value>) {
    loop(ExactWindow<Value, Real>(batch.uniforms), ExactWindow<Value, Real>(batch.momenta));
  } else {
    loop(AnyWindow<Value, Real>(batch.uniforms), AnyWindow<Value, Real>(batch.momenta));
  }
}

/// Asks for the momenta of a later SIMD batch. The hardware alone does not look far enough ahead.
template <class Value, class Real>
QUARTET_INLINE void prefetch_momenta(const Batch<Real>& batch, int event) {
  constexpr int events_ahead = (8 << 10) / (event_components * sizeof(Real));
  constexpr int per_line = 64 / sizeof(Real);
  const int ahead =
      event + events_ahead + simd::lanes<Value> <= batch.prefetch_end ? events_ahead : 0;
  const Real* const later = batch.momenta.data + Index{event + ahead} * event_components;
  QUARTET_UNROLL
  for (int i = 0; i < event_components * simd::lanes<Value>; i += per_line) {
    __builtin_prefetch(later + i);
  }
}

/// `Value` is what the stream yields. The original's stream has no SIMD form.
template <int Count, class Value, class Stream, class Real>
void draw_from(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  with_windows<Value>(batch, [&job, begin, end](auto to, const auto& /*momenta*/) {
    Stream stream(job.source, job.first_event + begin);
    for (int event = begin; event < end; event += simd::lanes<Value>) {
      Value uniforms[Count];
      stream.next(uniforms);
      const auto columns = to.to_write(event);
      QUARTET_UNROLL
      for (int k = 0; k < Count; ++k) columns.put(k, uniforms[k]);
      to.written(event);
    }
  });
}

template <class Real, int Bits>
void draw(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  using Value = simd::Vector<Real, Bits>;
  with_source(job.source, [&](auto kind, auto tag) {
    constexpr int count = uniforms_of(decltype(kind)::value);
    using Stream = typename decltype(tag)::Type;
    if constexpr (Bits > 0 && std::is_same_v<Stream, PhiloxStream>) {
      draw_from<count, Value, PhiloxBatches<Real, Bits>>(job, batch, begin, end);
    } else {
      constexpr int lanes = simd::lanes<Value>;
      draw_from<count, Real, Stream>(job, batch, begin, ceil_div(end, lanes) * lanes);
    }
  });
}

template <PhaseSpace Kind, class Value, class Real>
void generate_as(Real beam_energy, const Batch<Real>& batch, int begin, int end) {
  with_windows<Value>(batch, [=](auto from, auto to) {
    for (int event = begin; event < end; event += simd::lanes<Value>) {
      write_event(to.to_write(event), event_from<Kind>(from.to_read(event), beam_energy));
      to.written(event);
    }
  });
}

template <class Real, int Bits>
void generate(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  with_phase_space(job.source.phase_space, [&](auto kind) {
    generate_as<decltype(kind)::value, simd::Vector<Real, Bits>>(job.beam_energy, batch, begin,
                                                                 end);
  });
}

template <class Real, int Bits>
void evaluate(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  using Value = simd::Vector<Real, Bits>;
  with_windows<Value>(batch, [&, begin, end](const auto& /*uniforms*/, auto from) {
    const Couplings<Real> couplings = job.couplings;
    Real* const values = batch.values;
    for (int event = begin; event < end; event += simd::lanes<Value>) {
      prefetch_momenta<Value>(batch, event);
      simd::store(values + event,
                  squared_matrix_element(read_event(from.to_read(event)), couplings));
    }
  });
}

/// For a Tile. The beams' share of the work then leaves the loop.
template <class Real, int Bits>
void evaluate_generated(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  using Value = simd::Vector<Real, Bits>;
  const ExactWindow<Value, Real> from(batch.momenta);
  const Couplings<Real> couplings = job.couplings;
  const Value energy(job.beam_energy);
  Real* const values = batch.values;
  for (int event = begin; event < end; event += simd::lanes<Value>) {
    const Momentum<Value> antimuon = read_event(from.to_read(event)).p[2];
    simd::store(values + event,
                squared_matrix_element(
                    collision<Value>(energy, {antimuon.x, antimuon.y, antimuon.z}), couplings));
  }
}

template <class Real>
Sums tally_one_by_one(const Batch<Real>& batch, int begin, int end) {
  Sums sums;
  for (int event = begin; event < end; ++event) {
    sums.add(batch.values[event], batch.momenta[event].get(antimuon_z) > 0);
  }
  return sums;
}

template <class Doubles, class Combine>
QUARTET_INLINE double across_lanes(const Doubles& batch, const Combine& combine) {
  alignas(64) double lanes[simd::lanes<Doubles>];
  simd::store(lanes, batch);
  return std::accumulate(lanes + 1, std::end(lanes), lanes[0], combine);
}

/// It assumes that all values are positive and finite, and starts again if the sums say otherwise.
template <class Real, int Bits>
Sums tally(const Batch<Real>& batch, int begin, int end) {
  using Doubles = simd::Vector<double, Bits>;
  constexpr int lanes = simd::lanes<Doubles>;
  if (batch.momenta.page.value() % lanes != 0) return tally_one_by_one(batch, begin, end);

  const Doubles zero(0.0);
  Doubles values = zero, squares = zero, forward_values = zero, forward_squares = zero;
  Doubles min(HUGE_VAL), max(-HUGE_VAL);
  int event = begin;
  for (; event + lanes <= end; event += lanes) {
    const Column<Real> column = batch.momenta[event];
    const Doubles z = simd::load_as_doubles<Bits>(column.first + antimuon_z * column.stride);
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
  sums.normal = event - begin;
  sums.values = across_lanes(values, std::plus());
  sums.squares = across_lanes(squares, std::plus());
  sums.forward_values = across_lanes(forward_values, std::plus());
  sums.forward_squares = across_lanes(forward_squares, std::plus());
  sums.min = across_lanes(min, [](double a, double b) { return std::min(a, b); });
  sums.max = across_lanes(max, [](double a, double b) { return std::max(a, b); });
  if (!std::isfinite(sums.values) || sums.min <= 0) return tally_one_by_one(batch, begin, end);
  if (event < end) sums.add(tally_one_by_one(batch, event, end));
  return sums;
}

template <class Real, int Bits>
Stages<Real> stages(Events events) {
  return {
      simd::lanes_of(Bits, sizeof(Real)), draw<Real, Bits>, generate<Real, Bits>,
      events == Events::generated_in_tiles ? evaluate_generated<Real, Bits> : evaluate<Real, Bits>,
      tally<Real, Bits>};
}

}  // namespace

StagesByPrecision stages_of(int simd_bits, Events events) {
  return simd::with_width(simd_bits, [&](auto bits) {
    constexpr int width = decltype(bits)::value;
    return StagesByPrecision{stages<double, width>(events), stages<float, width>(events)};
  });
}

}  // namespace quartet::eemumu
