// A Kokkos tool that counts what it is told of, and writes the counts to events.json.
#include <cstdint>
#include <fstream>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>

namespace {

struct SpaceHandle {
  char name[64];
};

std::mutex mutex;
std::map<std::string, std::map<std::string, int>> counts;
std::string open_regions;  ///< such as "/solve/update"

void count(const char* kind, const std::string& name) {
  const std::lock_guard lock(mutex);
  ++counts[kind][name];
}

}  // namespace

extern "C" {

void kokkosp_push_profile_region(const char* name) {
  open_regions += std::string("/") + name;
  count("regions", open_regions);
}

void kokkosp_pop_profile_region() { open_regions.erase(open_regions.rfind('/')); }

void kokkosp_begin_parallel_for(const char* label, std::uint32_t /*device*/,
                                std::uint64_t* /*id*/) {
  count("kernels", label);
}

void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t /*device*/,
                                   std::uint64_t* /*id*/) {
  count("kernels", label);
}

void kokkosp_begin_parallel_scan(const char* label, std::uint32_t /*device*/,
                                 std::uint64_t* /*id*/) {
  count("kernels", label);
}

void kokkosp_allocate_data(SpaceHandle /*space*/, const char* label, const void* /*data*/,
                           std::uint64_t /*bytes*/) {
  count("views", label);
}

void kokkosp_finalize_library() { std::ofstream("events.json") << nlohmann::json(counts); }

}  // extern "C"
