#pragma once

// The kernels that find a GPU's limits.

#include <Kokkos_Core.hpp>

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet {

/// Independent chains of multiply-adds in registers.
template <class Real>
struct MultiplyAddProbe {
  static constexpr int chains = 8;
  static constexpr int rounds = 4096;
  static constexpr double flops_per_thread = 2.0 * chains * rounds;
  Real* results;

  KOKKOS_FUNCTION void operator()(Index thread) const {
    Real sums[chains];
    for (int chain = 0; chain < chains; ++chain) sums[chain] = static_cast<Real>(thread + chain);
    for (int block = 0; block < rounds / 32; ++block) {
      QUARTET_UNROLL
      for (int i = 0; i < 32 * chains; ++i)
        sums[i % chains] = sums[i % chains] * Real(0.75) + Real(0.3);
    }
    Real total = 0;
    for (const Real sum : sums) total += sum;
    results[thread] = total;
  }
};

/// Reads `streams` arrays of zeros side by side, and updates the first `written` of them.
template <int Streams>
struct StreamProbe {
  double* data;
  Index length;
  int written;

  KOKKOS_FUNCTION void operator()(Index i) const {
    double sum = 0;
    for (int s = 0; s < Streams; ++s) sum += data[s * length + i];
    // The sum is never anything but zero, which the compiler cannot know; so it must load.
    for (int s = 0; s < (sum == 0 ? written : Streams); ++s) data[s * length + i] = sum;
  }
};

}  // namespace quartet
