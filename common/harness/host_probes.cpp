#include "common/harness/host_probes.hpp"

#include "common/kokkos_ext/vendor.hpp"
#include "common/simd/vector.hpp"

namespace quartet {
namespace {

/// Enough to hide the latency of every pipe, and few enough to stay in registers.
constexpr int chains = simd::widest_bits == 512 ? 16 : 12;

/// Keeps the compiler from dropping the work that led to a value.
template <class Value>
void keep(const Value& value) {
  asm volatile("" : : "m"(value));
}

}  // namespace

void multiply_add(Precision precision, Index rounds) {
  with_real(precision, [rounds](auto zero) {
    using Real = decltype(zero);
    using Batch = simd::Vector<Real, simd::widest_bits>;
    Batch sums[chains];
    for (int chain = 0; chain < chains; ++chain) sums[chain] = Batch(static_cast<Real>(chain + 2));
    const Batch factor(static_cast<Real>(0.75));
    const Batch term(static_cast<Real>(0.3));
    for (Index round = 0; round < rounds; ++round) {
      QUARTET_UNROLL
      for (Batch& sum : sums) sum = simd::multiply_add(sum, factor, term);
    }
    Batch total(zero);
    for (const Batch& sum : sums) total += sum;
    keep(total);
  });
}

double multiply_add_flops(Precision precision, Index rounds) {
  return 2.0 * chains * simd::lanes_of(simd::widest_bits, bytes_of(precision)) *
         static_cast<double>(rounds);
}

void stream(ProbeLine* data, Index lines, int written) {
  using Batch = simd::Vector<double, simd::widest_bits>;
  auto* const values = reinterpret_cast<double*>(data);
  const Index length = lines * probe_line_bytes / static_cast<Index>(sizeof(double));
  Batch total(0.0);
  for (Index at = 0; at < length; at += simd::lanes<Batch>) {
    Batch sum(0.0);
    for (int s = 0; s < probe_streams; ++s) sum += simd::load<Batch>(values + s * length + at);
    for (int s = 0; s < written; ++s) simd::store(values + s * length + at, sum);
    total += sum;
  }
  keep(total);
}

}  // namespace quartet
