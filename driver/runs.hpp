#pragma once

// Pools the records of repeated processes into runs, which are the rows of the driver's tables.

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "common/record/report.hpp"
#include "driver/property_text.hpp"

namespace quartet::driver {

/// One record, or a pool of records whose configuration, tuning and platform agree. A pool is the
/// record of its middle process, with the times and the cautions of all its processes.
struct Run : Record {
  /// To save memory, it lets go of the record's result and checks, which no table shows.
  explicit Run(Record record);

  std::vector<double> medians;  ///< the median seconds of each process
  std::string problem_text;
  /// These two tell a pool from others that would look the same. Mostly they are empty.
  std::string tuning_label, platform_label;

  /// These go by all the processes, whereas seconds() and rate() go by the middle one.
  double pooled_seconds() const { return median(medians); }
  double pooled_rate() const { return items / pooled_seconds(); }

  Index cores() const { return Index{config.threads} * ranks; }
  bool is_oversubscribed() const;

  /// A key that is equal for runs that solve one problem with the same resources.
  std::string job() const;
  /// A key that is equal if the job, the variant and the SIMD width are.
  std::string configuration() const;
  /// Names the CPU, and any GPU.
  std::string hardware() const;
  /// Names the build and the hardware.
  std::string platform() const;

  /// Returns a text such as "serial, float, 4 ranks".
  std::string resources() const;
  /// Returns the variant with its label, such as "tuned [depth 4]".
  std::string labelled_variant() const { return with_label(config.variant, tuning_label); }
  std::string labelled_resources() const { return with_label(resources(), platform_label); }
  /// Returns the problem, after the reason if the run was skipped or met an error.
  std::string reason_and_problem() const;
};

using Group = std::vector<const Run*>;

template <class Runs>
auto pointers_to(Runs& runs) {
  std::vector<decltype(runs.data())> pointers(runs.size());
  std::iota(pointers.begin(), pointers.end(), runs.data());
  return pointers;
}

/// Joins the parts into one text, by which runs can be grouped.
template <class... Parts>
std::string key_of(const Parts&... parts) {
  return fmt::format("{}", fmt::join(std::tie(parts...), "\n"));
}

/// Whether `value(run)` differs among the runs.
template <class Pointer, class Value>
bool varies(const std::vector<Pointer>& runs, const Value& value) {
  return std::any_of(runs.begin(), runs.end(),
                     [&](const Run* run) { return value(*run) != value(*runs[0]); });
}

/// Keeps the runs for which `test(run)` holds.
template <class Pointer, class Test>
std::vector<Pointer> those(std::vector<Pointer> runs, const Test& test) {
  const auto fails = [&](const Run* run) { return !test(*run); };
  runs.erase(std::remove_if(runs.begin(), runs.end(), fails), runs.end());
  return runs;
}

/// Groups the runs by `key(run)`. The groups are in the order of their first runs.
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

/// Finds the tuning values that differ among the runs. It ignores runs that did not run.
Names varying_tuning(const Group& runs);

/// Pools and labels the records, keeping their order. One record that failed fails its whole pool.
std::vector<Run> pooled(std::vector<Run> records);

/// Divides each run's rate by that of its job's baseline on the same platform, if both passed.
std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs);

/// Makes a heading, and a row for each run.
Table summary_table(const std::vector<Run>& runs);

/// Aligns every column to the left.
std::string format_text_table(const Table& table);

}  // namespace quartet::driver
