#include "common/kokkos_ext/allocations.hpp"
#include "tests/apps/kripke_sweep/solves.hpp"

namespace quartet::kripke_sweep {
namespace {

using testing::Dice;
using testing::world;

/// Dense scattering and a real quadrature, so that every moment and group matters.
Options random_options(Dice& dice) {
  Options options;
  const Index3& procs = options.procs.emplace(dice.procs(world().size()));
  options.zones = {procs[0] + dice.between(2, 5), procs[1] + dice.between(3, 6),
                   procs[2] + dice.between(2, 4)};
  options.groups = dice.one_of<Index>({1, 2, 3, 4, 7, 9, 17, 41});
  options.legendre = dice.between(0, options.groups > 10 ? 2 : 6);
  const Index least = ceil_div(options.legendre + 1, 4);  // that conserves particles
  const Index polar = 2 * dice.between(least, 5);
  options.quadrature = QuadratureChoice{polar * 4 * dice.between(least, 5), polar};
  options.scattering = Scattering::dense;
  options.sigt = {dice.real(0.05, 1), dice.real(0, 0.01), dice.real(0.05, 1)};
  for (int m = 0; m < material_count; ++m) options.sigs[m] = options.sigt[m] * dice.real(0.1, 1);
  options.iterations = 3;
  options.method = dice.one_of<ParallelMethod>(
      {ParallelMethod::sweep, ParallelMethod::sweep, ParallelMethod::block_jacobi});
  if (dice.between(0, 1) == 1)
    options.zone_sets = {dice.between(1, 3), dice.between(1, 2), dice.between(1, 9)};
  return options;
}

/// Solves twice, as sampling does.
std::unique_ptr<SourceIteration> solve(const Plan& plan) {
  allocations::restart_peak();
  std::unique_ptr<SourceIteration> solver(static_cast<SourceIteration*>(plan.allocate().release()));
  EXPECT_LE(static_cast<double>(allocations::peak_bytes()), plan.bytes + 8192);
  solver->prepare();
  std::atomic<double> progress{0};
  for (int sample = 0; sample < 2; ++sample) {
    solver->reset();
    Meter meter(plan.kernels, progress);
    const Index before = allocations::count();
    solver->solve(meter);
    EXPECT_TRUE(sample == 0 || allocations::count() == before);
  }
  return solver;
}

std::vector<double> all_moments(const Problem& problem, const Plan& plan) {
  const auto solver = solve(plan);
  for (const Check& check : solver->validate().checks)
    EXPECT_LE(check.error, check.tolerance) << check.name;
  const HostMoments flux = solver->download();
  std::vector<double> values;
  for (Index zone = 0; zone < problem.local_zones(); ++zone) {
    for (Index i = 0; i < problem.groups() * problem.moments(); ++i)
      values.push_back(flux(i / problem.groups(), i % problem.groups(), zone));
  }
  return values;
}

TEST(Variants, AgreeInEveryMomentOnDenseData) {
  Dice dice(50 + world().size());
  for (int trial = 0; trial < (world().size() == 1 ? 20 : 10); ++trial) {
    const Options options = random_options(dice);
    const Problem problem(options, {}, world());
    const Problem to_fuse(options, always_fused(), world());
    const auto expected =
        all_moments(problem, plan_classic(problem, config_for(testing::serial_space()), {}));
    const auto expect_same = [&](const std::string& name, const Problem& posed, Planner plan,
                                 const Config& config, std::optional<Nesting> nesting = {}) {
      SCOPED_TRACE(name + " in trial " + std::to_string(trial) + " on " + config.space.name);
      Plan planned = plan(posed, config, {dice.between(1, 5), dice.between(1, 40), nesting});
      if (config.space.on_device) planned.bytes *= 2;  // as much again on the host
      const auto found = all_moments(problem, planned);
      int wrong = 0;
      for (std::size_t i = 0; i < expected.size(); ++i)
        wrong += std::abs(found.at(i) - expected[i]) <= 1e-12 ? 0 : 1;
      EXPECT_EQ(wrong, 0);
    };
    const Space space = dice.one_of(built_spaces());
    for (std::size_t i = 0; i < nesting_names.size(); ++i) {
      expect_same(std::string(nesting_names[i]), problem, plan_classic, config_for(space),
                  static_cast<Nesting>(i));
    }
    expect_same("blas", problem, plan_blas, config_for(space));
    expect_same("tuned", problem, plan_tuned, config_for(space, simd::widest_bits));
    for (const int bits : simd::built_widths())
      expect_same("fused " + std::to_string(bits), to_fuse, plan_tuned,
                  config_for(space.on_device ? testing::serial_space() : space, bits));
    // Without a GPU, its kernel and its staged messages run on the CPU.
    Config staged = config_for(built_spaces().back());
    staged.space.on_device = true;
    expect_same("planes", problem, plan_planes, staged);
    expect_same("classic, staged", problem, plan_classic, staged,
                static_cast<Nesting>(dice.between(0, 5)));
  }
}

// Strips come in three widths, and rows of a multiple of 128 values are padded.
TEST(Variants, ClassicIsRightInEveryLayoutWithLongRows) {
  Options options;
  options.zones = {4, 8, 4};
  options.groups = 43;
  options.legendre = 6;
  options.quadrature = QuadratureChoice{128, 8};
  options.scattering = Scattering::dense;
  options.iterations = 2;
  const Problem problem(options, {}, world());
  for (std::size_t i = 0; i < nesting_names.size(); ++i) {
    const Plan plan = plan_classic(problem, config_for(), {{}, {}, static_cast<Nesting>(i)});
    EXPECT_TRUE(solved(plan)->validate().passed()) << nesting_names[i];
  }
}

TEST(Variants, TunedStoresTheAngularFluxOnlyWhereThatIsSmall) {
  const auto is_fused = [](Index groups, Index directions, const Settings& settings = {}) {
    Options options;
    options.zones = {4, 100, 100};
    options.groups = groups;
    options.quadrature = QuadratureChoice{directions, 0};
    const Problem problem(options, settings, world());
    const Config config = config_for(testing::serial_space(), simd::widest_bits);
    return std::get<bool>(plan_tuned(problem, config, {}).tuning.back().second);
  };
  EXPECT_FALSE(is_fused(1, 8));
  EXPECT_TRUE(is_fused(32, 96) || simd::widest_bits < 256);
  EXPECT_TRUE(is_fused(1, 8, always_fused()));
}

TEST(Variants, BlockJacobiConvergesToTheSweep) {
  Options options;
  options.zones = {6, 10, 7};
  options.groups = 2;
  options.tolerance = 1e-14;
  const auto count_by = [&](ParallelMethod method) {
    options.method = method;
    options.zone_sets = {2, 2, 1};
    const Problem problem(options, {}, world());
    const Verdict verdict =
        solve(plan_tuned(problem, config_for(testing::serial_space(), simd::widest_bits), {}))
            ->validate();
    EXPECT_TRUE(verdict.passed());
    return std::get<std::vector<double>>(verdict.result.at(0).second);
  };
  const auto swept = count_by(ParallelMethod::sweep);
  const auto lagged = count_by(ParallelMethod::block_jacobi);
  EXPECT_GT(lagged.size(), swept.size());
  EXPECT_NEAR(lagged.back() / swept.back(), 1, 1e-11);
}

TEST(Tolerance, BoundsTheDistanceFromTheConvergedCount) {
  Dice dice(7 + world().size());
  for (int trial = 0; trial < (world().size() == 1 ? 24 : 4); ++trial) {
    Options options;
    options.zones = {dice.between(4, 6), dice.between(5, 8), dice.between(4, 6)};
    options.groups = 1;
    options.legendre = 0;
    options.quadrature = QuadratureChoice{8, 2};
    options.sigt = {dice.real(0.01, 0.2), dice.real(0, 0.01), dice.real(0.01, 0.1)};
    for (int m = 0; m < material_count; ++m)
      options.sigs[m] = options.sigt[m] * dice.one_of<double>({0, 0.5, 0.9, 0.99, 1});
    options.method = trial % 2 == 0 ? ParallelMethod::sweep : ParallelMethod::block_jacobi;
    options.zone_sets = {dice.between(1, 3), dice.between(1, 4), dice.between(1, 3)};
    const auto count_within = [&](double tolerance) {
      options.tolerance = tolerance;
      options.iterations = 5000;
      const Problem problem(options, always_fused(), world());
      const Verdict verdict = solved(plan_tuned(problem, config_for(), {}))->validate();
      EXPECT_TRUE(verdict.passed()) << trial;
      return result_of(verdict, "particle_counts").back();
    };
    const double limit = count_within(1e-6);
    for (const double tolerance : {0.1, 1e-3})
      EXPECT_NEAR(count_within(tolerance) / limit, 1, tolerance) << trial;
  }
}

}  // namespace
}  // namespace quartet::kripke_sweep
