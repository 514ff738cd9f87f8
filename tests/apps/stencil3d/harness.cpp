#include "tests/apps/stencil3d/harness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/kokkos_ext/allocations.hpp"
#include "common/simd/widths.hpp"

namespace quartet::stencil3d {
namespace {

Values random_values(const Case& given, testing::Dice& dice, double least, double most) {
  Values values(static_cast<std::size_t>(volume(*given.options.size)));
  for (double& value : values) value = static_cast<float>(dice.real(least, most));
  return values;
}

const std::vector<Values> weights_by_radius{{},
                                            {-2, 1},
                                            {-5. / 2, 4. / 3, -1. / 12},
                                            {-49. / 18, 3. / 2, -3. / 20, 1. / 90},
                                            {-205. / 72, 8. / 5, -1. / 5, 8. / 315, -1. / 560}};
const Values largest_symbol_by_radius{0, 4, 16. / 3, 272. / 45, 2048. / 315};

double value_at(const Options& options, const Values& u, Index3 cell) {
  const Index3& size = *options.size;
  const bool periodic = options.boundary == Boundary::periodic;
  double sign = 1;
  for (int axis = 0; axis < 3; ++axis) {
    for (Index& i = cell[axis]; i < 0 || i >= size[axis]; sign *= periodic ? 1 : -1) {
      const Index wrapped = i + (i < 0 ? size[axis] : -size[axis]);
      i = periodic ? wrapped : size[axis] - 1 - wrapped;
    }
  }
  return sign * u[cell[0] + size[0] * (cell[1] + size[1] * cell[2])];
}

Values laplacian_of(const Options& options, const Values& u) {
  const Index3& size = *options.size;
  const int radius = options.order / 2;
  Values result(u.size());
  for (Index i = 0; i < static_cast<Index>(u.size()); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int r = -radius; r <= radius; ++r) {
        Index3 cell{i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
        cell[axis] += r;
        result[i] += weights_by_radius[radius][std::abs(r)] * value_at(options, u, cell);
      }
    }
  }
  return result;
}

}  // namespace

Case Case::random(testing::Dice& dice) {
  Case made;
  Options& options = made.options;
  options.equation = dice.one_of<Equation>({Equation::heat, Equation::wave});
  options.order = dice.one_of<int>({2, 4, 6, 8});
  options.boundary = dice.one_of<Boundary>({Boundary::dirichlet, Boundary::periodic});
  options.cfl = dice.one_of<double>({0.9, 1, 0.5, dice.real(0.05, 1)});
  options.steps = dice.between(1, 9);
  Index3& size = options.size.emplace(options.procs.emplace(dice.procs(testing::world().size())));
  for (Index& cells : size) cells += dice.between(0, dice.one_of<Index>({0, 4, 20, 45}));
  made.precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
  return made;
}

void Case::randomise_initial(testing::Dice& dice) { initial = random_values(*this, dice, -1, 1); }

void Case::randomise_velocity(testing::Dice& dice) {
  velocity = random_values(*this, dice, 300, 3000);
}

Problem Case::problem(const testing::Scratch& folder) const {
  const auto write = [&](const char* name, const Values& values) {
    return folder.write(name, with_real(precision, [&](auto zero) {
                          return testing::as_bytes<decltype(zero)>(values);
                        }));
  };
  Options with_files = options;
  if (!initial.empty()) with_files.initial_path = write("initial", initial);
  if (!velocity.empty()) with_files.velocity_path = write("velocity", velocity);
  Settings settings;
  settings.precision = precision;
  return {with_files, settings, testing::world()};
}

std::string Case::description() const {
  return fmt::format("{} order {} {} {} size {} procs {} steps {} cfl {}{}{}",
                     name_of(options.equation, equation_names), options.order,
                     name_of(options.boundary, boundary_names), name_of(precision, precision_names),
                     fmt::join(*options.size, "x"),
                     fmt::join(options.procs.value_or(Index3{}), "x"), options.steps, options.cfl,
                     initial.empty() ? "" : " initial", velocity.empty() ? "" : " velocity");
}

Plan plan_of(const Problem& problem, const Config& config, const Tuning& tuning) {
  return find_variant(variants(), config).plan(problem, config, tuning);
}

Plan serial_plan(const std::string& variant, const Problem& problem, const Tuning& tuning) {
  return plan_of(problem, {variant, testing::serial_space(), problem.precision, simd::widest_bits},
                 tuning);
}

Verdict solve(const Plan& plan, bool write_output) {
  allocations::restart_peak();
  const std::unique_ptr<Solver> solver = plan.allocate();
  constexpr double stagger_bytes = 8192;
  EXPECT_LE(static_cast<double>(allocations::peak_bytes()), plan.bytes + stagger_bytes);
  solver->prepare();
  std::atomic<double> progress{0};
  for (int sample = 0; sample < 2; ++sample) {
    solver->reset();
    Meter meter(plan.kernels, progress);
    const Index allocations_before = allocations::count();
    solver->solve(meter);
    // Kokkos enlarges its team scratch at the first launch that needs more.
    EXPECT_TRUE(sample == 0 || allocations::count() == allocations_before);
  }
  EXPECT_EQ(progress, 1);
  Verdict verdict = solver->validate();
  if (write_output) solver->write_output();
  return verdict;
}

Values solve_by_hand(const Case& given) {
  const Options& options = given.options;
  const double limit = 3 * largest_symbol_by_radius[options.order / 2];
  const Values speeds = given.velocity.empty() ? Values(given.initial.size(), 1) : given.velocity;
  const double fastest = *std::max_element(speeds.begin(), speeds.end());
  Values u = given.initial;
  Values old(u.size());
  for (Index step = 0; step < options.steps; ++step) {
    const Values laplacian = laplacian_of(options, u);
    for (std::size_t i = 0; i < u.size(); ++i) {
      const double c = options.cfl * 2 / std::sqrt(limit) * speeds[i] / fastest;
      if (step == 0) old[i] = u[i] + c * c * laplacian[i] / 2;
      old[i] = options.equation == Equation::heat ? u[i] + options.cfl * 2 / limit * laplacian[i]
                                                  : 2 * u[i] - old[i] + c * c * laplacian[i];
    }
    std::swap(u, old);
  }
  return u;
}

}  // namespace quartet::stencil3d
