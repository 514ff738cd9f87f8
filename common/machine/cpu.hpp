#pragma once

// A *CPU* here is what Linux schedules a thread on. With SMT, one *core* has several.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct hwloc_topology;

namespace quartet {

/// CPUs by Linux's numbers, in increasing order.
using Cpus = std::vector<int>;

/// The default sizes stand in where the system reports none, as in some virtual machines.
struct Caches {
  double level1_bytes = 32 << 10;     ///< one CPU's share of its core's data cache
  double level2_bytes = 512 << 10;    ///< one CPU's share of its L2
  double last_level_bytes = 8 << 20;  ///< one whole last-level cache, of which a node may have many
  int last_level_cpus = 4;            ///< how many CPUs share that cache

  /// The least that a thread gets of the last level, wherever the node's threads are placed.
  double last_level_share(int threads_on_node) const;
};

/// A node's cores and caches, and where threads may run on them, as hwloc reports it.
class Topology {
 public:
  /// Reads this node, or the one that HWLOC_SYNTHETIC or HWLOC_XMLFILE describes.
  Topology();

  /// Whether it is only a description. Every thread then seems free to use every CPU.
  bool is_simulated() const;
  /// One more than the highest number of a CPU.
  int cpu_number_limit() const;
  /// The number of cores that these CPUs belong to.
  int count_cores(const Cpus& cpus) const;

  /// The caches of the first CPU.
  Caches caches() const;
  /// The size of the L2 and later caches that threads can fill, given the number of threads on each
  /// CPU. A thread that may run on n CPUs counts 1/n on each of them.
  double cache_bytes_in_use(const std::vector<double>& threads_per_cpu) const;

  /// The CPUs that the process was given, even if OpenMP has since bound this thread to a few.
  Cpus process_cpus() const;
  /// The CPUs that the calling thread may run on.
  Cpus thread_cpus() const;
  /// Confines the calling thread to these CPUs, if the system allows it.
  void bind_thread(const Cpus& cpus) const;

 private:
  std::shared_ptr<hwloc_topology> tree_;
};

/// The topology of this node, which is read once.
const Topology& topology();

inline Caches cpu_caches() { return topology().caches(); }

/// The number of cores that the process may use.
inline int physical_cores() { return topology().count_cores(topology().process_cpus()); }

/// `root` is "/" outside tests.
std::string cpu_name(const std::filesystem::path& root = "/");

/// How many CPUs' worth of time the control group allows. It is infinite without a quota.
double cpu_quota(const std::filesystem::path& root = "/");

}  // namespace quartet
