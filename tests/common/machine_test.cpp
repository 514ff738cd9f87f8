#include <cmath>

#include "common/machine/cpu.hpp"
#include "common/machine/memory.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

TEST(Machine, GarbledFreeMemoryIsNoLimit) {
  const Scratch root;
  root.write("proc/meminfo", "MemAvailable: nan kB\n");
  EXPECT_TRUE(std::isinf(free_node_memory(root.path(""))));
}

TEST(Machine, AnArmCpuIsNamedByItsNumbers) {
  const Scratch root;
  EXPECT_EQ(cpu_name(root.path("")), "unknown");
  root.write("proc/cpuinfo", "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd4f\n");
  EXPECT_EQ(cpu_name(root.path("")), "Arm implementer 0x41 part 0xd4f");
}

TEST(Machine, TheTightestLimitOfAnyUnifiedCgroupCounts) {
  const Scratch root;
  root.write("proc/meminfo", "MemTotal: 99999 kB\nMemAvailable:    1000 kB\n");
  root.write("proc/self/cgroup", "0::/job/step\n");
  EXPECT_TRUE(std::isinf(cpu_quota(root.path(""))));
  EXPECT_EQ(free_node_memory(root.path("")), 1024000);

  root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/job/memory.max", "5000\n");
  root.write("sys/fs/cgroup/job/memory.current", "3000\n");
  root.write("sys/fs/cgroup/job/memory.stat", "anon 1\ninactive_file 700\nactive_file 300\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  EXPECT_EQ(cpu_quota(root.path("")), 2.5);
  EXPECT_EQ(free_node_memory(root.path("")), 3000);
}

TEST(Machine, FirstVersionCgroupsCountToo) {
  const Scratch root;
  root.write("proc/self/cgroup", "4:memory:/a\n3:cpuset:/b\n2:cpu,cpuacct:/a\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/a/cpu.cfs_quota_us", "300000\n");
  root.write("sys/fs/cgroup/cpu/a/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "9000\n");
  root.write("sys/fs/cgroup/memory/a/memory.usage_in_bytes", "1000\n");
  EXPECT_EQ(cpu_quota(root.path("")), 3);
  EXPECT_EQ(free_node_memory(root.path("")), 8000);
}

TEST(Machine, AGarbledQuotaIsNone) {
  const Scratch root;
  root.write("proc/self/cgroup", "0::/\n");
  root.write("sys/fs/cgroup/cpu.max", "50 x\n");
  EXPECT_GT(cpu_quota(root.path("")), 1e9);
}

}  // namespace
}  // namespace quartet::testing
