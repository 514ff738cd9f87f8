#pragma once

// The SIMD kernel of `tuned`, apart from Kokkos so that nvcc never sees it.

#include "apps/disk_fv/field_solver.hpp"
#include "apps/disk_fv/variants/tuned/schedule.hpp"

namespace quartet::disk_fv {

/// Takes a zone through a pass. Even steps read the current field and write the previous one.
template <class Real>
using SpanKernel = void (*)(const Scheme& scheme, const Layout& layout, const Blocking& blocking,
                            const Zone& zone, const Pass& pass, const Fields<Real>& fields);

template <class Real>
SpanKernel<Real> find_span_kernel(const Scheme& scheme, int simd_bits);

}  // namespace quartet::disk_fv
