#include "common/machine/memory.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "common/base/parse.hpp"
#include "common/base/system_files.hpp"

namespace quartet {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

double leading_number(const std::string& text, double otherwise = 0) {
  return to_real(text.substr(0, text.find(' '))).value_or(otherwise);
}

/// The two versions of cgroups have different names for the files, and for the keys in memory.stat.
double free_in_cgroup(const std::filesystem::path& folder, const char* limit_file,
                      const char* usage_file, const std::string& key_prefix) {
  const auto limit = to_real(value_in(folder / limit_file, ""));
  if (!limit) return unlimited;
  double used = leading_number(value_in(folder / usage_file, ""));
  // Cached files count as used, but give way on demand.
  for (const std::string cache : {"active_file", "inactive_file"}) {
    used -= leading_number(value_in(folder / "memory.stat", key_prefix + cache));
  }
  return *limit - used;
}

}  // namespace

double free_node_memory(const std::filesystem::path& root) {
  double bytes = 1024 * leading_number(value_in(root / "proc/meminfo", "MemAvailable"), unlimited);
  for (const auto& folder : cgroup_folders(root, "memory")) {
    bytes = std::min(
        {bytes, free_in_cgroup(folder, "memory.max", "memory.current", ""),
         free_in_cgroup(folder, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_")});
  }
  return bytes;
}

double free_address_space() {
  const auto left_under = [](auto resource, const char* usage_key) {
    rlimit limit{};
    getrlimit(resource, &limit);
    if (limit.rlim_cur == RLIM_INFINITY) return unlimited;
    return static_cast<double>(limit.rlim_cur) -
           1024 * leading_number(value_in("/proc/self/status", usage_key));
  };
  return std::min(left_under(RLIMIT_AS, "VmSize"), left_under(RLIMIT_DATA, "VmData"));
}

double thread_stack_bytes() {
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return static_cast<double>(bytes);
}

void prefer_huge_pages(void* data, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, data, bytes) != nullptr) {
    madvise(data, bytes / page * page, MADV_HUGEPAGE);
  }
}

}  // namespace quartet
