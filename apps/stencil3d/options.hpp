#pragma once

#include <array>
#include <optional>
#include <string>

#include "apps/stencil3d/scheme.hpp"
#include "common/base/command_line.hpp"
#include "common/base/config.hpp"
#include "common/grid/decomposition.hpp"
#include "common/kokkos_ext/launch/shape.hpp"

namespace quartet::stencil3d {

/// The most threads in a team, and the fewest teams that must fit on a multiprocessor.
enum class LaunchBounds { none, threads_256, threads_256_teams_8, threads_1024 };
inline constexpr std::array<std::string_view, 4> launch_bounds_names{"none", "256", "256,8",
                                                                     "1024"};

/// The tile of `team`, unless --tile is given. It is also the thread block of `native` on a GPU.
inline constexpr Index3 default_tile{32, 4, 2};

/// The user's choices of how to solve. What is empty is chosen from the machine.
struct Tuning {
  std::optional<Index> depth;
  std::optional<Index> block;
  std::optional<Index> band;
  std::optional<launch::Mapping> mapping;
  std::optional<Index3> tile;
  std::optional<LaunchBounds> launch_bounds;
  bool scratch = false;
};

struct Options {
  Equation equation = Equation::heat;
  int order = 2;
  std::optional<Index3> size;
  Index steps = 32;
  Boundary boundary = Boundary::dirichlet;
  double cfl = 0.9;
  std::optional<Index3> procs;
  std::string initial_path;
  std::string velocity_path;
  std::string output_path;
  Tuning tuning;
};

inline constexpr Index longest_axis = 1'000'000'000;

void declare_options(CommandLine& command_line, Options& options);

}  // namespace quartet::stencil3d
