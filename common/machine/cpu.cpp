#include "common/machine/cpu.hpp"

#include <hwloc.h>
#include <omp.h>

#include <algorithm>
#include <limits>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/base/system_files.hpp"

namespace quartet {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap bitmap_of(const Cpus& cpus) {
  Bitmap bitmap(hwloc_bitmap_alloc(), hwloc_bitmap_free);
  for (const int cpu : cpus) hwloc_bitmap_set(bitmap.get(), cpu);
  return bitmap;
}

Cpus cpus_in(hwloc_const_bitmap_t bitmap) {
  Cpus cpus;
  for (int cpu = -1; (cpu = hwloc_bitmap_next(bitmap, cpu)) >= 0;) cpus.push_back(cpu);
  return cpus;
}

/// Zero if the object is not a data cache, or if the system does not give its size.
double cache_bytes_of(const hwloc_obj* object) {
  return hwloc_obj_type_is_dcache(object->type) ? static_cast<double>(object->attr->cache.size) : 0;
}

}  // namespace

double Caches::last_level_share(int threads_on_node) const {
  return last_level_bytes / std::min(threads_on_node, last_level_cpus);
}

Topology::Topology() {
  hwloc_topology_t tree = nullptr;
  if (hwloc_topology_init(&tree) != 0) throw machine_limit("hwloc cannot start");
  tree_.reset(tree, hwloc_topology_destroy);
  // CPUs outside our control group share our caches too.
  hwloc_topology_set_flags(tree, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  // This component would move every rank to every CPU in turn, to learn what Linux already lists.
  hwloc_topology_set_components(tree, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
  if (hwloc_topology_load(tree) != 0) throw machine_limit("hwloc cannot read this node's topology");
}

bool Topology::is_simulated() const { return hwloc_topology_is_thissystem(tree_.get()) == 0; }

int Topology::cpu_number_limit() const {
  return hwloc_bitmap_last(hwloc_topology_get_complete_cpuset(tree_.get())) + 1;
}

int Topology::count_cores(const Cpus& cpus) const {
  // A system that lists no cores has one for each CPU.
  const int depth = hwloc_get_type_or_below_depth(tree_.get(), HWLOC_OBJ_CORE);
  const Bitmap bitmap = bitmap_of(cpus);
  int cores = 0;
  for (unsigned i = 0; i < hwloc_get_nbobjs_by_depth(tree_.get(), depth); ++i) {
    const hwloc_obj* core = hwloc_get_obj_by_depth(tree_.get(), depth, i);
    cores += hwloc_bitmap_intersects(core->cpuset, bitmap.get());
  }
  return cores;
}

Caches Topology::caches() const {
  Caches caches;
  // In hwloc's tree, the caches that serve a CPU are among its ancestors, from L1 outwards.
  hwloc_obj_t object = hwloc_get_obj_by_type(tree_.get(), HWLOC_OBJ_PU, 0);
  for (; object != nullptr; object = object->parent) {
    const double bytes = cache_bytes_of(object);
    if (bytes == 0) continue;
    const int cpus = hwloc_bitmap_weight(object->cpuset);
    if (object->type == HWLOC_OBJ_L1CACHE) {
      caches.level1_bytes = bytes / cpus;
      continue;
    }
    if (object->type == HWLOC_OBJ_L2CACHE) caches.level2_bytes = bytes / cpus;
    caches.last_level_bytes = bytes;
    caches.last_level_cpus = cpus;
  }
  return caches;
}

double Topology::cache_bytes_in_use(const std::vector<double>& threads_per_cpu) const {
  double bytes = 0;
  for (const auto level : {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L4CACHE}) {
    for (int i = 0; i < hwloc_get_nbobjs_by_type(tree_.get(), level); ++i) {
      const hwloc_obj* cache = hwloc_get_obj_by_type(tree_.get(), level, i);
      double threads = 0;
      for (const int cpu : cpus_in(cache->cpuset)) threads += threads_per_cpu[cpu];
      bytes += std::min(threads, 1.0) * cache_bytes_of(cache);  // one thread can fill all of it
    }
  }
  return bytes;
}

Cpus Topology::process_cpus() const {
  // With OMP_PROC_BIND, OpenMP binds the first thread before main() starts. Only its list of places
  // still tells what the process was given.
  if (omp_get_num_places() == 0 || is_simulated()) return thread_cpus();
  Cpus cpus;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    const std::size_t known = cpus.size();
    cpus.resize(known + omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, cpus.data() + known);
  }
  return cpus_in(bitmap_of(cpus).get());
}

Cpus Topology::thread_cpus() const {
  const Bitmap bitmap = bitmap_of({});
  const bool known = hwloc_get_cpubind(tree_.get(), bitmap.get(), HWLOC_CPUBIND_THREAD) == 0;
  return cpus_in(known ? bitmap.get() : hwloc_topology_get_allowed_cpuset(tree_.get()));
}

void Topology::bind_thread(const Cpus& cpus) const {
  hwloc_set_cpubind(tree_.get(), bitmap_of(cpus).get(), HWLOC_CPUBIND_THREAD);
}

const Topology& topology() {
  static const Topology node;
  return node;
}

std::string cpu_name(const std::filesystem::path& root) {
  const auto value = [&](const char* key) { return value_in(root / "proc/cpuinfo", key); };
  if (std::string name = value("model name"); !name.empty()) return name;
  // On 64-bit Arm, Linux gives only the numbers of the maker and of the design.
  const std::string part = value("CPU part");
  return part.empty() ? "unknown" : "Arm implementer " + value("CPU implementer") + " part " + part;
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

}  // namespace quartet
