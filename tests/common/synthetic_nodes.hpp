#pragma once

// Values for HWLOC_SYNTHETIC. Sizes are in bytes, since versions of hwloc disagree on what MB
// means.

#include <string>

namespace quartet::testing {

/// Two sockets of 12 chiplets. A chiplet has 32 MiB of L3 and 8 cores, and a core has 1 MiB of L2,
/// 48 KiB of L1 and 2 CPUs. That makes 192 cores and 384 CPUs.
inline const std::string chiplet_node =
    "package:2 l3:12(size=33554432) l2:8(size=1048576) l1d:1(size=49152) core:1 pu:2";

/// The prefix of a command that plans for that node. Its idle threads sleep, as they share our
/// CPUs.
inline const std::string on_chiplet_node =
    "GOMP_SPINCOUNT=0 KMP_BLOCKTIME=0 HWLOC_SYNTHETIC='" + chiplet_node + "'";

/// More CPUs than fit in the C library's cpu_set_t. An L3 has 64 MiB, and an L2 has 2 MiB.
inline const std::string node_of_1536_cpus =
    "package:16 l3:1(size=67108864) l2:48(size=2097152) core:1 pu:2";

}  // namespace quartet::testing
