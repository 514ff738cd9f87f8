#pragma once

#include <array>
#include <string_view>

#include "common/base/index.hpp"

namespace quartet::disk_fv {

enum class Integrator { euler, rkl2 };
inline constexpr std::array<std::string_view, 2> integrator_names{"euler", "rkl2"};

inline constexpr Index most_steps = 1'000'000'000'000;

/// Forward Euler's dt / dx^2, which is its stability limit.
inline constexpr double euler_c = 0.25;

inline constexpr int euler_flops = 7;
inline constexpr int rkl2_flops = 10;

double euler_dt(Index nz);

/// The steps that reach a time, rounded as the original rounds them. The count is a double, because
/// bad input could overflow an integer.
double euler_steps_to(double time, Index nz);

/// The longest stable RKL2 super-step of so many stages, in Euler steps.
double stable_super_step(Index stages);

/// How time advances. With X a forward Euler step of size `c`, Euler applies X `stages` times.
/// The operator is linear, so an RKL2 super-step is exactly (1 - b) + b P(X), with P the Legendre
/// polynomial of degree `stages`.
struct Scheme {
  static Scheme euler(Index nz, Index steps);
  /// Reaches the same time as so many Euler steps.
  static Scheme rkl2(Index nz, Index euler_steps, Index super_steps);
  /// Each super-step has one stage, and so is an Euler step.
  static Scheme rkl2_of_one_stage(Index nz, Index euler_steps);

  Integrator integrator = Integrator::euler;
  Index euler_steps = 0;
  double t_final = 0;
  double c = euler_c;
  Index super_steps = 1;
  Index stages = 0;  ///< sweeps in a super-step
  double b = 1;

  bool is_rkl2() const { return integrator == Integrator::rkl2; }
  bool takes_euler_steps() const { return !is_rkl2() || stages == 1; }
  Index sweeps() const { return super_steps * stages; }
  int flops_per_update() const { return is_rkl2() ? rkl2_flops : euler_flops; }
};

/// The sweeps that a rank takes between two exchanges of ghosts.
struct TimeBlock {
  Index done = 0;  ///< the sweeps before it, in this super-step
  Index depth = 1;
};

}  // namespace quartet::disk_fv
