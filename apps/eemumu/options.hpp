#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/eemumu/physics/phase_space.hpp"
#include "common/base/command_line.hpp"

namespace quartet::eemumu {

/// Events in a batch are numbered with an int.
inline constexpr Index largest_batch = Index{1} << 30;
inline constexpr Index most_scan_points = 4096;

/// The user's choices of how to solve.
struct Tuning {
  std::optional<Index> page;
};

/// What the user asked for. An empty optional means that the choice is ours.
struct Options {
  std::vector<std::string> numbers;  ///< the original's [blocks threads] iterations
  std::optional<Index> events;
  std::optional<double> energy;
  std::vector<double> scan;  ///< the energies of --scan
  std::optional<PhaseSpace> phase_space;
  std::optional<Index> seed;
  bool common = false;
  bool performance = false;
  bool verbose = false;
  std::string card_path;
  std::string lhe_path;
  std::string read_path;
  std::string values_path;
  std::optional<Index> batch;
  Tuning tuning;
};

void declare_options(CommandLine& command_line, Options& options);

/// Throws bad_input for options that contradict each other, or leave one without effect.
void refuse_conflicts(const Options& options);

}  // namespace quartet::eemumu
