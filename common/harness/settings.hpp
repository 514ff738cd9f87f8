#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/command_line.hpp"
#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// The options of every app. An empty optional means that the user left the choice to us.
struct Settings {
  std::optional<std::string> space;
  std::optional<Index> threads;
  std::string variant = "tuned";  ///< or "all"
  Precision precision = Precision::float64;
  std::optional<int> simd_bits;
  bool all_widths = false;  ///< --simd all
  std::optional<Index> repeat;
  std::optional<Index> warmup;
  bool few_samples = false;
  Preset preset = Preset::medium;
  Index grow = 1;
  /// With --grow: the arguments that all points of a weak-scaling study share.
  std::optional<std::string> grown_from;
  std::string json_path;
  std::string csv_path;
  bool gpu_aware_mpi = false;
  bool autotune = false;
  bool roofline = false;
  bool list = false;
  bool help = false;
  bool version = false;
};

void declare_settings(CommandLine& command_line, const std::vector<std::string>& variant_names,
                      Settings& settings);

}  // namespace quartet
