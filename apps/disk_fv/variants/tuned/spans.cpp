#include "apps/disk_fv/variants/tuned/spans.hpp"

#include "apps/disk_fv/arithmetic.hpp"
#include "common/machine/model.hpp"
#include "common/simd/vector.hpp"

namespace quartet::disk_fv {
namespace {

template <class Real, int Bits, bool Legendre>
class Spans {
 public:
  /// Tiles slide back by a row and a vector per step, so each needs only those before it.
  static void advance(const Scheme& scheme, const Subdomain& subdomain, const Blocking& blocking,
                      const Trapezoid& trapezoid, const TimeBlock& time_block, Real* current,
                      Real* previous) {
    const Index nz = subdomain.disk().nz();
    const Index slide = blocking.band >= nz ? 0 : lanes;
    const Index last = time_block.depth - 1;
    const Index share =
        ceil_div(blocking.band + last * slide, time_block.depth * per_line) * per_line;
    const Interval held = subdomain.held_rows();
    const auto c = static_cast<Real>(scheme.c);
    for (Index x = 0; x < nz + last * slide; x += blocking.band) {
      for (Index y = trapezoid.rows.begin; y < trapezoid.at(last).end + last; y += blocking.block) {
        const Interval coming =
            Interval{y + 1 + blocking.block, y + 1 + 2 * blocking.block}.within(held);
        Real* from = current;
        Real* to = previous;
        for (Index step = 0; step <= last; ++step, std::swap(from, to)) {
          const Interval rows = Interval{y - step, y - step + blocking.block}
                                    .within(trapezoid.at(step))
                                    .within({0, nz});
          const Interval columns{x - step * slide, x - step * slide + blocking.band};
          if (!rows.empty()) {
            update_rows(&subdomain.row(rows.begin), rows.size(), columns, c,
                        time_block.done + step + 1, from, to);
          }
          if (slide == 0) continue;
          const Index left = x - last * slide + step * share;
          prefetch(subdomain, coming, {left, left + share}, current, previous);
        }
      }
    }
  }

 private:
  using Value = simd::Vector<Real, Bits>;
  static constexpr int lanes = simd::lanes<Value>;

  static constexpr int per_line = MachineModel::cache_line_bytes / sizeof(Real);

  /// `below[n]` has ones in its first n lanes, and `from[n]` has ones in the others.
  struct Masks {
    alignas(Value) Real below[lanes + 1][lanes] = {};
    alignas(Value) Real from[lanes + 1][lanes] = {};

    constexpr Masks() {
      for (int n = 0; n <= lanes; ++n) {
        for (int lane = 0; lane < lanes; ++lane) (lane < n ? below : from)[n][lane] = 1;
      }
    }
  };

  static QUARTET_INLINE Value load(const Real* from) { return simd::load<Value>(from); }

  /// A band's rows are too short for the hardware's prefetcher. So each step of a tile fetches into
  /// L2 a share of the rows that the next tile will be the first to read.
  static QUARTET_INLINE void prefetch(const Subdomain& subdomain, const Interval& rows,
                                      const Interval& columns, const Real* current,
                                      const Real* previous) {
    for (Index y = rows.begin; y < rows.end; ++y) {
      const Row& row = subdomain.row(y);
      const Interval cells = columns.within({row.first, row.end});
      for (Index at = row.origin + cells.begin; at < row.origin + cells.end; at += per_line) {
        __builtin_prefetch(current + at, 0, 2);
        __builtin_prefetch(previous + at, 0, 2);
      }
    }
  }

  /// It is not inlined, so that the loops around it do not compete for its registers.
  [[gnu::noinline]] static void update_rows(const Row* first, Index count, Interval columns, Real c,
                                            Index stage, const Real* from, Real* to) {
    const auto next = Recurrence<Value>::at(stage, c);
    for (const Row* row = first; row < first + count; ++row)
      update_row(row, columns, Value(c), next, from, to);
  }

  static QUARTET_INLINE void update_row(const Row* row, const Interval& columns, const Value& c,
                                        const Recurrence<Value>& next, const Real* from, Real* to) {
    const Index first = row->first;
    const Index end = row->end;
    const Interval vectors = Interval{first & -lanes, (end + lanes - 1) & -lanes}.within(columns);
    if (vectors.empty()) return;
    const Real* const south = from + (row[-1].origin + vectors.begin);
    const Real* const centre = from + (row->origin + vectors.begin);
    const Real* const north = from + (row[1].origin + vectors.begin);
    Real* const out = to + (row->origin + vectors.begin);
    const Index length = vectors.end - vectors.begin;

    Value left = load(centre - lanes);
    Value u = load(centre);
#pragma GCC unroll 4  // so that left, u and right rotate by name, and are not moved
    for (Index x = 0; x < length; x += lanes) {
      const Value right = load(centre + x + lanes);
      Value east = right;
      if constexpr (lanes > 1) east = simd::window<1>(u, right);
      const Value change =
          laplacian(u, load(south + x), east, load(north + x), simd::window<lanes - 1>(left, u));
      simd::store(out + x, Legendre ? next(u, change, load(out + x)) : diffuse(c, u, change));
      left = u;
      u = right;
    }

    // The vectors at the ends of the span have lanes outside the disk.
    static constexpr Masks masks;
    const auto keep = [](Real* at, const Real* mask) { simd::store(at, load(at) * load(mask)); };
    if (vectors.begin < first) keep(out, masks.from[first - vectors.begin]);
    if (vectors.end > end) keep(out + length - lanes, masks.below[end - vectors.end + lanes]);
  }
};

}  // namespace

template <class Real>
SpanKernel<Real> find_span_kernel(const Scheme& scheme, int simd_bits) {
  return simd::with_width(simd_bits, [&](auto bits) -> SpanKernel<Real> {
    constexpr int width = decltype(bits)::value;
    return scheme.is_rkl2() ? Spans<Real, width, true>::advance
                            : Spans<Real, width, false>::advance;
  });
}

template SpanKernel<float> find_span_kernel(const Scheme&, int);
template SpanKernel<double> find_span_kernel(const Scheme&, int);

}  // namespace quartet::disk_fv
