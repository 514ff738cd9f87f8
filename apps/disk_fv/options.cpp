#include "apps/disk_fv/options.hpp"

#include <fmt/format.h>

#include "common/base/error.hpp"

namespace quartet::disk_fv {
namespace {

constexpr Index most_super_steps = 1'000'000;
constexpr Index most_depth = 256;
constexpr Index huge_page_bytes = 2 << 20;

double parse_time(const std::string& text) {
  const double time = parse_real(text);
  if (time <= 0) throw bad_input(fmt::format("{} is not positive", text));
  return time;
}

Index parse_alignment(const std::string& text) {
  const Index bytes = parse_count(text, 1, huge_page_bytes);
  if ((bytes & (bytes - 1)) != 0) throw bad_input(fmt::format("{} is not a power of two", text));
  return bytes;
}

}  // namespace

void declare_options(CommandLine& command_line, Options& options) {
  command_line.start_group("Problem");
  command_line.add_count("--nz", "Cells across the disk (default 257; presets 129, 257, 513)",
                         options.nz, 1, largest_nz);
  command_line.add("--t-final", "T", "Time to reach (default 0.05; up to 29, or 3 in float)",
                   [&](const std::string& text) { options.t_final = parse_time(text); });
  command_line.add_count("--steps", "euler: stop early, after at most so many steps", options.steps,
                         1, most_steps);
  command_line.add_choice<Integrator>("--integrator", "In time (default euler; rkl2 needs tuned)",
                                      options.integrator, integrator_names);
  command_line.add_count("--super-steps",
                         "rkl2: how many (default: enough to come within 10% of Euler's error)",
                         options.super_steps, 1, most_super_steps);
  command_line.add_file("--output", "The final field: raw, or legacy VTK if named .vtk",
                        options.output_path);

  command_line.start_group("Tuning");
  Tuning& tuning = options.tuning;
  command_line.add("--align", "BYTES",
                   "The first field starts at an odd multiple of this (default 256)",
                   [&](const std::string& text) { tuning.align = parse_alignment(text); });
  command_line.add(
      "--offset", "BYTES", "The second starts so much further into its page (default 1280)",
      [&](const std::string& text) { tuning.offset = parse_count(text, 0, huge_page_bytes); });
  command_line.add_choice<Temporaries>(
      "--temporaries", "compact: where the gathered neighbours live (default stack)",
      tuning.temporaries, temporaries_names);
  command_line.add_count("--depth", "tuned: most steps per time block", tuning.depth, 1,
                         most_depth);
  command_line.add_count("--block", "tuned on a CPU: rows in a tile", tuning.block, 1, largest_nz);
  command_line.add_count("--band", "tuned on a CPU: columns in a tile", tuning.band, 1, largest_nz);
}

}  // namespace quartet::disk_fv
