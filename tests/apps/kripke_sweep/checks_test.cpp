#include <fmt/format.h>

#include "apps/kripke_sweep/validation/condensation.hpp"
#include "tests/apps/kripke_sweep/solves.hpp"
#include "tests/support/broken_kernel.hpp"

namespace quartet::kripke_sweep {
namespace {

using ::testing::ElementsAre;
using testing::Fault;
using ::testing::IsEmpty;
using testing::solve_with_fault;
using testing::world;

Options small_problem(Scattering scattering, Index iterations,
                      ParallelMethod method = ParallelMethod::sweep) {
  Options options;
  options.zones = {5, 6, 4};
  options.groups = 5;
  options.legendre = 2;
  options.quadrature = QuadratureChoice{8, 2};
  options.scattering = scattering;
  options.iterations = iterations;
  options.method = method;
  if (method == ParallelMethod::block_jacobi) options.zone_sets = {2, 2, 1};
  return options;
}

struct Implementation {
  const char* name;
  Planner plan;
  std::vector<std::string> kernels;
};

std::vector<Implementation> implementations() {
  const std::vector<std::string> separate{scattering_kernel,    source_kernel,
                                          to_directions_kernel, sweep_kernel,
                                          to_moments_kernel,    population_kernel};
  std::vector<Implementation> all{
      {"classic", plan_classic, separate},
      {"blas", plan_blas, separate},
      {"fused", plan_tuned, {scattering_kernel, fused_kernel, population_kernel}}};
  if (!testing::has_device()) {  // a fault reaches only the host's memory
    all.push_back({"planes",
                   plan_planes,
                   {scattering_kernel, source_kernel, fused_kernel, population_kernel}});
  }
  return all;
}

void expect_caught(const Plan& plan, const Fault& fault) {
  SCOPED_TRACE(fmt::format("{} does {} of its work, from call {}", fault.kernel, fault.share_done,
                           fault.first_call));
  const testing::BrokenSolve outcome = solve_with_fault(plan, fault, world());
  EXPECT_GT(outcome.damaged_calls, 0);
  EXPECT_FALSE(outcome.failed_checks.empty());
}

void break_each_kernel(const Options& options, Index first_call, Index calls) {
  const Problem problem(options, always_fused(), world());
  for (const auto& [name, make_plan, kernels] : implementations()) {
    SCOPED_TRACE(name);
    const Plan plan = make_plan(problem, config_for(), {});
    EXPECT_THAT(solve_with_fault(plan, {"none"}, world()).failed_checks, IsEmpty());
    for (const std::string& kernel : kernels) {
      expect_caught(plan, {kernel, 0, first_call, calls});
      // The population is a reduction, with no stores to lose.
      if (kernel != population_kernel) expect_caught(plan, {kernel, 0.5, first_call, calls});
    }
  }
}

constexpr Index always = std::numeric_limits<Index>::max();

TEST(BrokenKernels, FailOnAShortRun) {
  break_each_kernel(small_problem(Scattering::diagonal, 2), 0, always);
  break_each_kernel(small_problem(Scattering::dense, 2, ParallelMethod::block_jacobi), 0, always);
}

TEST(BrokenKernels, FailOnAConvergedRun) {
  Options options = small_problem(Scattering::dense, 24);
  for (double& scattering : options.sigs) scattering /= 4;
  break_each_kernel(options, 0, always);
}

// The iteration forgets such a fault, but the counts that it printed on the way are wrong.
TEST(BrokenKernels, FailForOneEarlyCall) {
  Options options = small_problem(Scattering::diagonal, 24);
  for (double& scattering : options.sigs) scattering /= 4;
  const Problem problem(options, always_fused(), world());
  for (const auto& [name, make_plan, kernels] : implementations()) {
    SCOPED_TRACE(name);
    for (const std::string& kernel : kernels)
      expect_caught(make_plan(problem, config_for(), {}), {kernel, 0, 1, 1});
  }
}

TEST(BrokenKernels, FailInTheLastIterationAlone) {
  break_each_kernel(small_problem(Scattering::dense, 3), 2, always);
}

// Skipping the exchange would leave the units waiting, so it runs, and loses what it brought.
TEST(BrokenKernels, FailWithStaleFaces) {
  constexpr double next_to_nothing = 1e-9;
  for (const ParallelMethod method : {ParallelMethod::sweep, ParallelMethod::block_jacobi}) {
    if (method == ParallelMethod::sweep && world().size() == 1) continue;  // there is no exchange
    for (const Index iterations : {2, 30}) {
      const Problem problem(small_problem(Scattering::diagonal, iterations, method), always_fused(),
                            world());
      for (const Implementation& implementation : implementations()) {
        SCOPED_TRACE(implementation.name);
        for (const double share : {next_to_nothing, 0.5})
          expect_caught(implementation.plan(problem, config_for(), {}), {exchange_kernel, share});
      }
    }
  }
}

/// Spoils the flux that a kernel has stored, within a solve of `classic`.
class Spoiler : public KernelHook {
 public:
  using Spoil = std::function<void(const HostMoments& flux, Index zone)>;

  static std::vector<std::string> failures(const Options& options, const Spoil& spoil) {
    const Problem problem(options, {}, world());
    const Plan plan = plan_classic(problem, config_for(), {});
    const std::unique_ptr<Solver> solver = plan.allocate();
    Spoiler spoiler(static_cast<SourceIteration&>(*solver).download(), problem.local_zones(),
                    spoil);
    solver->reset();
    std::atomic<double> progress{0};
    Meter meter(plan.kernels, progress, &spoiler);
    solver->solve(meter);
    std::vector<std::string> names;
    for (const Check& check : solver->validate().checks) {
      if (!check.passed()) names.push_back(check.name);
    }
    return names;
  }

  bool before(std::string_view kernel) override {
    is_due_ = kernel == to_moments_kernel;
    return true;
  }
  void after() override {
    for (Index zone = 0; is_due_ && zone < zones_; ++zone) spoil_(flux_, zone);
  }

 private:
  Spoiler(HostMoments flux, Index zones, Spoil spoil)
      : flux_(std::move(flux)), zones_(zones), spoil_(std::move(spoil)) {}

  HostMoments flux_;
  Index zones_;
  Spoil spoil_;
  bool is_due_ = false;
};

double& at(const HostMoments& flux, Index a, Index g, Index zone) {
  return const_cast<double&>(
      flux.data[a * flux.moment_stride + flux.group_offsets[g] + zone * flux.zone_stride]);
}

// With Kripke's table no count depends on the higher moments.
TEST(Checks, SeeAnLThatLeavesOutAnyMoment) {
  Options options = small_problem(Scattering::diagonal, 3);
  options.quadrature = QuadratureChoice{32, 4};
  const auto without = [&](Index first, Index end) {
    return Spoiler::failures(options, [=](const HostMoments& flux, Index zone) {
      for (Index a = first; a < end; ++a) {
        for (Index g = 0; g < options.groups; ++g) at(flux, a, g, zone) = 0;
      }
    });
  };
  EXPECT_THAT(without(0, 0), IsEmpty());
  EXPECT_THAT(without(1, 9), ElementsAre("flux moments"));
  for (Index a = 1; a < 9; ++a) EXPECT_THAT(without(a, a + 1), ElementsAre("flux moments")) << a;
}

TEST(Checks, SeeOneWrongValue) {
  for (const Scattering scattering : {Scattering::diagonal, Scattering::dense}) {
    for (const double error : {1e-8, std::nan("")}) {
      const auto spoil = [=](const HostMoments& flux, Index zone) {
        if (zone == 7 && world().rank() == world().size() - 1) at(flux, 5, 3, zone) += error;
      };
      EXPECT_THAT(Spoiler::failures(small_problem(scattering, 1), spoil),
                  ElementsAre("flux moments"));
    }
  }
}

// Scattering reads the flux, so a flux that is spoilt in all but the last iteration stands for a
// wrong table, in the moments from `first` on.
std::vector<std::string> failures_of_wrong_table(
    Index first, const std::function<void(double& first_group, double& last_group)>& change) {
  const Options options = small_problem(Scattering::dense, 3);
  Index iteration = 0;
  return Spoiler::failures(options, [&](const HostMoments& flux, Index zone) {
    if (zone == 0) ++iteration;
    for (Index a = first; a < 9 && iteration < *options.iterations; ++a)
      change(at(flux, a, 0, zone), at(flux, a, options.groups - 1, zone));
  });
}

TEST(Checks, SeeScatteringThatMishandlesHigherMoments) {
  for (const Index first : {1, 4}) {
    EXPECT_THAT(failures_of_wrong_table(first, [](double& a, double& b) { a = b = 0; }),
                ::testing::Contains("flux moments"));
  }
}

TEST(Checks, SeeGroupTransferThatIsWrongButConservesParticles) {
  for (const Index first : {0, 1, 4}) {
    EXPECT_THAT(failures_of_wrong_table(first, [](double& a, double& b) { std::swap(a, b); }),
                ElementsAre("flux moments"));
  }
}

TEST(Condensation, ScattersOnlyIntoItself) {
  Options options;
  options.scattering = Scattering::dense;
  for (const Index groups : {1, 2, 3, 4, 5, 6, 7, 32, 200}) {
    options.groups = groups;
    const CrossSections table(options);
    const Condensation condensed = condense(options, table);
    for (Index from = 0; from < groups; ++from) {
      for (Index k = 0; k < condensed.groups(); ++k) {
        double difference = 0;
        for (Index to = 0; to < groups; ++to)
          difference += table.transfer_share(from, to) * condensed.weights[k][to];
        for (Index j = 0; j < condensed.groups(); ++j)
          difference -=
              condensed.weights[j][from] * condensed.transfers[j * condensed.groups() + k];
        EXPECT_NEAR(difference, 0, 1e-13) << groups;
      }
    }
  }
}

}  // namespace
}  // namespace quartet::kripke_sweep
