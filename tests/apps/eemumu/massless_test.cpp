#include "apps/eemumu/files/massless.hpp"

#include <fmt/format.h>

#include <cmath>

#include "tests/support/support.hpp"

namespace quartet::eemumu {
namespace {

constexpr double electron_mass = 0.000511;
constexpr double muon_mass = 0.105658;

/// In the centre-of-mass frame.
Event<double> collision_of(double energy, double cosine, double beam_mass, double product_mass) {
  const double e = energy / 2;
  const double beam = std::sqrt(e * e - beam_mass * beam_mass);
  const double length = std::sqrt(e * e - product_mass * product_mass);
  const double x = length * std::sqrt(1 - cosine * cosine);
  const double z = length * cosine;
  return {{{e, 0, 0, beam}, {e, 0, 0, -beam}, {e, x, 0, z}, {e, -x, 0, -z}}};
}

Event<double> boosted(Event<double> event, double Momentum<double>::*axis, double rapidity) {
  for (Momentum<double>& p : event.p) {
    const double e = p.e;
    p.e = e * std::cosh(rapidity) + p.*axis * std::sinh(rapidity);
    p.*axis = e * std::sinh(rapidity) + p.*axis * std::cosh(rapidity);
  }
  return event;
}

Event<double> rounded(Event<double> event, int digits) {
  for (Momentum<double>& p : event.p) {
    for (double* part : {&p.e, &p.x, &p.y, &p.z})
      *part = std::stod(fmt::format("{:.{}g}", *part, digits));
  }
  return event;
}

void expect_collision(const Event<double>& event, double energy, double cosine, double tolerance) {
  const auto& p = event.p;
  for (const Momentum<double>& one : p) {
    EXPECT_NEAR(2 * one.e / energy, 1, tolerance);
    EXPECT_NEAR(std::hypot(one.x, one.y, one.z) / one.e, 1, 1e-15);
  }
  EXPECT_NEAR((p[0].x * p[2].x + p[0].y * p[2].y + p[0].z * p[2].z) / (p[0].e * p[2].e), cosine,
              tolerance);
}

TEST(Massless, KeepsTheEnergyAndAngleOfAnyGeneratorsEvent) {
  testing::Dice dice(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const double energy = std::pow(10, dice.real(0, 4));
    const auto cosine = dice.one_of<double>({dice.real(-1, 1), dice.real(-1, 1), 1, -1});
    const auto along = dice.one_of<double>({0, dice.real(-3, 3)});
    const auto across = dice.one_of<double>({0, dice.real(-0.5, 0.5)});
    const int digits = static_cast<int>(dice.between(6, 17));
    SCOPED_TRACE(
        fmt::format("{} GeV, rapidities {} and {}, {} digits", energy, along, across, digits));
    Event<double> event = collision_of(energy, cosine, dice.one_of<double>({0, electron_mass}),
                                       dice.one_of<double>({0, 0.105, muon_mass}));
    event = boosted(boosted(event, &Momentum<double>::z, along), &Momentum<double>::y, across);
    // A boost magnifies rounding, by up to its square.
    const double boost = std::cosh(along) * std::cosh(across);
    expect_collision(project_to_massless(rounded(event, digits)), energy, cosine,
                     boost * boost * (30 * std::pow(10, -digits) + 4e-15));
  }
}

TEST(Massless, TakesAnElectronAtRest) {
  const double energy = 0.3;
  Event<double> event = boosted(collision_of(energy, 0.6, electron_mass, muon_mass),
                                &Momentum<double>::z, std::acosh(energy / 2 / electron_mass));
  event.p[1] = {electron_mass, 0, 0, 0};
  expect_collision(project_to_massless(rounded(event, 11)), energy, 0.6, 1e-6);
}

TEST(Massless, RefusesOtherMassesAndMuonsWithoutADirection) {
  const auto error_of = [](double energy, double beam_mass, double product_mass) {
    return testing::error_of(
        [&] { project_to_massless(collision_of(energy, 0, beam_mass, product_mass)); });
  };
  EXPECT_THAT(error_of(91, 0, 1.777), ::testing::HasSubstr("the mu+ is off shell"));
  EXPECT_THAT(error_of(10, muon_mass, 0), ::testing::HasSubstr("the e+ is off shell"));
  EXPECT_THAT(error_of(2 * muon_mass, 0, muon_mass), ::testing::HasSubstr("at rest"));
}

}  // namespace
}  // namespace quartet::eemumu
