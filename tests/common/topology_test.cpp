// Plans for nodes far larger than the one that runs the tests.
#include <cstdlib>

#include "common/machine/model.hpp"
#include "tests/common/synthetic_nodes.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

constexpr double mib = 1 << 20;

Topology simulate(const std::string& description) {
  setenv("HWLOC_SYNTHETIC", description.c_str(), 1);
  Topology node;
  unsetenv("HWLOC_SYNTHETIC");
  return node;
}

/// Each of the threads is bound to one CPU, `stride` CPUs after the one before.
double cache_of_bound_threads(const Topology& node, int threads, std::size_t stride) {
  std::vector<double> threads_per_cpu(node.cpu_number_limit());
  for (int thread = 0; thread < threads; ++thread) threads_per_cpu.at(thread * stride) = 1;
  return node.cache_bytes_in_use(threads_per_cpu);
}

TEST(Topology, CountsTheCoresAndCachesOfAChipletNode) {
  const Topology node = simulate(chiplet_node);
  EXPECT_TRUE(node.is_simulated());
  EXPECT_EQ(node.process_cpus().size(), 384U);
  EXPECT_EQ(node.count_cores(node.process_cpus()), 192);
  EXPECT_EQ(node.count_cores({0, 1, 2, 383}), 3);

  const MachineModel model{node.caches()};
  EXPECT_EQ(model.caches.level1_bytes, 24 << 10);
  EXPECT_EQ(model.caches.level2_bytes, mib / 2);
  EXPECT_EQ(model.last_level_bytes_per_thread(1), 16 * mib);
  EXPECT_EQ(model.last_level_bytes_per_thread(8), 4 * mib);
  EXPECT_EQ(model.last_level_bytes_per_thread(384), 2 * mib);
}

TEST(Topology, ThreadsFillTheCachesThatTheyAreSpreadOver) {
  const Topology node = simulate(chiplet_node);
  EXPECT_EQ(cache_of_bound_threads(node, 8, 1), (32 + 4) * mib);       // four cores of one chiplet
  EXPECT_EQ(cache_of_bound_threads(node, 8, 2), (32 + 8) * mib);       // all its cores
  EXPECT_EQ(cache_of_bound_threads(node, 8, 48), 8 * (32 + 1) * mib);  // eight chiplets
  EXPECT_EQ(cache_of_bound_threads(node, 384, 1), (24 * 32 + 192) * mib);
}

TEST(Topology, HasNoLimitAt1024Cpus) {
  const Topology node = simulate(node_of_1536_cpus);
  EXPECT_EQ(node.cpu_number_limit(), 1536);
  EXPECT_EQ(node.thread_cpus().back(), 1535);
  EXPECT_EQ(node.count_cores(node.process_cpus()), 768);
  EXPECT_EQ(cache_of_bound_threads(node, 2, 1535), 2 * (64 + 2) * mib);
}

TEST(Topology, CopesWithASystemThatListsOnlyItsCpus) {
  const Topology node = simulate("pu:4");
  EXPECT_EQ(node.count_cores({1, 2}), 2);
  EXPECT_EQ(node.caches().level2_bytes, Caches().level2_bytes);
  EXPECT_EQ(cache_of_bound_threads(node, 4, 1), 0);
}

TEST(Topology, ReadsTheBindingThatItSets) {
  const Topology node;
  const Cpus given = node.thread_cpus();
  node.bind_thread({given.back()});
  EXPECT_EQ(node.thread_cpus(), Cpus{given.back()});
  node.bind_thread(given);
  EXPECT_EQ(node.thread_cpus(), given);
}

}  // namespace
}  // namespace quartet::testing
