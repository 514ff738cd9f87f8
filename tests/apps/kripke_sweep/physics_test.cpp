#include <cmath>

#include "apps/kripke_sweep/materials.hpp"
#include "apps/kripke_sweep/quadrature.hpp"
#include "tests/support/support.hpp"

namespace quartet::kripke_sweep {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

TEST(Harmonics, TheLowestAreTheKnownOnes) {
  const double x = 0.48;
  const double y = -0.6;
  const double z = 0.64;
  const double r3 = std::sqrt(3.0);
  const double r15 = std::sqrt(15.0);
  EXPECT_THAT(harmonics({{x, y, z}, 1}, 2),
              Pointwise(DoubleNear(1e-14), {1.0, -r3 * y, r3 * z, -r3 * x, r15 * x * y,
                                            -r15 * y * z, std::sqrt(5.0) * (3 * z * z - 1) / 2,
                                            -r15 * x * z, r15 * (x * x - y * y) / 2}));
}

TEST(Harmonics, AreOrthonormalUnderTheProductSet) {
  constexpr Index order = 9;
  constexpr Index count = moment_count(order);
  std::vector<double> products(count * count);
  for (const Direction& direction : make_directions({200, 10})) {
    const std::vector<double> values = harmonics(direction, order);
    for (Index i = 0; i < count * count; ++i)
      products[i] += direction.weight / (4 * M_PI) * values[i / count] * values[i % count];
  }
  for (Index i = 0; i < count * count; ++i)
    EXPECT_NEAR(products[i], i / count == i % count ? 1 : 0, 1e-13);
}

TEST(Harmonics, KeepTheAdditionTheoremWhereFactorialsOverflow) {
  constexpr Index order = 300;
  const std::vector<double> values = harmonics({{0.48, -0.6, 0.64}, 1}, order);
  double sum = 0;
  for (Index a = order * order; a < moment_count(order); ++a) sum += values[a] * values[a];
  EXPECT_NEAR(sum, 2 * order + 1, 1e-9);
}

PerMaterial volumes_of(const Index3& zones) {
  PerMaterial volumes{};
  for (const PerMaterial& shares : material_shares(zones, {{}, zones})) {
    for (int m = 0; m < material_count; ++m)
      volumes[m] += shares[m] * 120 * 200 * 120 / volume(zones);
  }
  return volumes;
}

TEST(Materials, HaveTheKnownVolumes) {
  EXPECT_THAT(volumes_of({12, 20, 24}), Pointwise(DoubleNear(1e-6), {8000, 120000, 2752000}));
  EXPECT_THAT(volumes_of({16, 16, 16}), Pointwise(DoubleNear(1), {8789, 117773, 2753438}));
}

TEST(Materials, AreTheSameInMirrorImagesAndInAnyBlock) {
  testing::Dice dice(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Index3 zones{dice.between(1, 50), dice.one_of<Index>({12, 24, 48, dice.between(1, 50)}),
                       dice.between(1, 50)};
    Index3 at{dice.between(0, zones[0] - 1), dice.between(0, zones[1] - 1),
              dice.between(0, zones[2] - 1)};
    const PerMaterial last_of_row =
        material_shares(zones, {{0, at[1], at[2]}, {at[0] + 1, 1, 1}}).back();
    at[trial % 3] = zones[trial % 3] - 1 - at[trial % 3];
    EXPECT_EQ(material_shares(zones, {at, {1, 1, 1}})[0], last_of_row);
  }
}

TEST(Materials, TheSourceIsFoundIfAnySamplePointIsInIt) {
  for (Index i = 0; i < 6 * 6 * 6; ++i) {
    const Index3 zones{1 + i % 6, 1 + i / 6 % 6, 1 + i / 36};
    EXPECT_EQ(finds_source(zones), volumes_of(zones)[0] > 0);
  }
}

}  // namespace
}  // namespace quartet::kripke_sweep
