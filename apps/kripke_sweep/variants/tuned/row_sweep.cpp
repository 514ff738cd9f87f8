#include "apps/kripke_sweep/variants/tuned/row_sweep.hpp"

#include "common/simd/repeated.hpp"

namespace quartet::kripke_sweep {
namespace {

/// L with few groups: each angular flux times vectors of its direction's harmonics, so that no sum
/// runs across lanes.
template <class Vector, int Groups, int Zones, int Vectors = 4>
void add_to_moments(const RowTask& row, const double* harmonics, const double* angular,
                    Index angular_stride, double* flux, Index first = 0) {
  constexpr Index width = simd::lanes<Vector>;
  const Index stride = row.zone_stride;
  const Index zone_step = row.step * stride;
  for (; first + Vectors * width <= stride; first += Vectors * width) {
    const auto at = [&](int i) QUARTET_INLINE_LAMBDA {
      return flux + i / Vectors * zone_step + first + i % Vectors * width;
    };
    Vector sums[Zones * Vectors];
    QUARTET_UNROLL
    for (int i = 0; i < Zones * Vectors; ++i) sums[i] = simd::load<Vector>(at(i));
    for (Index d = 0; d < row.directions; ++d) {
      QUARTET_UNROLL
      for (int i = 0; i < Zones * Vectors; ++i) {
        sums[i] = simd::multiply_add(
            simd::load<Vector>(harmonics + d * stride + first + i % Vectors * width),
            simd::load_repeated<Vector, Groups>(angular + i / Vectors * angular_stride +
                                                d * Groups),
            sums[i]);
      }
    }
    QUARTET_UNROLL
    for (int i = 0; i < Zones * Vectors; ++i) simd::store(at(i), sums[i]);
  }
  if constexpr (Vectors > 1) {
    if (first < stride)
      add_to_moments<Vector, Groups, Zones, Vectors / 2>(row, harmonics, angular, angular_stride,
                                                         flux, first);
  }
}

template <class Vector, int Groups, int Slots>
class RowKernel {
  static constexpr Index width = simd::lanes<Vector>;
  static constexpr bool few_groups = Groups < width;
  /// A prefetch pays only behind enough arithmetic, and about once per cache line.
  static constexpr bool prefetches = !few_groups && width > 2 && Slots > 4;

 public:
  static void run(const RowTask& task) {
    const RowTask row = task;  // a copy, which no store can change
    Index zone = 0;
    // Two zones share each coefficient that is loaded, or loads would limit the multiply-adds.
    if constexpr (few_groups && Slots <= 2) {
      for (; zone + 4 <= row.zones; zone += 4) solve<4>(row, zone);
    }
    for (; zone + 2 <= row.zones; zone += 2) solve<2>(row, zone);
    if (zone < row.zones) solve<1>(row, zone);
  }

 private:
  static QUARTET_INLINE Vector coefficient(const RowTask& row, Index entry) {
    return few_groups ? simd::load<Vector>(row.coefficients + entry * width)
                      : Vector(row.coefficients[entry]);
  }

  static QUARTET_INLINE Vector harmonic(const RowTask& row, Index moment, int slot) {
    return coefficient(row, (coefficients_per_slot + moment) * Slots + slot);
  }

  template <int Zones>
  static QUARTET_INLINE void solve(const RowTask& row, Index first) {
    const Index zone_step = row.step * row.zone_stride;
    const double* const source = row.source + first * zone_step;
    double* const flux = row.flux + first * zone_step;
    Vector values[Zones][Slots];
    for_each_value<Zones>([&](int z, int s) QUARTET_INLINE_LAMBDA { values[z][s] = Vector(0.0); });

    for (Index a = 0; a < row.moments; ++a) {
      Vector moments[Zones];
      QUARTET_UNROLL
      for (int z = 0; z < Zones; ++z) {
        moments[z] = simd::load_repeated<Vector, Groups>(source + z * zone_step + a * Groups);
        if (prefetches) __builtin_prefetch(flux + z * zone_step + a * width, 1);
      }
      for_each_value<Zones>([&](int z, int s) QUARTET_INLINE_LAMBDA {
        values[z][s] = simd::multiply_add(harmonic(row, a, s), moments[z], values[z][s]);
      });
    }

    solve_zones<Zones>(row, first, values);

    if constexpr (few_groups) {
      alignas(Vector) double angular[Zones * Slots * width];
      for_each_value<Zones>([&](int z, int s) QUARTET_INLINE_LAMBDA {
        simd::store(angular + (z * Slots + s) * width, values[z][s]);
      });
      return add_to_moments<Vector, Groups, Zones>(
          row, row.coefficients + (coefficients_per_slot + row.moments) * Slots * width, angular,
          Slots * width, flux);
    }

    for (Index a = 0; a < row.moments; ++a) {
      Vector moments[Zones];
      QUARTET_UNROLL
      for (int z = 0; z < Zones; ++z) {
        moments[z] = simd::load<Vector>(flux + z * zone_step + a * width);
        if (prefetches) __builtin_prefetch(source + (z + Zones) * zone_step + a * width);
      }
      for_each_value<Zones>([&](int z, int s) QUARTET_INLINE_LAMBDA {
        moments[z] = simd::multiply_add(harmonic(row, a, s), values[z][s], moments[z]);
      });
      QUARTET_UNROLL
      for (int z = 0; z < Zones; ++z) simd::store(flux + z * zone_step + a * width, moments[z]);
    }
  }

  /// Turns sources into weighted angular fluxes.
  template <int Zones>
  static QUARTET_INLINE void solve_zones(const RowTask& row, Index first,
                                         Vector (&values)[Zones][Slots]) {
    Vector totals[Zones];
    QUARTET_UNROLL
    for (int z = 0; z < Zones; ++z) {
      const PerMaterial& shares = row.shares[(first + z) * row.step];
      totals[z] = Vector(0.0);
      for (int m = 0; m < material_count; ++m)
        totals[z] += shares[m] * simd::load<Vector>(row.totals + m * width);
    }
    QUARTET_UNROLL
    for (int s = 0; s < Slots; ++s) {
      const auto entry = [&](int i) QUARTET_INLINE_LAMBDA {
        return coefficient(row, s * coefficients_per_slot + i);
      };
      auto x_face = simd::load<Vector>(row.x_face + s * width);
      QUARTET_UNROLL
      for (int z = 0; z < Zones; ++z) {
        const Index at = (first + z) * row.face_stride + s * width;
        auto y_face = simd::load<Vector>(row.y_face + at);
        auto z_face = simd::load<Vector>(row.z_face + at);
        values[z][s] =
            entry(4) * solve_zone<Vector>(values[z][s], {entry(0), entry(1), entry(2), entry(3)},
                                          totals[z], x_face, y_face, z_face);
        simd::store(row.y_face + at, y_face);
        simd::store(row.z_face + at, z_face);
      }
      simd::store(row.x_face + s * width, x_face);
    }
  }

  template <int Zones, class Action>
  static QUARTET_INLINE void for_each_value(const Action& action) {
    QUARTET_UNROLL
    for (int s = 0; s < Slots; ++s) {
      QUARTET_UNROLL
      for (int z = 0; z < Zones; ++z) action(z, s);
    }
  }
};

template <class Vector, int Groups, int... Slots>
RowSweep find_among(int slots, std::integer_sequence<int, Slots...> /*sizes*/) {
  const RowSweep kernels[] = {RowKernel<Vector, Groups, Slots + 1>::run...};
  return kernels[slots - 1];
}

}  // namespace

RowSweep find_row_sweep(const Lanes& lanes, int slots) {
  return simd::with_width(lanes.bits, [&](auto bits) {
    using Vector = simd::Vector<double, decltype(bits)::value>;
    return with_chunk_groups<simd::lanes<Vector>>(lanes.chunk_groups, [&](auto groups) {
      constexpr int count = decltype(groups)::value;
      constexpr int most = most_slots_per_tile(decltype(bits)::value, count < simd::lanes<Vector>);
      return find_among<Vector, count>(slots, std::make_integer_sequence<int, most>{});
    });
  });
}

}  // namespace quartet::kripke_sweep
