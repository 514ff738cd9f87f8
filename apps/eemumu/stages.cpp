// The stages at every SIMD width, with an event in each lane.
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

/// Shows the events of one SIMD batch side by side. Where a page is not made of whole batches,
/// they go through a buffer, which is what such a layout costs.
template <class Value, class Real>
class Window {
 public:
  Window(const Pages<Real>& pages, Real* buffer) : pages_(pages), buffer_(buffer) {}

  QUARTET_INLINE Columns<Value, Real> to_read(int event) const {
    if (!direct()) transfer<true>(pages_, event, buffer_);
    return to_write(event);
  }
  QUARTET_INLINE Columns<Value, Real> to_write(int event) const {
    return {direct() ? pages_[event] : Column<Real>{buffer_, lanes}};
  }
  QUARTET_INLINE void written(int event) const {
    if (!direct()) transfer<false>(pages_, event, buffer_);
  }

 private:
  static constexpr int lanes = simd::lanes<Value>;

  QUARTET_INLINE bool direct() const {
    return __builtin_expect(pages_.page.value() % lanes, 0) == 0;
  }

  template <bool Gather>
  static QUARTET_INLINE void transfer(const Pages<Real>& pages, int event, Real* buffer) {
    for (int lane = 0; lane < lanes; ++lane) {
      const Column<Real> stored = pages[event + lane];
      for (int c = 0; c < pages.components; ++c) {
        if constexpr (Gather) {
          buffer[c * lanes + lane] = stored.get(c);
        } else {
          stored.put(c, buffer[c * lanes + lane]);
        }
      }
    }
  }

  const Pages<Real> pages_;
  Real* const buffer_;
};

template <class Value, class Real>
struct Buffer {
  alignas(64) Real data[event_components * simd::lanes<Value>];
};

/// `Value` is what the stream yields. The original's stream has no SIMD form.
template <int Count, class Value, class Stream, class Real>
void draw_from(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  Stream stream(job.source, job.first_event + begin);
  Buffer<Value, Real> buffer;
  const Window<Value, Real> window(batch.uniforms, buffer.data);
  for (int event = begin; event < end; event += simd::lanes<Value>) {
    Value uniforms[Count];
    stream.next(uniforms);
    const auto columns = window.to_write(event);
    QUARTET_UNROLL
    for (int k = 0; k < Count; ++k) columns.put(k, uniforms[k]);
    window.written(event);
  }
}

template <class Real, int Bits>
void draw(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  using Value = simd::Batch<Real, Bits>;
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
  Buffer<Value, Real> buffer;
  const Window<Value, Real> from(batch.uniforms, buffer.data);
  const Window<Value, Real> to(batch.momenta, buffer.data);
  for (int event = begin; event < end; event += simd::lanes<Value>) {
    write_event(to.to_write(event), event_from<Kind>(from.to_read(event), beam_energy));
    to.written(event);
  }
}

template <class Real, int Bits>
void generate(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  with_phase_space(job.source.phase_space, [&](auto kind) {
    generate_as<decltype(kind)::value, simd::Batch<Real, Bits>>(job.beam_energy, batch, begin, end);
  });
}

template <class Real, int Bits>
void evaluate(const Job<Real>& job, const Batch<Real>& batch, int begin, int end) {
  using Value = simd::Batch<Real, Bits>;
  const Couplings<Real> couplings = job.couplings;
  Real* const values = batch.values;
  Buffer<Value, Real> buffer;
  const Window<Value, Real> from(batch.momenta, buffer.data);
  for (int event = begin; event < end; event += simd::lanes<Value>) {
    simd::store(values + event, squared_matrix_element(read_event(from.to_read(event)), couplings));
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
  using Doubles = simd::Batch<double, Bits>;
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
constexpr Stages<Real> stages{simd::lanes_of(Bits, sizeof(Real)), draw<Real, Bits>,
                              generate<Real, Bits>, evaluate<Real, Bits>, tally<Real, Bits>};

}  // namespace

StagesByPrecision stages_of(int simd_bits) {
  return simd::with_width(simd_bits, [](auto bits) {
    constexpr int width = decltype(bits)::value;
    return StagesByPrecision{stages<double, width>, stages<float, width>};
  });
}

}  // namespace quartet::eemumu
