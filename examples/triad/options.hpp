#pragma once

#include <optional>

#include "common/base/command_line.hpp"

namespace quartet::triad {

/// The user's choices of how to solve. This app has none.
struct Tuning {};

struct Options {
  std::optional<Index> length;
  Tuning tuning;
};

inline void declare_options(CommandLine& command_line, Options& options) {
  command_line.start_group("Problem");
  command_line.add_count("--length", "Values per array (presets 2^20, 2^24, 2^28)", options.length,
                         1, 100'000'000'000);
}

}  // namespace quartet::triad
