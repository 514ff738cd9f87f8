#include "apps/kripke_sweep/probe/last_flight.hpp"
#include "tests/apps/kripke_sweep/solves.hpp"

namespace quartet::kripke_sweep {
namespace {

using testing::world;

class Probe : public ::testing::Test {
 protected:
  void SetUp() override { world(); }

  /// The probes of a flux with one group, whose moments are the same in every zone.
  static std::vector<PointFlux> of_uniform_flux(Options options, std::vector<double> moments) {
    options.groups = 1;
    options.zones = {5, 7, 6};
    return last_flight(Problem(options, {}, world()), {moments.data(), 1, 0, {0}});
  }
};

TEST_F(Probe, AThickSourceGivesTheShareOfTheSkyThatItFills) {
  for (const double total : {1e3, 1e30}) {
    for (const auto& [point, share] : {std::pair{Point{0, 0, 0}, 1.0},
                                       {{-3, 9, 7}, 1.0},
                                       {{10, 2, 0}, 0.5},
                                       {{1, -10, 10}, 0.25},
                                       {{-10, 10, -10}, 0.125}}) {
      EXPECT_NEAR(uncollided_flux({total, total, total}, point) * total / share, 1, 1e-3);
    }
  }
}

TEST_F(Probe, AVoidGivesTheInverseSquareLaw) {
  EXPECT_NEAR(uncollided_flux({}, {60, -100, 60}) * 4 * M_PI * 17200 / 8000, 1, 3e-3);
  // A cube is an eighth of one twice as wide, whose flux at the centre is twice as high.
  EXPECT_NEAR(uncollided_flux({}, {10, 10, 10}) / uncollided_flux({}, {0, 0, 0}), 0.25, 1e-4);
}

/// Finds it by sampling the materials at `phase` of each step.
double optical_path(const PerMaterial& totals, const Point& from, const Point& to, double length,
                    double phase) {
  constexpr int steps = 150;
  double path = 0;
  for (int step = 0; step < steps; ++step) {
    unsigned regions = ~0U;
    for (int axis = 0; axis < 3; ++axis) {
      const double at = from[axis] + (to[axis] - from[axis]) * (step + phase) / steps;
      regions &= regions_at(axis, std::abs(at));
    }
    path += totals[material_in(regions)] * length / steps;
  }
  return path;
}

TEST_F(Probe, TheUncollidedFluxIsTheIntegralOverTheSource) {
  constexpr int samples = 12000;
  const Point steps{0.819172513396, 0.671043606704, 0.549700477902};  // fill a cube evenly
  testing::Dice dice(4);
  for (int trial = 0; trial < 6; ++trial) {
    const PerMaterial totals{dice.real(0, 0.1), dice.real(0, 0.1), dice.real(0, 0.1)};
    const Point point{dice.one_of<double>({-60, 10, 30, dice.real(-60, 60)}),
                      dice.one_of<double>({-100, 50, dice.real(20, 100)}), dice.real(-60, 60)};
    double expected = 0;
    for (int sample = 0; sample < samples; ++sample) {
      Point from{};
      for (int axis = 0; axis < 3; ++axis)
        from[axis] = 20 * std::fmod(0.5 + sample * steps[axis], 1.0) - 10;
      const double length = std::hypot(point[0] - from[0], point[1] - from[1], point[2] - from[2]);
      expected +=
          std::exp(-optical_path(totals, from, point, length, std::fmod(sample * M_SQRT2, 1.0))) /
          (4 * M_PI * length * length);
    }
    EXPECT_NEAR(uncollided_flux(totals, point) / (expected * 8000 / samples), 1, 0.01)
        << ::testing::PrintToString(point) << ::testing::PrintToString(totals);
  }
}

// A thick medium that absorbs nothing passes on its own flux. On a side of the box only the half
// that flies outwards is there, and the first harmonic adds to it: the mean of sqrt(3) cos / 2.
TEST_F(Probe, ScatteringFollowsTheDirectionOfFlight) {
  Options options;
  options.sigt = options.sigs = {50, 50, 50};
  options.legendre = 1;
  options.probes = {{12, -20, 0}, {3, 7, 60}, {3, 7, -60}, {60, 100, 60}};
  const std::vector<double> moments{1, 0, 0.4, 0};
  const auto isotropic = of_uniform_flux(options, moments);
  options.scattering = Scattering::dense;
  const auto dense = of_uniform_flux(options, moments);
  const double forward = 0.4 * std::sqrt(3.0) / 8;
  const std::vector<double> sky{1, 0.5, 0.5, 0.125};
  const std::vector<double> gain{0, forward, -forward, forward / 4};
  for (std::size_t i = 0; i < sky.size(); ++i) {
    EXPECT_NEAR(isotropic[i].scattered, sky[i], 1e-9);
    EXPECT_NEAR(dense[i].scattered, sky[i] + gain[i], 1e-6);
  }
}

TEST_F(Probe, IsUnresolvedWhereNegativeZonesGiveOverATenth) {
  Options options;
  options.probes = {{0, 0, 0}, {55, 95, 5}};
  const auto slightly = of_uniform_flux(options, {-1});
  EXPECT_NEAR(slightly[0].value(), slightly[0].uncollided + slightly[0].scattered, 1e-12);
  EXPECT_NEAR(slightly[0].from_negative_zones, -slightly[0].scattered, 1e-12);
  EXPECT_TRUE(std::isnan(slightly[1].value()));
  EXPECT_TRUE(std::isnan(of_uniform_flux(options, {-2})[0].value()));
  EXPECT_TRUE(std::isnan((PointFlux{1, -2, 0}.value())));
}

TEST_F(Probe, IsTheSameInMirrorImagesAndForAnyGroups) {
  Options options;
  options.zones = {7, 10, 6};
  options.legendre = 2;
  options.scattering = Scattering::dense;
  options.iterations = 3;
  options.probes = {{4, 20, 0}, {-4, -20, 0}, {10, 10, 10}, {-10, 10, -10}};
  const auto flux_with = [&](Index groups) {
    options.groups = groups;
    const Problem problem(options, {}, world());
    return result_of(solved(plan_tuned(problem, config_for(), {}))->validate(), "point_flux");
  };
  const std::vector<double> one = flux_with(1);
  EXPECT_NEAR(one[0] / one[1], 1, 1e-12);
  EXPECT_NEAR(one[2] / one[3], 1, 1e-4);
  EXPECT_THAT(flux_with(5), ::testing::Pointwise(::testing::DoubleNear(1e-12), one));
}

}  // namespace
}  // namespace quartet::kripke_sweep
