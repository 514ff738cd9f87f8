#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace quartet {

std::string cpu_name(const std::filesystem::path& root = "/");

struct Caches {
  double level1_bytes = 0;      ///< for data, of one core
  double level2_bytes = 0;      ///< of one core
  double last_level_bytes = 0;  ///< of one instance
  int last_level_cpus = 1;      ///< how many CPUs share an instance

  /// What falls to each of this many threads on the node.
  double last_level_share(int threads_on_node) const;
};

Caches cpu_caches();

/// How many CPUs' worth of time the control group allows; infinite without a quota.
double cpu_quota(const std::filesystem::path& root = "/");

/// The CPUs that the process was given, even if OpenMP has since bound this thread to one of them.
std::vector<int> process_cpus();

/// How many cores those CPUs are on; a core may have several.
int physical_cores();

/// The CPUs that each of this many OpenMP threads may really run on.
std::vector<std::vector<int>> thread_cpus(int threads);

/// One more than the highest CPU number that the two functions above can return.
int cpu_number_limit();

}  // namespace quartet
