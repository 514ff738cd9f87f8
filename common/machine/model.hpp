#pragma once

#include "common/base/index.hpp"
#include "common/machine/cpu.hpp"

namespace quartet {

/// What the cost models of the tuned variants assume about the machine. The cache sizes are read
/// from the system. The other figures are rough, because they only have to rank the ways of doing
/// one job, and --autotune measures in their place. Those called "fitted" come from timings on the
/// machine of docs/performance.md. A count that belongs to one algorithm, such as its cycles per
/// zone, has its name beside that algorithm.
struct MachineModel {
  // ---- Caches ----

  /// The sizes of L1, L2 and the last level. Nodes may differ, so a choice that all ranks must
  /// share has to be reduced over the ranks.
  Caches caches = cpu_caches();

  /// The share of L1 that the rows in use may fill, which leaves room for those being fetched.
  /// Fitted.
  static constexpr double level1_fill = 0.85;
  /// The share of L2 that a tile may fill before its lines start to evict each other. Fitted; the
  /// rate is flat around it.
  static constexpr double level2_fill = 0.6;
  /// The same share for rows that are read in order, which spread evenly over the sets. Fitted.
  static constexpr double level2_fill_in_order = 0.7;
  /// The share of its part of the last-level cache that a thread may plan to fill. Fitted.
  static constexpr double last_level_fill = 0.7;

  /// The part of the last-level cache that one thread can count on. Even a job of one thread gets
  /// only half, since other programs or virtual machines use that cache too.
  double last_level_bytes_per_thread(int threads_on_node) const {
    return caches.last_level_share(threads_on_node > 1 ? threads_on_node : 2);
  }

  /// The smallest L1 data cache of current x86 and Arm servers. It sizes arrays on the stack, whose
  /// length must be known to the compiler.
  static constexpr int smallest_level1_bytes = 32 << 10;
  /// A cache moves this many bytes at a time, on x86 and on most Arm cores.
  static constexpr int cache_line_bytes = 64;
  /// Addresses that are a multiple of this apart fall in the same set of L1, which holds only 8 to
  /// 12 lines. It is L1's size over its number of ways, on all x86 cores.
  static constexpr int cache_set_period_bytes = 4 << 10;
  /// A software prefetch must run this far ahead of a stream to hide the latency of memory. Fitted.
  static constexpr int prefetch_distance_bytes = 8 << 10;

  // ---- Costs on one CPU core, all fitted ----

  /// The flops that each lane of a vector completes per cycle in a real kernel. The peak is 4.
  static constexpr double flops_per_lane_cycle = 2;
  /// The bytes per cycle that one core gets from main memory.
  static constexpr double memory_bytes_per_cycle = 12;
  /// The bytes per cycle that one core gets from the last-level cache.
  static constexpr double last_level_bytes_per_cycle = 32;
  /// How many times longer a stencil takes once the rows that it reuses no longer fit in L2.
  static constexpr double level2_miss_slowdown = 2;
  /// The cycles that it takes to start a parallel loop and to wait for all its threads.
  static constexpr double barrier_cycles = 4000;
  /// The cycles that one exchange of halos between ranks takes, however little it carries.
  static constexpr double message_cycles = 6000;
  /// The most time steps that temporal blocking takes per trip through memory, unless the user asks
  /// for more. At this depth the memory traffic no longer shows in the time.
  static constexpr Index deepest_time_block = 32;

  // ---- A large GPU. These come from the data sheets of the A100 and H100, not from timings. ----

  /// A warp's loads are quickest when they start at a multiple of this many bytes.
  static constexpr int gpu_line_bytes = 128;
  /// About this many large teams run at once: two on each of 108 to 132 multiprocessors.
  static constexpr Index gpu_teams_at_once = 256;
  /// A launch needs several such waves of teams, so that the gaps in the last one do not matter.
  static constexpr Index gpu_teams_to_fill = 4 * gpu_teams_at_once;
  /// The same number for a kernel without teams, in threads.
  static constexpr Index gpu_threads_to_fill = Index{1} << 20;
};

}  // namespace quartet
