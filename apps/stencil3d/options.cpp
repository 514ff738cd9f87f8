#include "apps/stencil3d/options.hpp"

#include <fmt/format.h>

#include "common/base/error.hpp"

namespace quartet::stencil3d {
namespace {

constexpr Index most_steps = 1'000'000'000;
constexpr Index most_depth = 256;
constexpr Index longest_tile = 1024;

Index3 parse_size(const std::string& text) {
  const std::vector<Index> cells = parse_counts(text, 1, longest_axis);
  if (cells.size() == 1) return {cells[0], cells[0], cells[0]};
  if (cells.size() == 3) return {cells[0], cells[1], cells[2]};
  throw bad_input(fmt::format("'{}' is neither N nor X,Y,Z", text));
}

double parse_cfl(const std::string& text) {
  const double cfl = parse_real(text);
  if (cfl > 1) throw bad_input(fmt::format("{} is over 1, where the scheme is unstable", text));
  if (cfl <= 0) throw bad_input(fmt::format("{} is not positive", text));
  return cfl;
}

}  // namespace

void declare_options(CommandLine& command_line, Options& options) {
  command_line.start_group("Problem");
  command_line.add_choice<Equation>("--equation", "What to solve (default heat)", options.equation,
                                    equation_names);
  command_line.add(
      "--order", "2|4|6|8", "Order of accuracy in space (default 2)", [&](const std::string& text) {
        options.order = 2 + 2 * static_cast<int>(parse_choice(text, {"2", "4", "6", "8"}));
      });
  command_line.add("--size", "N|X,Y,Z",
                   "Cells (default: those of an input file, else 256; presets 128, 256, 512)",
                   [&](const std::string& text) { options.size = parse_size(text); });
  command_line.add_count("--steps", "Time steps (default 32)", options.steps, 1, most_steps);
  command_line.add_choice<Boundary>("--boundary", "On all six faces (default dirichlet)",
                                    options.boundary, boundary_names);
  command_line.add("--cfl", "F", "Time step as a fraction of the stability limit (default 0.9)",
                   [&](const std::string& text) { options.cfl = parse_cfl(text); });

  command_line.start_group(
      "Files (.npy, legacy .vtk, or raw; FILE:ARRAY chooses an array of a VTK file)");
  command_line.add_file("--initial", "The field to start from", options.initial_path);
  command_line.add_file("--velocity", "The wave's speed in each cell", options.velocity_path);
  command_line.add_file("--output", "The final field", options.output_path);

  command_line.start_group("Tuning (default: chosen from the machine)");
  command_line.add("--procs", "X,Y,Z", "Grid of ranks", [&](const std::string& text) {
    options.procs = parse_triple(text, longest_axis);
  });
  Tuning& tuning = options.tuning;
  command_line.add_count("--depth", "tuned: most steps in a time block", tuning.depth, 1,
                         most_depth);
  command_line.add_count("--block",
                         "tuned: rows along y and z in a tile for L2; on a GPU, planes per team",
                         tuning.block, 1, longest_axis);
  command_line.add_count("--band", "tuned: rows along y in a band for the last-level cache",
                         tuning.band, 1, longest_axis);
  command_line.add_choice<launch::Mapping>("--mapping",
                                           "team: how threads cover a tile (default direct)",
                                           tuning.mapping, launch::mapping_names);
  command_line.add(
      "--tile", "X,Y,Z", "team: cells per team (default 32,4,2)",
      [&](const std::string& text) { tuning.tile = parse_triple(text, longest_tile); });
  command_line.add_choice<LaunchBounds>(
      "--launch-bounds", "team on a GPU: most threads, and fewest teams per multiprocessor",
      tuning.launch_bounds, launch_bounds_names);
  command_line.add_flag("--scratch", "team: stage each tile in scratch memory", tuning.scratch);
}

}  // namespace quartet::stencil3d
