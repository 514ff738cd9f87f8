#include "apps/eemumu/variants/simd_words.hpp"

#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

template <int Bits>
void expect_widening() {
  Dice dice(Bits);
  simd::Words<Bits> a{};
  simd::Words<Bits> b{};
  float narrow[Bits / 64];
  for (int lane = 0; lane < Bits / 64; ++lane) {
    a[lane] = static_cast<std::uint64_t>(dice.between(0, 0xffffffff)) * 0x100000003U;
    b[lane] = ~a[lane];
    narrow[lane] = static_cast<float>(dice.real(-1, 1));
  }
  const simd::Words<Bits> product = simd::multiply_low_halves<Bits>(a, b);
  alignas(64) double wide[Bits / 64];
  simd::store(wide, simd::load_as_doubles<Bits>(narrow));
  for (int lane = 0; lane < Bits / 64; ++lane) {
    EXPECT_EQ(std::uint64_t{product[lane]}, (a[lane] & 0xffffffffU) * (b[lane] & 0xffffffffU));
    EXPECT_EQ(wide[lane], narrow[lane]);
  }
}

TEST(Simd, WideningOperationsEqualScalarOnesAtEveryWidth) {
  for (const int width : simd::built_widths()) {
    simd::with_width(width, [](auto bits) {
      if constexpr (decltype(bits)::value > 0) expect_widening<decltype(bits)::value>();
    });
  }
}

}  // namespace
}  // namespace quartet::testing
