#pragma once

// The SIMD kernel of `tuned`. It takes pointers and includes no Kokkos, so that a GPU's compiler
// never sees it.

#include "apps/disk_fv/variants/tuned/schedule.hpp"

namespace quartet::disk_fv {

/// Takes a trapezoid through a time block. Even steps read `current` and write `previous`, and odd
/// steps do the reverse.
template <class Real>
using SpanKernel = void (*)(const Scheme& scheme, const Subdomain& subdomain,
                            const Blocking& blocking, const Trapezoid& trapezoid,
                            const TimeBlock& time_block, Real* current, Real* previous);

template <class Real>
SpanKernel<Real> find_span_kernel(const Scheme& scheme, int simd_bits);

}  // namespace quartet::disk_fv
