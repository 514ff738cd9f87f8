#pragma once

// Records, read back.

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/record/record.hpp"
#include "driver/traits.hpp"

namespace quartet::driver {

/// One record, or a pool of those whose configuration, tuning and platform agree.
struct Run {
  std::string app, variant, space, precision;
  Index simd = 0, threads = 1, ranks = 1;
  Index grow = 0;  ///< 0 without --grow
  std::string grown_from;
  std::string baseline;
  std::string problem;  ///< "name value, ...", in the order of the names
  Traits tuning;
  std::string status;
  std::string reason;
  std::vector<double> medians;  ///< one for each process
  double items = 0;
  std::string unit;
  double peak_bytes = 0;
  std::optional<Ceilings> ceilings;
  std::vector<std::string> cautions;
  Traits environment;

  // In a pool, these are of the process with the middle time.
  std::vector<double> samples;
  std::vector<KernelFigures> kernels;
  double kernels_seconds = 0;  ///< of the solve that `kernels` and `communication` come from
  double communication = 0;

  // What tells a pool from others that would look the same. Mostly empty.
  std::string tuning_label;
  std::string platform_label;

  bool ran() const { return !medians.empty(); }
  bool passed() const { return status == "passed" && ran(); }
  bool broke() const { return status == "failed" || status == "error"; }
  double seconds() const { return median(medians); }
  double rate() const { return items / seconds(); }
  Index cores() const { return threads * ranks; }
  bool is_oversubscribed() const;
  /// The least time that its kernels could take, over the time of a solve.
  std::optional<double> share_of_ceiling() const;

  /// Equal for runs that solve one problem with the same resources.
  std::string job() const;
  /// Equal for runs of the same configuration.
  std::string configuration() const;
  /// The CPU, and any GPU.
  std::string hardware() const;
  /// The build and the hardware.
  std::string platform() const;

  /// Such as "openmp, 2 threads, 4 ranks".
  std::string resources() const;
  /// The variant with its label, such as "tuned [depth 4]".
  std::string labelled_variant() const;
  /// The resources with the platform's label.
  std::string labelled_resources() const;
  /// The problem, after the reason if it was skipped or met an error.
  std::string reason_and_problem() const;
};

using Table = std::vector<std::vector<std::string>>;
using Group = std::vector<const Run*>;

Group group_of(const std::vector<Run>& runs);

/// The runs that share each value of `key(run)`, in order of first appearance.
template <class Pointer, class Key>
std::vector<std::vector<Pointer>> grouped(const std::vector<Pointer>& runs, const Key& key) {
  std::vector<std::vector<Pointer>> groups;
  std::unordered_map<std::string, std::size_t> places;
  for (const Pointer run : runs) {
    const auto [place, is_new] = places.try_emplace(key(*run), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(run);
  }
  return groups;
}

/// The names of the tuning values that differ among those of the runs that ran.
Names varying_tuning(const Group& runs);

/// The pools, labelled, in order of appearance. One failure fails its pool.
std::vector<Run> pooled(const std::vector<Run>& records);

/// Each run's rate over that of its job's baseline on the same platform, where both passed.
std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs);

/// A heading, and a row for each run.
Table summary_table(const std::vector<Run>& runs);

/// With every column aligned to the left.
std::string format_text_table(const Table& table);

}  // namespace quartet::driver
