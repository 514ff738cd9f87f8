#include "apps/eemumu/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/base/error.hpp"

namespace quartet::eemumu {
namespace {

double parse_energy(std::string_view text) {
  const double energy = parse_real(text);
  if (energy >= least_energy && energy <= most_energy) return energy;
  throw bad_input(fmt::format("{} is not from {:g} to {:g} GeV", text, least_energy, most_energy));
}

std::vector<double> parse_scan(std::string_view text) {
  if (std::count(text.begin(), text.end(), ':') != 2) {
    throw bad_input(fmt::format("'{}' is not FROM:TO:N, such as 88:94:13", text));
  }
  const std::size_t first = text.find(':');
  const std::size_t last = text.rfind(':');
  const double from = parse_energy(text.substr(0, first));
  const double to = parse_energy(text.substr(first + 1, last - first - 1));
  const Index points = parse_count(text.substr(last + 1), 2, most_scan_points);
  std::vector<double> energies(points, to);
  for (Index i = 0; i + 1 < points; ++i) {
    energies[i] = from + (to - from) * static_cast<double>(i) / static_cast<double>(points - 1);
  }
  return energies;
}

using Given = std::pair<const char*, bool>;

void refuse_with(const Given& option, std::initializer_list<Given> others) {
  for (const auto& [name, given] : others) {
    if (!option.second || !given) continue;
    throw bad_input(fmt::format("{} cannot take effect with {}", name, option.first));
  }
}

}  // namespace

void declare_options(CommandLine& command_line, Options& options) {
  constexpr Index unlimited = std::numeric_limits<Index>::max();
  command_line.start_group("Problem");
  command_line.add_count("--events", "Events, per energy (default 2^26; presets 2^22, 2^26, 2^30)",
                         options.events, 1, unlimited);
  command_line.add("--energy", "GEV", "Centre-of-mass energy (default 1500)",
                   [&](const std::string& text) { options.energy = parse_energy(text); });
  command_line.add("--scan", "FROM:TO:N", "N evenly spaced energies, for the Z line shape",
                   [&](const std::string& text) { options.scan = parse_scan(text); });
  command_line.add_choice<PhaseSpace>("--phase-space", "How events are made (default rambo)",
                                      options.phase_space, phase_space_names);
  command_line.add_count("--seed", "The seed of the random numbers (default 20200805)",
                         options.seed, 0, unlimited);

  command_line.start_group("Files");
  command_line.add_file("--param-card", "SLHA card with 1/alpha, GF, and the Z's mass and width",
                        options.card_path);
  command_line.add_file("--lhe", "Unweight the events into a Les Houches file, .lhe or .lhe.gz",
                        options.lhe_path);
  command_line.add_file("--read",
                        "Evaluate the events of a Les Houches file or pipe, plain or gzip",
                        options.read_path);
  command_line.add_file("--values", "With --read: the values, as CSV", options.values_path);

  command_line.start_group("As in madgraph4gpu");
  command_line.add_positionals(
      "numbers", "[blocks threads] iterations: their product is the events", options.numbers);
  command_line.add_flag("-p,--performance", "Run staged, and print the original's summary",
                        options.performance);
  command_line.add_flag("-v,--verbose", "Print the parameters and every event", options.verbose);
  command_line.add_flag("--common", "The original's portable random numbers instead of Philox",
                        options.common);

  command_line.start_group("Tuning");
  command_line.add_count("--batch", "staged and --common: events per iteration (default 524288)",
                         options.batch, 1, largest_batch);
  command_line.add_count("--page",
                         "staged: events per AOSOA page; 1 is AOS (default: a vector or a warp)",
                         options.tuning.page, 1, largest_batch);
}

void refuse_conflicts(const Options& options) {
  const Given numbers{"[blocks threads] iterations", !options.numbers.empty()};
  const Given events{"--events", options.events.has_value()};
  const Given batch{"--batch", options.batch.has_value()};
  const Given energy{"--energy", options.energy.has_value()};
  const Given scan{"--scan", !options.scan.empty()};
  const Given lhe{"--lhe", !options.lhe_path.empty()};
  const Given performance{"-p", options.performance};
  const Given verbose{"-v", options.verbose};
  const Given read{"--read", !options.read_path.empty()};
  refuse_with(read, {numbers, events, batch, energy, scan, lhe, performance, verbose});
  refuse_with(read, {{"--phase-space", options.phase_space.has_value()},
                     {"--seed", options.seed.has_value()},
                     {"--common", options.common}});
  refuse_with(scan, {energy, lhe, performance, verbose});
  refuse_with(numbers, {events, batch});
  if (!options.values_path.empty() && options.read_path.empty()) {
    throw bad_input("--values cannot take effect without --read");
  }
}

}  // namespace quartet::eemumu
