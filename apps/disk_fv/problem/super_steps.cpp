#include "apps/disk_fv/problem/super_steps.hpp"

#include <cmath>

#include "apps/disk_fv/problem/scheme.hpp"

namespace quartet::disk_fv {
namespace {

/// Predicts RKL2's RMS error as a multiple of Euler's. The smoothest mode decays to exp(-decay),
/// and each source of error adds a term to that exponent.
double predicted_error_ratio(const Disk& disk, const Scheme& scheme) {
  const auto euler_steps = static_cast<double>(scheme.euler_steps);
  const auto super_steps = static_cast<double>(scheme.super_steps);
  const auto s = static_cast<double>(scheme.stages);

  // Early on, the layer at the rim is self-similar, and the errors depend on the steps alone. They
  // are those of a coarser grid that the same steps take to this decay.
  constexpr double least_decay = 1.05;
  const double decay = std::max(decay_rate * scheme.t_final, least_decay);
  const double radius_in_cells = first_zero_of_j0 * std::sqrt(euler_c * euler_steps / decay);

  // The staircase acts as a circle 0.35 cells outside the one with the same area. That slows the
  // decay, and widens the mode, which counts as much as half a unit of decay.
  constexpr double staircase_cells = 0.35;
  constexpr double widening = 0.5;
  const double extra_cells = staircase_cells + std::sqrt(static_cast<double>(disk.cells()) / M_PI) -
                             static_cast<double>(disk.nz()) / 2;
  const double in_space = 2 * extra_cells / radius_in_cells * (decay + widening);

  // Euler decays too fast, which cancels some of that. RKL2 decays too slowly, by what its
  // polynomial lacks of the exponential's cubic term.
  const double in_euler = -decay * decay / (2 * euler_steps);
  const double lack = 1. / 6 - (s - 2) * (s + 3) / (9 * (s - 1) * (s + 2));
  const double in_rkl2 = lack * std::pow(decay, 3) / (super_steps * super_steps);

  // Rough modes, which the equation would remove, keep up to 0.65 of their size per super-step.
  constexpr double rough_kept = 0.65;
  const double rough = std::exp(decay + super_steps * std::log(rough_kept)) / 2;

  return std::hypot(std::expm1(in_space + in_rkl2), rough) /
         std::abs(std::expm1(in_space + in_euler));
}

}  // namespace

std::optional<Index> choose_super_steps(const Disk& disk, Index euler_steps) {
  constexpr double aim = 1.09;  // the rest of the 10% is for the model's own error
  std::optional<Index> best;
  Index fewest_sweeps = euler_steps;
  // More stages allow fewer and longer super-steps, which save sweeps and lose accuracy.
  for (Index stages = 3;; stages += 2) {
    const auto super_steps =
        static_cast<Index>(std::ceil(static_cast<double>(euler_steps) / stable_super_step(stages)));
    const Scheme scheme = Scheme::rkl2(disk.nz(), euler_steps, super_steps);
    const bool accurate = predicted_error_ratio(disk, scheme) <= aim;
    if (accurate && scheme.sweeps() < fewest_sweeps) {
      best = super_steps;
      fewest_sweeps = scheme.sweeps();
    }
    if (!accurate || super_steps == 1) return best;
  }
}

}  // namespace quartet::disk_fv
