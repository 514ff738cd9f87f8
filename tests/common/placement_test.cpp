// How many threads a run gets, where they are, and what its record says about them.
#include <gmock/gmock.h>

#include "common/machine/cpu.hpp"
#include "tests/common/synthetic_nodes.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// The toy runs on the host's parallel space, which is OpenMP or Threads.
class Placement : public ::testing::Test {
 protected:
  void SetUp() override {
    if (host_space().is_serial() || !serial_space().is_serial())
      GTEST_SKIP() << "needs Serial and a parallel space on the host";
  }

  static std::string simulating(const std::string& node) {
    return "HWLOC_SYNTHETIC='" + node + "' ";
  }

  const Program toy = app_on_cpu("tests/toy_app");
  const std::string one_cpu = "taskset -c $(taskset -pc $$ | sed 's/.*[ ,-]//')";
};

TEST_F(Placement, KokkosOpenMpAndTheBlasAllGetTheChosenThreads) {
  const auto expect_threads = [&](int threads, const std::string& flags,
                                  const std::string& prefix) {
    SCOPED_TRACE(prefix + " " + flags);
    const auto record = toy.record(flags, prefix);
    EXPECT_EQ(record["threads"], threads);
    for (const char* user : {"kokkos_threads", "openmp_threads", "blas_threads"})
      EXPECT_EQ(record["result"][user], threads) << user;
  };
  expect_threads(1, "", one_cpu);
  expect_threads(toy.record("")["threads"], "", "OMP_PROC_BIND=true");
  expect_threads(3, "", "OMP_NUM_THREADS=3,1");
  expect_threads(3, "", "OMP_NUM_THREADS=2 KOKKOS_NUM_THREADS=3");
  expect_threads(3, "--kokkos-num-threads=3", "");
  expect_threads(2, "--threads 2", "OMP_NUM_THREADS=3 KOKKOS_NUM_THREADS=3");
  expect_threads(1, "--space Serial", "OMP_NUM_THREADS=3 KOKKOS_NUM_THREADS=3");
}

TEST_F(Placement, RefusesCountsThatCannotBeStarted) {
  toy.expect_refusal("--space serial --threads 2", 2, "--threads cannot take effect");
  toy.expect_refusal("", 2, "OMP_NUM_THREADS", "OMP_NUM_THREADS=many");
  toy.expect_refusal("--space serial", 2, "KOKKOS_NUM_THREADS", "KOKKOS_NUM_THREADS=600");
}

TEST_F(Placement, CautionsWhenCoresAreShared) {
  EXPECT_THAT(toy.record("--threads 2", one_cpu)["cautions"], Contains("more threads than cores"));
  EXPECT_THAT(toy.record("--space serial")["cautions"], Not(Contains("more threads than cores")));
  if (on_ranks(2).empty()) return;
  EXPECT_THAT(toy.record("--space serial", on_ranks(2) + " taskset -c 0")["cautions"],
              Contains("ranks sharing cores"));
}

TEST_F(Placement, OmpProcBindGivesEachThreadItsOwnCore) {
  if (toy.record("--list")["cores"] < 2) GTEST_SKIP() << "needs two cores";
  const std::string bound = "OMP_PROC_BIND=spread OMP_PLACES=cores";
  EXPECT_EQ(toy.record("--list", bound)["cores"], toy.record("--list")["cores"]);
  const auto record = toy.record("--threads 2", bound);
  EXPECT_THAT(record["environment"]["binding"].get<std::string>(), HasSubstr(" | "));
  EXPECT_THAT(record["cautions"], Not(Contains("simulated topology")));
}

TEST_F(Placement, ListsTheCoresOfLargeNodes) {
  EXPECT_EQ(toy.record("--list", simulating(chiplet_node))["cores"], 192);
  EXPECT_EQ(toy.record("--list", simulating(node_of_1536_cpus))["cores"], 768);
}

TEST_F(Placement, FewThreadsOnManyChipletsHaveACacheEach) {
  // The caches are small, so that the bandwidth probe needs little memory.
  const std::string node = "package:2 l3:12(size=1000000) l2:8(size=100000) core:1 pu:2";
  const auto record = toy.record("--threads 3 --roofline", simulating(node));
  EXPECT_EQ(record["ceilings"]["cache_bytes"], 3 * 1'100'000);
  EXPECT_THAT(record["cautions"], Contains("simulated topology"));
}

TEST_F(Placement, TakesEveryCpuOfALargeNodeUpToKokkosLimit) {
  if (host_space().name != "openmp") GTEST_SKIP() << "hundreds of idle threads must sleep";
  // A control group's quota is real even on a simulated node, and it bounds the default.
  const auto within_quota = [](double cpus) {
    return std::max(1, static_cast<int>(std::min(cpus, cpu_quota())));
  };
  const std::string once = "--repeat 1 --warmup 0";
  const auto chiplets = toy.record(once, simulating(chiplet_node));
  EXPECT_EQ(chiplets["threads"], within_quota(384));
  EXPECT_EQ(chiplets["environment"]["binding"], "cpus 0-383");
  EXPECT_THAT(chiplets["cautions"], Not(Contains("more threads than cores")));
  EXPECT_THAT(toy.record(once + " --threads 385", simulating(chiplet_node))["cautions"],
              Contains("more threads than cores"));

  const auto largest = toy.record(once, simulating(node_of_1536_cpus));
  EXPECT_EQ(largest["threads"], within_quota(most_threads));
  EXPECT_EQ(largest["environment"]["binding"], "cpus 0-1535");
  EXPECT_THAT(largest["cautions"], Not(Contains("more threads than cores")));

  if (on_ranks(2).empty()) return;
  // Only the ranks see the simulated node. Their launcher would try to bind them on it.
  const std::string two_ranks = on_ranks(2) + " env " + simulating(chiplet_node);
  const auto halves = toy.record(once, two_ranks);
  EXPECT_EQ(halves["threads"], std::max(1, within_quota(384) / 2));
  if (cpu_quota() < 384) return;
  EXPECT_THAT(halves["cautions"], Not(Contains("ranks sharing cores")));
  EXPECT_THAT(toy.record(once + " --threads 193", two_ranks)["cautions"],
              Contains("ranks sharing cores"));
}

}  // namespace
}  // namespace quartet::testing
