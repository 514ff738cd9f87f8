#include "tests/apps/disk_fv/harness.hpp"

#include <fmt/format.h>

#include "common/kokkos_ext/allocations.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::disk_fv {
namespace {

/// `factor` times the five-point Laplacian at unit spacing.
Values laplacian_of(Index nz, const Values& u, double factor) {
  const auto at = [&](Index x, Index y) { return is_inside(nz, x, y) ? u[x + nz * y] : 0; };
  Values result(u.size());
  for (Index y = 0; y < nz; ++y) {
    for (Index x = 0; x < nz; ++x) {
      if (!is_inside(nz, x, y)) continue;
      result[x + nz * y] =
          factor * (-4 * at(x, y) + at(x, y - 1) + at(x + 1, y) + at(x, y + 1) + at(x - 1, y));
    }
  }
  return result;
}

Values super_step(Index nz, const Values& start, double tau, Index stages) {
  const auto b = [](double j) { return j < 2 ? 1. / 3 : (j * j + j - 2) / (2 * j * (j + 1)); };
  const double w = 4 / static_cast<double>(stages * stages + stages - 2);
  const Values first_change = laplacian_of(nz, start, tau);
  Values older = start;
  Values u = start;
  for (std::size_t i = 0; i < u.size(); ++i) u[i] += b(1) * w * first_change[i];
  for (Index stage = 2; stage <= stages; ++stage) {
    const auto j = static_cast<double>(stage);
    const double mu = (2 * j - 1) / j * b(j) / b(j - 1);
    const double nu = -(j - 1) / j * b(j) / b(j - 2);
    const Values change = laplacian_of(nz, u, tau);
    for (std::size_t i = 0; i < u.size(); ++i) {
      older[i] = mu * u[i] + nu * older[i] + (1 - mu - nu) * start[i] +
                 mu * w * (change[i] - (1 - b(j - 1)) * first_change[i]);
    }
    u.swap(older);
  }
  return u;
}

}  // namespace

Case Case::random(testing::Dice& dice, Integrator integrator) {
  Case made(2 + dice.between(0, dice.one_of<Index>({3, 20, 70, 150})));
  const Index steps_in_float = 12 * *made.options.nz * *made.options.nz;
  const Index steps =
      std::min(steps_in_float, dice.between(1, integrator == Integrator::euler ? 40 : 200));
  made.options.t_final = (static_cast<double>(steps) - 0.5) * euler_dt(*made.options.nz);
  made.options.integrator = integrator;
  if (integrator == Integrator::rkl2) made.options.super_steps = dice.between(1, 4);
  made.config.precision = dice.one_of<Precision>({Precision::float64, Precision::float32});
  made.config.space = dice.one_of(built_spaces());
  made.config.threads = made.config.space.is_serial() ? 1 : host_threads();
  made.options.tuning.align = dice.one_of<Index>({64, 256, 8192});
  made.options.tuning.offset = 64 * dice.between(0, 100);
  return made;
}

Case Case::with_variant(const std::string& name) const {
  Case changed = *this;
  changed.config.variant = name;
  return changed;
}

Plan Case::plan(const Problem& solved) const {
  return find_variant(test_variants(), config).plan(solved, config, options.tuning);
}

Problem Case::problem() const {
  Settings settings;
  settings.precision = config.precision;
  return {options, settings, testing::world()};
}

std::string Case::description() const {
  const Tuning& tuning = options.tuning;
  return fmt::format(
      "{} nz {} sweeps {} super-steps {} {} {} simd {} threads {} depth {} block {} band {}",
      config.variant, *options.nz, problem().scheme.sweeps(), options.super_steps.value_or(0),
      name_of(config.precision, precision_names), config.space.name, config.simd_bits,
      config.threads, tuning.depth.value_or(0), tuning.block.value_or(0), tuning.band.value_or(0));
}

Verdict Case::solve() const {
  const Problem solved = problem();
  const Plan plan = this->plan(solved);
  plan.allocate();  // Kokkos allocates scratch of its own for a process's first scan
  allocations::restart_peak();
  const std::unique_ptr<Solver> solver = plan.allocate();
  EXPECT_LE(static_cast<double>(allocations::peak_bytes()), plan.bytes);
  solver->prepare();
  std::atomic<double> progress{0};
  for (int sample = 0; sample < 2; ++sample) {
    solver->reset();
    Meter meter(plan.kernels, progress);
    const Index allocations_before = allocations::count();
    solver->solve(meter);
    // Kokkos enlarges its team scratch at the first launch that needs more.
    EXPECT_TRUE(sample == 0 || options.tuning.temporaries == Temporaries::heap ||
                allocations::count() == allocations_before);
  }
  EXPECT_EQ(progress, 1);
  Verdict verdict = solver->validate();
  solver->write_output();
  return verdict;
}

Values Case::field() const {
  const testing::Scratch folder(&testing::world());
  Case writing = *this;
  writing.options.output_path = folder.path("u.raw");
  for (const Check& check : writing.solve().checks) {
    EXPECT_LE(check.error, check.tolerance) << check.name;
  }
  return with_real(config.precision, [&](auto zero) {
    return testing::from_bytes<decltype(zero)>(folder.read("u.raw"));
  });
}

double result_of(const Verdict& verdict, const std::string& name) {
  const auto named = [&](const auto& property) { return property.first == name; };
  return std::get<double>(
      std::find_if(verdict.result.begin(), verdict.result.end(), named)->second);
}

bool is_inside(Index nz, Index x, Index y) {
  return (2 * x + 1 - nz) * (2 * x + 1 - nz) + (2 * y + 1 - nz) * (2 * y + 1 - nz) <= nz * nz;
}

Values solve_by_hand(const Problem& problem) {
  const Index nz = problem.disk.nz();
  const Scheme& scheme = problem.scheme;
  Values u(nz * nz);
  for (Index i = 0; i < nz * nz; ++i) u[i] = is_inside(nz, i % nz, i / nz) ? 1 : 0;
  if (scheme.is_rkl2()) {
    const double tau =
        scheme.t_final * static_cast<double>(nz * nz) / static_cast<double>(scheme.super_steps);
    for (Index n = 0; n < scheme.super_steps; ++n) u = super_step(nz, u, tau, scheme.stages);
    return u;
  }
  for (Index step = 0; step < scheme.stages; ++step) {
    const Values change = laplacian_of(nz, u, 0.25);
    for (Index i = 0; i < nz * nz; ++i) u[i] += change[i];
  }
  return u;
}

}  // namespace quartet::disk_fv
