#include "common/machine/cpu.hpp"

#include <omp.h>
#include <sched.h>

#include <algorithm>
#include <bitset>
#include <limits>
#include <set>

#include "common/base/parse.hpp"
#include "common/base/system_files.hpp"

namespace quartet {
namespace {

std::vector<int> affinity_of_this_thread() {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  sched_getaffinity(0, sizeof mask, &mask);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
  }
  return cpus;
}

/// The bits set in a mask such as "00ff,0000000f".
int count_cpus(const std::string& mask) {
  int count = 0;
  for (const char digit : mask) {
    if (digit == ',') continue;
    count +=
        static_cast<int>(std::bitset<4>(std::stoul(std::string(1, digit), nullptr, 16)).count());
  }
  return std::max(count, 1);
}

}  // namespace

std::string cpu_name(const std::filesystem::path& root) {
  const auto value = [&](const char* key) { return value_in(root / "proc/cpuinfo", key); };
  if (std::string name = value("model name"); !name.empty()) return name;
  // 64-bit Arm has only the numbers of its maker and its core.
  const std::string part = value("CPU part");
  return part.empty() ? "unknown" : "Arm implementer " + value("CPU implementer") + " part " + part;
}

double Caches::last_level_share(int threads_on_node) const {
  return last_level_bytes / std::min(threads_on_node, last_level_cpus);
}

Caches cpu_caches() {
  // Modest sizes stand where the system lists none, as in some virtual machines.
  Caches caches{32 << 10, 512 << 10, 8 << 20, 4};
  for (int index = 0;; ++index) {
    const std::filesystem::path folder =
        "/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index);
    const auto size = words_in(folder / "size");  // such as "1024K"
    const auto level = words_in(folder / "level");
    const auto sharers = words_in(folder / "shared_cpu_map");
    if (size.empty() || level.empty() || sharers.empty()) return caches;
    if (index == 0) caches.level1_bytes = 1024 * std::stod(size[0]);
    if (level[0] == "1") continue;
    caches.last_level_bytes = 1024 * std::stod(size[0]);
    caches.last_level_cpus = count_cpus(sharers[0]);
    if (level[0] == "2") caches.level2_bytes = caches.last_level_bytes / caches.last_level_cpus;
  }
}

double cpu_quota(const std::filesystem::path& root) {
  double quota = std::numeric_limits<double>::infinity();
  for (const auto& folder : cgroup_folders(root, "cpu")) {
    std::vector<std::string> time_and_period;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
      for (const auto& word : words_in(folder / file)) time_and_period.push_back(word);
    }
    if (time_and_period.size() != 2) continue;
    const double time = to_real(time_and_period[0]).value_or(-1);  // no quota: "max" or -1
    const double period = to_real(time_and_period[1]).value_or(-1);
    if (time > 0 && period > 0) quota = std::min(quota, time / period);
  }
  return quota;
}

std::vector<int> process_cpus() {
  if (omp_get_num_places() == 0) return affinity_of_this_thread();
  std::set<int> cpus;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> in_place(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, in_place.data());
    cpus.insert(in_place.begin(), in_place.end());
  }
  return {cpus.begin(), cpus.end()};
}

int physical_cores() {
  std::set<std::string> cores;
  for (const int cpu : process_cpus()) {
    const std::string name = "cpu" + std::to_string(cpu);
    const std::string siblings =
        value_in("/sys/devices/system/cpu/" + name + "/topology/thread_siblings_list", "");
    cores.insert(siblings.empty() ? name : siblings);
  }
  return static_cast<int>(cores.size());
}

std::vector<std::vector<int>> thread_cpus(int threads) {
  std::vector<std::vector<int>> cpus(threads);
#pragma omp parallel num_threads(threads)
  cpus[omp_get_thread_num()] = affinity_of_this_thread();
  return cpus;
}

int cpu_number_limit() { return CPU_SETSIZE; }

}  // namespace quartet
