#pragma once

// Records, read back.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/record.hpp"

namespace quartet::driver {

/// One record, or all the records of one configuration.
struct Run {
  std::string app, variant, space, precision;
  Index simd = 0, threads = 1, ranks = 1;
  Index grow = 0;  ///< 0 without --grow
  std::string grown_from;
  std::string baseline;
  std::string problem;  ///< "name value, ...", in the order of the names
  std::string tuning;
  std::string status;
  std::string reason;
  std::vector<double> samples;
  std::vector<double> medians;  ///< one per record
  double communication = 0;
  double items = 0;
  std::string unit;
  double peak_bytes = 0;
  std::vector<KernelFigures> kernels;
  double kernels_seconds = 0;  ///< of the solve that `kernels` and `communication` come from
  std::optional<Ceilings> ceilings;
  std::vector<std::string> cautions;
  std::map<std::string, std::string> environment;

  bool passed() const { return status == "passed" && !samples.empty(); }
  double seconds() const { return median(samples); }
  double rate() const { return items / seconds(); }
  Index cores() const { return threads * ranks; }
  bool is_oversubscribed() const;
  /// The least time that its kernels could take, over the time of a solve.
  std::optional<double> share_of_ceiling() const;

  /// Equal for runs that solve one problem with the same resources.
  std::string job() const;
  /// Equal for runs of the same configuration.
  std::string configuration() const;
  /// Such as "openmp, 2 threads, 4 ranks".
  std::string resources() const;
};

/// The sound records of JSON Lines. It describes each unsound line in `complaints`, and throws
/// bad_input for a newer format.
std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints);

/// The path itself, or for a folder its results.jsonl.
std::string records_file(const std::string& path);

/// From its records_file. Complaints go to standard error.
std::vector<Run> read_runs(const std::string& path);

/// One run per configuration, in order of appearance, with all its samples. One failure fails it.
std::vector<Run> pooled(const std::vector<Run>& runs);

/// Each run's rate over that of its job's baseline, where both passed.
std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs);

/// A heading, and a row for each run: validation, rate, ratio, share of the ceiling, cautions.
std::vector<std::vector<std::string>> summary_table(const std::vector<Run>& runs);

}  // namespace quartet::driver
