#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/config.hpp"
#include "common/base/statistics.hpp"
#include "common/record/properties.hpp"

namespace quartet {

/// The version of the JSON keys. Raise it when a key changes its meaning or goes; adding a key
/// needs no change.
inline constexpr int record_format = 1;

enum class Status { passed, failed, skipped, error };
inline constexpr std::array<std::string_view, 4> status_names{"passed", "failed", "skipped",
                                                              "error"};

/// What one kernel did in one solve. Flops and bytes are summed over the ranks.
struct KernelFigures {
  std::string name;
  Index calls = 0;
  double seconds = 0;       ///< on the slowest rank
  double mean_seconds = 0;  ///< averaged over the ranks
  double flops = 0;
  double bytes = 0;
};

struct Timing {
  std::vector<double> samples;  ///< seconds per solve, in the order taken
  double communication = 0;     ///< the seconds of one solve that went on messages
  std::vector<KernelFigures> kernels;
  Index allocations = 0;  ///< in one solve, over all ranks
};

/// The machine's measured limits, as the roofline model uses them.
struct Ceilings {
  double flops_per_second = 0;
  double bytes_per_second = 0;
  double cache_bytes = 0;  ///< the cache that one rank can use

  /// The least time that the kernel could take. The part of a rank's working set that the caches
  /// can hold need not come from memory.
  double least_seconds(const KernelFigures& kernel, double working_set_bytes) const;
};

/// One candidate of --autotune.
struct Trial {
  std::string flags;
  double seconds = 0;
  Status status = Status::passed;
};

/// Everything known about one run. The printed report, JSON and CSV are made from it, and the
/// driver reads JSON back into it.
struct Record {
  std::string app;
  Config config;
  int ranks = 1;
  std::string baseline;  ///< the first variant that the space supports
  Index grow = 1;
  std::optional<std::string> grown_from;  ///< with --grow, the other arguments
  Properties problem;
  Properties tuning;
  Status status = Status::error;
  std::string reason;  ///< why it was skipped, or its error
  std::vector<Check> checks;
  Timing timing;
  double items = 0;  ///< the work of one solve, in what `rate_unit` counts
  std::string rate_unit;
  Properties result;
  Index peak_bytes = 0;
  std::optional<Ceilings> ceilings;
  std::vector<Trial> autotune;  ///< the quickest first
  std::vector<std::string> cautions;
  Properties environment;

  bool ran() const { return !timing.samples.empty(); }
  bool passed() const { return status == Status::passed && ran(); }
  bool broke() const { return status == Status::failed || status == Status::error; }
  double seconds() const { return median(timing.samples); }
  double rate() const { return items / seconds(); }
  /// The least time that the kernel could take, divided by the time it took. It needs `ceilings`.
  double share_of_ceiling(const KernelFigures& kernel) const {
    return ceilings->least_seconds(kernel, static_cast<double>(peak_bytes)) / kernel.seconds;
  }
};

}  // namespace quartet
