#pragma once

#include <array>
#include <optional>
#include <string>

#include "apps/disk_fv/problem/scheme.hpp"
#include "common/base/command_line.hpp"
#include "common/base/config.hpp"

namespace quartet::disk_fv {

enum class Temporaries { stack, heap };
inline constexpr std::array<std::string_view, 2> temporaries_names{"stack", "heap"};

/// The user's choices of how to solve. What is empty is chosen from the machine.
struct Tuning {
  Index align = 256;
  Index offset = 1280;
  Temporaries temporaries = Temporaries::stack;
  std::optional<Index> depth;
  std::optional<Index> block;
  std::optional<Index> band;
};

struct Options {
  std::optional<Index> nz;
  double t_final = 0.05;
  std::optional<Index> steps;
  Integrator integrator = Integrator::euler;
  std::optional<Index> super_steps;
  std::string output_path;
  Tuning tuning;
};

inline constexpr Index largest_nz = 1'000'000;

void declare_options(CommandLine& command_line, Options& options);

}  // namespace quartet::disk_fv
