#include "common/harness/host_probes.hpp"

#include <iterator>

#include "common/kokkos_ext/vendor.hpp"
#include "common/simd/vector.hpp"

namespace quartet {
namespace {

/// The chains are enough to keep every multiply-add unit busy, and few enough to stay in registers.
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
    using Vector = simd::Vector<Real, simd::widest_bits>;
    Vector sums[chains];
    for (int chain = 0; chain < chains; ++chain) sums[chain] = Vector(static_cast<Real>(chain + 2));
    const Vector factor(static_cast<Real>(0.75));
    const Vector term(static_cast<Real>(0.3));
    for (Index round = 0; round < rounds; ++round) {
      QUARTET_UNROLL
      for (Vector& sum : sums) sum = simd::multiply_add(sum, factor, term);
    }
    Vector total(zero);
    for (const Vector& sum : sums) total += sum;
    keep(total);
  });
}

double multiply_add_flops(Precision precision, Index rounds) {
  return 2.0 * chains * simd::lanes_of(simd::widest_bits, bytes_of(precision)) *
         static_cast<double>(rounds);
}

void stream(ProbeLine* data, Index lines, int written) {
  using Vector = simd::Vector<double, simd::widest_bits>;
  auto* const values = reinterpret_cast<double*>(data);
  const Index length = lines * static_cast<Index>(std::size(data->values));
  Vector total(0.0);
  for (Index at = 0; at < length; at += simd::lanes<Vector>) {
    Vector sum(0.0);
    for (int s = 0; s < probe_streams; ++s) sum += simd::load<Vector>(values + s * length + at);
    for (int s = 0; s < written; ++s) simd::store(values + s * length + at, sum);
    total += sum;
  }
  keep(total);
}

}  // namespace quartet
