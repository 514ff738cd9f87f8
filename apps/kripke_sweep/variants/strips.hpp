#pragma once

// Kripke's six layouts as Kokkos::LayoutStride, and loops over them that a compiler vectorises.

#include "apps/kripke_sweep/options.hpp"
#include "apps/kripke_sweep/variants/views.hpp"
#include "common/machine/model.hpp"

namespace quartet::kripke_sweep {

/// One of Kripke's arrays. It is indexed (item, group, zone), whatever the order in memory.
template <class Exec>
using Field = ViewOn<double***, Exec, Kokkos::LayoutStride>;

/// The dimension at a place of the nesting's name: 0 is the outermost, and 2 has stride 1.
inline Dimension dimension_at(Nesting nesting, int place) {
  return static_cast<Dimension>(
      std::string_view("dgz").find(nesting_names[static_cast<int>(nesting)][place]));
}

/// A stride is padded by a cache line where it would put a column of values into a few cache sets.
inline Kokkos::LayoutStride layout_of(Nesting nesting, const Index3& extents) {
  constexpr Index crowding_stride = MachineModel::cache_set_period_bytes / 4 / sizeof(double);
  Index3 strides{};
  Index stride = 1;
  for (int place = 2; place >= 0; --place) {
    if (stride % crowding_stride == 0) stride += MachineModel::cache_line_bytes / sizeof(double);
    strides[dimension_at(nesting, place)] = stride;
    stride *= extents[dimension_at(nesting, place)];
  }
  return Kokkos::LayoutStride(extents[0], strides[0], extents[1], strides[1], extents[2],
                              strides[2]);
}

inline double field_bytes(Nesting nesting, const Index3& extents) {
  const Dimension outermost = dimension_at(nesting, 0);
  return static_cast<double>(layout_of(nesting, extents).stride[outermost]) *
         volume({extents[outermost], sizeof(double), 1});
}

/// The same View, for use within a kernel. Its stride along `Inner` is now a constant 1, which the
/// compiler has to know before it loads whole vectors.
template <Dimension Inner, class View>
QUARTET_INLINE auto with_unit_stride(const View& view) {
  Kokkos::LayoutStride layout(view.extent(0), view.stride(0), view.extent(1), view.stride(1),
                              view.extent(2), view.stride(2));
  layout.stride[Inner] = 1;
  return Kokkos::View<double***, Kokkos::LayoutStride, typename View::memory_space,
                      Kokkos::MemoryUnmanaged>(view.data(), layout);
}

/// A run of values that are next to each other in memory. A kernel keeps their sums in registers.
template <Dimension Inner, int Width>
struct Strip {
  static constexpr int width = Width;
  Index first[3];

  /// Calls `body(i)` for each value. It is two loops, because g++ would merge a single one into the
  /// caller's loop around it (unroll and jam), and then keep the sums in memory.
  template <class Body>
  QUARTET_INLINE void for_each(const Body& body) const {
    constexpr int half = (Width + 1) / 2;
    QUARTET_UNROLL
    for (int begin = 0; begin < Width; begin += half) {
#pragma omp simd
      for (int i = begin; i < begin + half; ++i) body(i);
    }
  }

  QUARTET_INLINE Index item(int i) const { return first[by_item] + (Inner == by_item ? i : 0); }
  QUARTET_INLINE Index group(int i) const { return first[by_group] + (Inner == by_group ? i : 0); }
  QUARTET_INLINE Index zone(int i) const { return first[by_zone] + (Inner == by_zone ? i : 0); }
};

/// Four vectors of AVX-512 on a CPU. On a GPU, neighbouring threads take neighbouring values.
template <class Exec>
inline constexpr int widest_strip = runs_on_host<Exec> ? 32 : 1;

/// Cuts a Field into strips, and numbers them as tasks in the order of memory. The results along
/// `Reusing` are made from the same values, so on a CPU one task computes them all.
template <class Exec, Dimension Inner, Dimension Reusing>
class Strips {
 public:
  explicit Strips(const Field<Exec>& field)
      : a_is_faster_(field.stride(int{a}) < field.stride(int{b})) {
    for (int d = 0; d < 3; ++d) extent_[d] = field.extent(d);
  }

  Range<Exec> tasks() const {
    return Range<Exec>(0, count(a) * count(b) * (on_host ? 1 : count(Inner)));
  }

  /// Calls `body(strip)` for each strip of a task. Those at the end of a row are narrower.
  template <class Body>
  QUARTET_INLINE void for_each(Index task, const Body& body) const {
    Index at[3] = {};
    if constexpr (!on_host) {
      at[Inner] = task % extent_[Inner];
      task /= extent_[Inner];
    }
    const Index faster_count = a_is_faster_ ? count(a) : count(b);
    at[a] = step(a) * (a_is_faster_ ? task % faster_count : task / faster_count);
    at[b] = step(b) * (a_is_faster_ ? task / faster_count : task % faster_count);
    if constexpr (on_host) {
      for (; at[Reusing] < extent_[Reusing]; at[Reusing] += step(Reusing)) {
        const Index end = at[Inner] + width < extent_[Inner] ? at[Inner] + width : extent_[Inner];
        Index next[3] = {at[0], at[1], at[2]};
        take_strips<width>(next, end, body);
        take_strips<width / 4>(next, end, body);
        take_strips<1>(next, end, body);
      }
    } else {
      body(Strip<Inner, 1>{{at[0], at[1], at[2]}});
    }
  }

 private:
  static constexpr bool on_host = runs_on_host<Exec>;
  static constexpr int width = widest_strip<Exec>;
  /// A task has its own loop over one dimension: `Reusing` on a CPU, and `Inner` on a GPU. Its
  /// number selects a place along the other two, `a` and `b`.
  // NOLINTNEXTLINE(bugprone-branch-clone): in some layouts Reusing is Inner.
  static constexpr int a = ((on_host ? Reusing : Inner) + 1) % 3;
  static constexpr int b = (a + 1) % 3;

  static QUARTET_INLINE Index step(int d) { return d == Inner ? width : 1; }
  QUARTET_INLINE Index count(int d) const { return (extent_[d] + step(d) - 1) / step(d); }

  template <int Width, class Body>
  static QUARTET_INLINE void take_strips(Index (&at)[3], Index end, const Body& body) {
    for (; at[Inner] + Width <= end; at[Inner] += Width)
      body(Strip<Inner, Width>{{at[0], at[1], at[2]}});
  }

  bool a_is_faster_;
  Index extent_[3] = {};
};

}  // namespace quartet::kripke_sweep
