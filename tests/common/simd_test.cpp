#include <numeric>

#include "common/simd/vector.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

template <class Real, class Vector, int... First>
void expect_windows(std::integer_sequence<int, First...> /*firsts*/) {
  constexpr int lanes = simd::lanes<Vector>;
  alignas(64) Real values[2 * lanes];
  std::iota(values, values + 2 * lanes, Real(1));
  const auto expect_from = [&](int first, const Vector& window) {
    alignas(64) Real found[lanes];
    simd::store(found, window);
    EXPECT_THAT(found, ::testing::ElementsAreArray(values + first, lanes));
  };
  (expect_from(First,
               simd::window<First>(simd::load<Vector>(values), simd::load<Vector>(values + lanes))),
   ...);
}

TEST(Simd, AWindowEqualsAnUnalignedLoadAtEveryWidth) {
  for (const int width : simd::built_widths()) {
    simd::with_width(width, [&](auto bits) {
      constexpr int chosen = decltype(bits)::value;
      EXPECT_EQ(chosen, width);
      expect_windows<float, simd::Vector<float, chosen>>(
          std::make_integer_sequence<int, simd::lanes_of(chosen, 4)>{});
      expect_windows<double, simd::Vector<double, chosen>>(
          std::make_integer_sequence<int, simd::lanes_of(chosen, 8)>{});
    });
  }
}

}  // namespace
}  // namespace quartet::testing
