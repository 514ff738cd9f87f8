#include <numeric>

#include "common/simd/batch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

template <class Real, class Batch, int... First>
void expect_windows(std::integer_sequence<int, First...> /*firsts*/) {
  constexpr int lanes = simd::lanes<Batch>;
  alignas(64) Real values[2 * lanes];
  std::iota(values, values + 2 * lanes, Real(1));
  const auto expect_from = [&](int first, const Batch& window) {
    alignas(64) Real found[lanes];
    simd::store(found, window);
    EXPECT_THAT(found, ::testing::ElementsAreArray(values + first, lanes));
  };
  (expect_from(First,
               simd::window<First>(simd::load<Batch>(values), simd::load<Batch>(values + lanes))),
   ...);
}

TEST(Simd, AWindowEqualsAnUnalignedLoadAtEveryWidth) {
  for (const int width : simd::built_widths()) {
    simd::with_width(width, [&](auto bits) {
      constexpr int chosen = decltype(bits)::value;
      EXPECT_EQ(chosen, width);
      expect_windows<float, simd::Batch<float, chosen>>(
          std::make_integer_sequence<int, simd::lanes_of(chosen, 4)>{});
      expect_windows<double, simd::Batch<double, chosen>>(
          std::make_integer_sequence<int, simd::lanes_of(chosen, 8)>{});
    });
  }
}

}  // namespace
}  // namespace quartet::testing
