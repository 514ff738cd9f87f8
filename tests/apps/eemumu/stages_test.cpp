#include "apps/eemumu/variants/stages.hpp"

#include <random>

#include "apps/eemumu/validation/checks.hpp"
#include "common/simd/widths.hpp"
#include "tests/apps/eemumu/reference_points.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {
namespace {

template <class Real>
class EveryWidth : public ::testing::Test {
 protected:
  static constexpr int events = 64;
  static constexpr double tolerance = sizeof(Real) == 8 ? 1e-12 : 2e-5;

  /// Tries pages of one vector, of several, and pages that split a vector.
  template <class Body>
  void for_each_page(const Body& body) {
    for (const int bits : simd::built_widths()) {
      const int lanes = simd::lanes_of(bits, sizeof(Real));
      for (const int page : {1, 3, 16, lanes}) {
        SCOPED_TRACE(std::to_string(bits) + " bits, page " + std::to_string(page));
        body(stages_of<Real>(bits, page == lanes ? Input::vector_pages : Input::any_pages),
             Batch<Real>(page, most_uniforms, uniforms_, momenta_, values_));
      }
    }
  }

  Job<Real> job{{}, 750, Couplings<Real>(Model{})};

 private:
  alignas(64) Real uniforms_[2 * events * most_uniforms]{};
  alignas(64) Real momenta_[2 * events * event_components]{};
  alignas(64) Real values_[events]{};
};

using Precisions = ::testing::Types<double, float>;
TYPED_TEST_SUITE(EveryWidth, Precisions, );

TYPED_TEST(EveryWidth, MatrixElementsMatchTheOriginalsInAnyFrame) {
  this->for_each_page([&](const auto& stages, const auto& batch) {
    const auto point = [](int i) { return reference_points[i % std::size(reference_points)]; };
    for (int i = 0; i < this->events; ++i) {
      batch.put(i, point(i).event);
    }
    stages.evaluate(this->job, batch, {0, this->events});
    for (int i = 0; i < this->events; ++i) {
      EXPECT_NEAR(batch.values[i] / point(i).value, 1, this->tolerance) << i;
    }
  });
}

TYPED_TEST(EveryWidth, PhiloxIsTheLibrarys) {
  this->job.source.seed = 0x7edcba98'f6543210;
  this->job.first_event = (Index{5} << 32) - 21;  // the low word wraps inside a vector
  this->for_each_page([&](const auto& stages, const auto& batch) {
    stages.draw(this->job, batch, {0, this->events});
    for (int i = 0; i < this->events; ++i) {
      const auto event = static_cast<std::uint64_t>(this->job.first_event + i);
      for (unsigned k = 0; k < most_uniforms; ++k) {
        const auto words = r123::Philox4x32()({{unsigned(event), unsigned(event >> 32), k / 4, 0}},
                                              {{0xf6543210, 0x7edcba98}});
        ASSERT_EQ(batch.uniforms(i, k), uniform_of<TypeParam>(words[k % 4])) << i;
      }
    }
  });
  EXPECT_GT(uniform_of<TypeParam>(0), 0);
  EXPECT_LT(uniform_of<TypeParam>(0xffffffff), 1);
}

TYPED_TEST(EveryWidth, TheCommonStreamIsTheStandardLibrarys) {
  constexpr int per_seed = 20;
  this->job.source = {PhaseSpace::rambo, 0x7fffffff - 2, per_seed};  // a seed wraps to zero
  this->job.first_event = 13;
  this->for_each_page([&](const auto& stages, const auto& batch) {
    stages.draw(this->job, batch, {0, this->events});
    for (int i = 0; i < this->events; ++i) {
      const Index event = this->job.first_event + i;
      const Index n = event % per_seed;
      for (int k = 0; k < most_uniforms; ++k) {
        std::minstd_rand engine(this->job.source.seed + event / per_seed);
        engine.discard(2 * (64 * (n / 8) + 8 * k + n % 8));
        // The original's std::generate_canonical, whose algorithm later libraries have changed.
        constexpr double range = std::minstd_rand::max();
        const auto low = static_cast<double>(engine() - 1);
        const auto high = static_cast<double>(engine() - 1);
        ASSERT_NEAR(batch.uniforms(i, k), (low + high * range) / (range * range),
                    2 * std::numeric_limits<TypeParam>::epsilon());
      }
    }
  });
}

/// The mu+ of RAMBO as it is published, for beams of unit energy.
std::array<long double, 3> textbook_rambo(const std::array<long double, 8>& r) {
  std::array<long double, 4> q[2];
  for (int j = 0; j < 2; ++j) {
    const long double cosine = 2 * r[4 * j] - 1;
    const long double sine = std::sqrt(1 - cosine * cosine);
    const long double phi = 2 * std::acos(-1.0L) * r[4 * j + 1];
    const long double e = -std::log(r[4 * j + 2] * r[4 * j + 3]);
    q[j] = {e, e * sine * std::sin(phi), e * sine * std::cos(phi), e * cosine};
  }
  const auto total = [&](int k) { return q[0][k] + q[1][k]; };
  const long double mass =
      std::sqrt(total(0) * total(0) - std::pow(std::hypot(total(1), total(2), total(3)), 2));
  const auto boosted = [&](int k) {
    return 2 / mass * (q[0][k] - total(k) * (q[0][0] + mass / 2) / (total(0) + mass));
  };
  return {boosted(1), boosted(2), boosted(3)};
}

TYPED_TEST(EveryWidth, RamboIsTheTextbooks) {
  this->job.beam_energy = 1;
  this->for_each_page([&](const auto& stages, const auto& batch) {
    stages.draw(this->job, batch, {0, this->events});
    stages.generate(this->job, batch, {0, this->events});
    for (int i = 0; i < this->events; ++i) {
      std::array<long double, 8> r{};
      for (int k = 0; k < most_uniforms; ++k) r[k] = batch.uniforms(i, k);
      const auto expected = textbook_rambo(r);
      const Momentum<double> p = batch.at(i).event.p[2];
      EXPECT_LT(std::hypot(p.x - expected[0], p.y - expected[1], p.z - expected[2]),
                this->tolerance);
    }
  });
}

TYPED_TEST(EveryWidth, ExtremeUniformsAndEnergiesGiveSoundEvents) {
  const std::vector<TypeParam> extremes{uniform_of<TypeParam>(0), uniform_of<TypeParam>(0x80000000),
                                        uniform_of<TypeParam>(0xffffffff)};
  const Model model;
  testing::Dice dice(1);
  this->for_each_page([&](const auto& stages, const auto& batch) {
    for (const double energy : {least_energy, 90.0, 113.7, most_energy}) {
      this->job.beam_energy = energy / 2;
      this->job.source.phase_space =
          dice.one_of<PhaseSpace>({PhaseSpace::rambo, PhaseSpace::two_body});
      for (int i = 0; i < this->events; ++i) {
        for (int k = 0; k < most_uniforms; ++k) batch.uniforms(i, k) = dice.one_of(extremes);
      }
      stages.generate(this->job, batch, {0, this->events});
      stages.evaluate(this->job, batch, {0, this->events});
      EventJudge judge(model);
      for (int i = 0; i < this->events; ++i) judge.judge(batch.at(i));
      EXPECT_LT(judge.worst(), this->tolerance) << energy;
    }
  });
}

TYPED_TEST(EveryWidth, SumsLeaveOutAbnormalValuesAndCountZeros) {
  this->for_each_page([&](const auto& stages, const auto& batch) {
    for (int i = 0; i < this->events; ++i) {
      batch.values[i] = i + 1;
      batch.momenta(i, antimuon_z) = i < 10 ? 1 : -1;
    }
    const auto summary = [&] {
      const Sums s = stages.tally(batch, {0, 61});
      return std::tuple(s.normal, s.abnormal, s.zeros, s.values, s.squares, s.forward_values,
                        s.forward_squares, s.min, s.max);
    };
    EXPECT_EQ(summary(), std::tuple(61, 0, 0, 1891, 77531, 55, 385, 1, 61));
    batch.values[0] = 0;
    EXPECT_EQ(summary(), std::tuple(61, 0, 1, 1890, 77530, 54, 384, 0, 61));
    batch.values[0] = NAN;
    batch.values[1] = INFINITY;
    EXPECT_EQ(summary(), std::tuple(59, 2, 0, 1888, 77526, 52, 380, 3, 61));
  });
}

TEST(ClosedForm, MatchesTheOriginalAndItsIntegrals) {
  const Model model;
  EventJudge judge(model);
  for (const EvaluatedEvent& point : reference_points) judge.judge(point);
  EXPECT_LT(judge.worst(), 1e-13);
  const Exact exact(model, 88 * 88);
  EXPECT_NEAR(exact.mean(), 2.670614835e-01, 1e-10);
  EXPECT_NEAR(exact.min(), 1.776862175e-01, 1e-10);
  EXPECT_NEAR(exact.max(), 5.351830736e-01, 1e-10);
  EXPECT_NEAR(std::sqrt(exact.mean_square() - exact.mean() * exact.mean()), 9.800165279e-02, 1e-10);
  EXPECT_NEAR(2 * exact.forward_mean() / exact.mean() - 1, -0.251984761, 1e-9);
}

}  // namespace
}  // namespace quartet::eemumu
