#pragma once

#include <array>
#include <string_view>

namespace quartet::stencil3d {

enum class Equation { heat, wave };
inline constexpr std::array<std::string_view, 2> equation_names{"heat", "wave"};

inline constexpr int max_radius = 4;

/// Central differences in space, with forward Euler (heat) or leapfrog (wave) in time.
struct Scheme {
  Equation equation = Equation::heat;
  int radius = 1;    ///< half the order
  double cfl = 0.9;  ///< the time step over its stability limit

  /// The weight in the second difference of the two cells at this distance.
  double weight(int distance) const;

  /// What multiplies the Laplacian: q for heat, and the largest C^2 for the wave.
  double laplacian_factor() const;

  bool is_wave() const { return equation == Equation::wave; }
  int field_count() const { return is_wave() ? 3 : 2; }
  int flops_per_update() const { return 7 * radius + (is_wave() ? 5 : 1); }
  /// With one sweep per step. On a CPU a store first reads its line, as the wave does anyway.
  int words_per_update(bool on_cpu) const { return is_wave() ? 4 : (on_cpu ? 3 : 2); }
};

}  // namespace quartet::stencil3d
