#pragma once

// Events in memory, as arrays of pages (AOSOA). A page holds the first component of all its events,
// then the second, and so on.

#include "apps/eemumu/event.hpp"
#include "common/base/index.hpp"
#include "common/kokkos_ext/launch/shape.hpp"

namespace quartet::eemumu {

inline constexpr int event_components = 16;
inline constexpr int antimuon_z = 11;  ///< the component whose sign says forward or backward

/// The components of one event, or of the first of several that are side by side.
template <class Real>
struct Column {
  Real* first;
  Index stride;

  QUARTET_INLINE Real get(int component) const { return first[component * stride]; }
  QUARTET_INLINE void put(int component, Real value) const { first[component * stride] = value; }
};

template <class Real>
struct Pages {
  Real* data;
  launch::Divisor page;  ///< events in one
  int components;

  QUARTET_INLINE Column<Real> operator[](int event) const {
    const Index page_start = page.quotient_of(event) * page.value();
    return {data + page_start * (components - 1) + event, page.value()};
  }
};

template <class Access>
QUARTET_INLINE auto read_event(const Access& column) {
  Event<decltype(column.get(0))> event;
  QUARTET_UNROLL
  for (int i = 0; i < 4; ++i) {
    event.p[i] = {column.get(4 * i), column.get(4 * i + 1), column.get(4 * i + 2),
                  column.get(4 * i + 3)};
  }
  return event;
}

template <class Access, class Value>
QUARTET_INLINE void write_event(const Access& column, const Event<Value>& event) {
  QUARTET_UNROLL
  for (int i = 0; i < 4; ++i) {
    column.put(4 * i, event.p[i].e);
    column.put(4 * i + 1, event.p[i].x);
    column.put(4 * i + 2, event.p[i].y);
    column.put(4 * i + 3, event.p[i].z);
  }
}

/// The arrays between the stages. Each is aligned to, and has room for, whole SIMD batches.
template <class Real>
struct Batch {
  Pages<Real> uniforms;
  Pages<Real> momenta;
  Real* values;
  int prefetch_end = 0;  ///< how many events there are, unless they stay in cache

  EvaluatedEvent at(int event) const {
    return {converted<double>(read_event(momenta[event])), values[event]};
  }
};

}  // namespace quartet::eemumu
