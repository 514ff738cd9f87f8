#pragma once

#include <array>
#include <string_view>

namespace quartet::stencil3d {

enum class Equation { heat, wave };
inline constexpr std::array<std::string_view, 2> equation_names{"heat", "wave"};

inline constexpr int max_radius = 4;

/// The weights of the second difference for each radius, by distance from the centre.
inline constexpr double second_differences[max_radius][max_radius + 1] = {
    {-2.0, 1.0},
    {-5.0 / 2, 4.0 / 3, -1.0 / 12},
    {-49.0 / 18, 3.0 / 2, -3.0 / 20, 1.0 / 90},
    {-205.0 / 72, 8.0 / 5, -1.0 / 5, 8.0 / 315, -1.0 / 560}};

/// Central differences in space, with forward Euler (heat) or leapfrog (wave) in time.
struct Scheme {
  Equation equation = Equation::heat;
  int radius = 1;    ///< half the order
  double cfl = 0.9;  ///< the time step over its stability limit

  /// The weight in the second difference of the two cells at this distance.
  double weight(int distance) const { return second_differences[radius - 1][distance]; }

  /// What multiplies the Laplacian: q for heat, and the largest C^2 for the wave.
  double laplacian_factor() const {
    double largest_eigenvalue = 0;  // the checkerboard has the largest eigenvalue of -L
    for (int r = 1; r <= radius; r += 2) largest_eigenvalue += 12 * weight(r);
    return (is_wave() ? 4 * cfl * cfl : 2 * cfl) / largest_eigenvalue;
  }

  bool is_wave() const { return equation == Equation::wave; }
  int field_count() const { return is_wave() ? 3 : 2; }
  int flops_per_update() const { return 7 * radius + (is_wave() ? 5 : 1); }
  /// The memory traffic of one sweep per step. A CPU reads a cache line before it stores to it
  /// (write-allocate), which costs heat a third word. The wave reads that line anyway.
  int words_per_update(bool on_cpu) const { return is_wave() ? 4 : (on_cpu ? 3 : 2); }
};

}  // namespace quartet::stencil3d
