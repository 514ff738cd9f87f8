#include "apps/kripke_sweep/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apps/kripke_sweep/materials.hpp"
#include "common/base/error.hpp"

namespace quartet::kripke_sweep {
namespace {

constexpr Index most_items = 1'000'000;  // groups, directions, sets or iterations
constexpr Index most_polar_angles = 4096;
constexpr Index highest_order = 1000;
constexpr double largest_cross_section = 1e30;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

std::array<double, 3> parse_three_reals(const std::string& text) {
  const auto parts = split(text, ',');
  if (parts.size() != 3) throw bad_input(fmt::format("'{}' is not three numbers", text));
  return {parse_real(parts[0]), parse_real(parts[1]), parse_real(parts[2])};
}

PerMaterial parse_cross_sections(const std::string& text) {
  const PerMaterial values = parse_three_reals(text);
  for (const double value : values) {
    if (value >= 0 && value <= largest_cross_section) continue;
    throw bad_input(fmt::format("{} is not from 0 to {}", value, largest_cross_section));
  }
  return values;
}

QuadratureChoice parse_quadrature(const std::string& text) {
  const auto parts = split(text, ':');
  if (parts.size() == 1) {
    const Index directions = parse_count(text, 8, most_items);
    if (directions % 8 == 0) return {directions, 0};
    throw bad_input(fmt::format("{} directions do not fill 8 octants equally", directions));
  }
  if (parts.size() > 2) throw bad_input(fmt::format("'{}' is neither D nor P:A", text));
  const Index polar = parse_count(parts[0], 2, most_polar_angles);
  const Index azimuths = parse_count(parts[1], 4, most_items / polar);
  if (polar % 2 == 0 && azimuths % 4 == 0) return {polar * azimuths, polar};
  throw bad_input(fmt::format(
      "'{}' puts directions between octants; P must be even, and A a multiple of 4", text));
}

std::vector<Point> parse_probes(const std::string& text) {
  std::vector<Point> probes;
  for (const std::string& part : split(text, ';')) {
    const Point& point = probes.emplace_back(parse_three_reals(part));
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(point[axis]) <= half_width[axis]) continue;
      throw bad_input(fmt::format("{} is outside the box, which reaches {} cm from the centre",
                                  part, fmt::join(half_width, ", ")));
    }
  }
  return probes;
}

void declare_problem(CommandLine& line, Options& options) {
  line.start_group("Problem (Kripke's flags)");
  line.add("--zones", "X,Y,Z", "Zones (default 16,16,16; presets 10, 16 and 32 per axis)",
           [&](const std::string& text) { options.zones = parse_triple(text, longest_axis); });
  line.add_count("--groups", "Energy groups (default 32)", options.groups, 1, most_items);
  line.add_count("--legendre", "Order of scattering (default 4)", options.legendre, 0,
                 highest_order);
  line.add("--quad", "D|P:A",
           "D dummy directions, or polar by azimuthal angles (default 96; 8:12 with --probe, "
           "--output or --scattering dense)",
           [&](const std::string& text) { options.quadrature = parse_quadrature(text); });
  line.add("--sigt", "A,B,C", "Total cross sections (default 0.1,0.0001,0.1)",
           [&](const std::string& text) { options.sigt = parse_cross_sections(text); });
  line.add("--sigs", "A,B,C", "Scattering cross sections (default 0.05,0.00005,0.05)",
           [&](const std::string& text) { options.sigs = parse_cross_sections(text); });
  line.add_count("--niter", "Iterations (default 10; with --tolerance, at most 1000)",
                 options.iterations, 1, most_items);
  line.add_choice<ParallelMethod>("--pmethod", "Full sweeps, or block Jacobi (default sweep)",
                                  options.method, method_names);
}

void declare_tuning(CommandLine& line, Options& options) {
  line.start_group("Tuning (Kripke's flags; --arch is another name for --space)");
  line.add("--procs", "X,Y,Z", "Grid of ranks (default: automatic)",
           [&](const std::string& text) { options.procs = parse_triple(text, longest_axis); });
  line.add("--zset", "X,Y,Z", "Blocks per rank",
           [&](const std::string& text) { options.zone_sets = parse_triple(text, longest_axis); });
  line.add_count("--gset", "Group sets (default 2)", options.tuning.group_sets, 1, most_items);
  line.add_count("--dset", "Direction sets (default 8)", options.tuning.direction_sets, 1,
                 most_items);
  line.add_choice<Nesting>("--layout", "Order in memory (default dgz); selects --variant classic",
                           options.tuning.nesting, nesting_names);
  for (const std::string name : {"--name", "--dev_pool_size"}) {
    line.add(name, "TEXT", "Accepted, with no effect",
             [&options, name](const std::string&) { options.inert_flags.push_back(name); });
  }
}

}  // namespace

std::vector<std::string> translate_arguments(const std::vector<std::string>& arguments) {
  std::vector<std::string> translated;
  std::vector<std::string> probes;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::size_t equals = arguments[i].find('=');
    const std::string name = arguments[i].substr(0, equals);
    if (arguments[i] == "--name" && i + 1 < arguments.size()) {  // its value may be any text
      translated.push_back("--name=" + arguments[++i] + " ");
      continue;
    }
    // An earlier --variant gives way to the user's own.
    if (name == "--layout") translated.insert(translated.begin(), "--variant=classic");
    const bool has_value = equals != std::string::npos || i + 1 < arguments.size();
    if (!has_value || (name != "--arch" && name != "--space" && name != "--probe")) {
      translated.push_back(name == "--arch" ? "--space" : arguments[i]);
      continue;
    }
    const std::string value =
        equals == std::string::npos ? arguments[++i] : arguments[i].substr(equals + 1);
    if (name == "--probe") {
      probes.push_back(value);
    } else if (lower_case(value) == "hip") {
      throw machine_limit("the HIP space is not in this build; --list shows those that are");
    } else {
      translated.insert(translated.end(),
                        {"--space", lower_case(value) == "sequential" ? "serial" : value});
    }
  }
  if (!probes.empty())
    translated.insert(translated.begin(), fmt::format("--probe={}", fmt::join(probes, ";")));
  return translated;
}

void declare_options(CommandLine& command_line, Options& options) {
  declare_problem(command_line, options);
  declare_tuning(command_line, options);
  command_line.start_group("Beyond Kripke");
  command_line.add_choice<Scattering>("--scattering",
                                      "The table of group transfers (default diagonal)",
                                      options.scattering, scattering_names);
  command_line.add("--tolerance", "F", "Stop when the count is within F of its limit, relatively",
                   [&](const std::string& text) {
                     options.tolerance = parse_real(text);
                     if (options.tolerance <= 0) throw bad_input(text + " is not positive");
                   });
  command_line.add_file("--output", "The scalar flux, as VTK if named .vtk, else raw",
                        options.output_path);
  command_line.add("--probe", "X,Y,Z",
                   "Print the scalar flux at this point, in cm; may be repeated",
                   [&](const std::string& text) { options.probes = parse_probes(text); });
}

}  // namespace quartet::kripke_sweep
