#include "common/kokkos_ext/runtime.hpp"

#include <omp.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <string_view>
#include <thread>

#include "common/base/units.hpp"
#include "common/kokkos_ext/allocations.hpp"
#include "common/kokkos_ext/region.hpp"
#include "common/kokkos_ext/spaces.hpp"
#include "common/machine/cpu.hpp"
#include "common/machine/memory.hpp"

// These are weak symbols, so their addresses are null unless the program is linked with OpenBLAS.
extern "C" __attribute__((weak)) int openblas_get_parallel();
extern "C" __attribute__((weak)) void openblas_set_num_threads(int threads);

namespace quartet {
namespace {

namespace tools = Kokkos::Tools::Experimental;

/// The hooks of the user's own tool, if one is loaded. Ours pass every event on to them.
tools::EventSet users_hooks;

bool counts_device_bytes = false;

/// Only the memory of the run's space counts towards its peak.
std::uint64_t counted(const Kokkos::Tools::SpaceHandle& space, std::uint64_t bytes) {
  using Default = Kokkos::DefaultExecutionSpace;
  const bool on_device =
      !runs_on_host<Default> && std::string_view(space.name) == Default::memory_space::name();
  return on_device == counts_device_bytes ? bytes : 0;
}

void on_allocate(Kokkos::Tools::SpaceHandle space, const char* label, const void* data,
                 std::uint64_t bytes) {
  allocations::note_allocated(counted(space, bytes));
  if (users_hooks.allocate_data != nullptr) users_hooks.allocate_data(space, label, data, bytes);
}

void on_free(Kokkos::Tools::SpaceHandle space, const char* label, const void* data,
             std::uint64_t bytes) {
  allocations::note_freed(counted(space, bytes));
  if (users_hooks.deallocate_data != nullptr)
    users_hooks.deallocate_data(space, label, data, bytes);
}

/// Gives the ranks of a node its GPUs in turn, unless the user has told Kokkos which to take.
void choose_gpu(const World& world, std::vector<std::string>& kokkos_flags) {
  const int device = world.rank_on_node() % std::max(gpu_count(), 1);
  require_usable_gpu(device);
  const auto names_device = [](const std::string& flag) {
    return flag.find("device") < flag.find('=');
  };
  if (std::any_of(kokkos_flags.begin(), kokkos_flags.end(), names_device)) return;
  if (std::getenv("KOKKOS_DEVICE_ID") != nullptr) return;
  kokkos_flags.push_back("--kokkos-device-id=" + std::to_string(device));
}

/// OpenMP runs the baselines and most BLAS libraries, whichever host space Kokkos has. OpenBLAS
/// also comes in a build with threads of its own.
void set_library_threads(int threads) {
  omp_set_num_threads(threads);
  constexpr int has_own_threads = 1;  // OPENBLAS_THREAD
  if (openblas_get_parallel != nullptr && openblas_get_parallel() == has_own_threads)
    openblas_set_num_threads(threads);
}

/// With OMP_PROC_BIND, OpenMP binds the main thread to one place, and the threads of
/// Kokkos::Threads would all inherit that place. So each of them moves to where one of OpenMP's
/// threads runs.
void bind_host_threads_like_openmp() {
  if (omp_get_proc_bind() == omp_proc_bind_false) return;
  const int threads = host_threads();
  std::vector<Cpus> places(threads);
#pragma omp parallel num_threads(threads)
  places[omp_get_thread_num()] = topology().thread_cpus();

  const std::thread::id main_thread = std::this_thread::get_id();
  std::atomic<int> next_place{1};
  for_host_chunks("quartet::bind_threads", threads, [&](Index, Index) {
    topology().bind_thread(places.at(std::this_thread::get_id() == main_thread ? 0 : next_place++));
  });
}

/// Kokkos allocates its buffers for teams and reductions when it first needs them. This empty
/// kernel makes it do so before any clock starts.
template <class Exec>
void reserve_buffers(const Exec& exec) {
  using Teams = Kokkos::TeamPolicy<Exec>;
  double unused = 0;
  Kokkos::parallel_reduce(
      "quartet::reserve_buffers", Teams(exec, 1, 1),
      [](const typename Teams::member_type& /*team*/, double& /*sum*/) {}, unused);
}

}  // namespace

std::vector<Space> built_spaces() {
  std::vector<Space> spaces;
#ifdef KOKKOS_ENABLE_SERIAL
  spaces.push_back(space_of<Kokkos::Serial>());
#endif
  spaces.push_back(space_of<HostExec>());
  spaces.push_back(space_of<Kokkos::DefaultExecutionSpace>());
  spaces.erase(std::unique(spaces.begin(), spaces.end()), spaces.end());
  return spaces;
}

std::string kokkos_version() {
  return std::to_string(KOKKOS_VERSION / 10000) + "." + std::to_string(KOKKOS_VERSION / 100 % 100) +
         "." + std::to_string(KOKKOS_VERSION % 100);
}

Runtime::Runtime(const World& world, const Space& space, int threads,
                 std::vector<std::string> kokkos_flags) {
  if (built_spaces().back().on_device) choose_gpu(world, kokkos_flags);
  counts_device_bytes = space.on_device;
  if (thread_stack_bytes() * (threads - 1) > free_address_space()) {
    // OpenMP would exit with 1, which means a failed check.
    throw machine_limit("the stacks of " + std::to_string(threads) +
                        " threads do not fit under this process's ulimit");
  }
  set_library_threads(threads);
  // Every version and host space of Kokkos reads this variable, while their flags for it differ.
  setenv("KOKKOS_NUM_THREADS", std::to_string(threads).c_str(), 1);
  // Our cautions replace Kokkos's warnings about binding, which every rank would print.
  kokkos_flags.insert(kokkos_flags.begin(), {"quartet", "--kokkos-disable-warnings"});
  std::vector<char*> argv(kokkos_flags.size() + 1);  // it ends with a null, as main()'s does
  for (std::size_t i = 0; i < kokkos_flags.size(); ++i) argv[i] = kokkos_flags[i].data();
  int unparsed = static_cast<int>(kokkos_flags.size());
  try {
    scope_guard_ = std::make_shared<Kokkos::ScopeGuard>(unparsed, argv.data());
  } catch (const std::exception& error) {
    const std::string message = error.what();
    throw bad_input("Kokkos did not start; check its flags and variables: " +
                    message.substr(0, message.find('\n')));
  }
  if (unparsed > 1) throw bad_input("Kokkos " + kokkos_version() + " has no flag " + argv[1]);
  unsetenv("KOKKOS_NUM_THREADS");  // programs that this one starts choose their own count
  if (space_of<HostExec>().name != "openmp") bind_host_threads_like_openmp();
  if (!space.on_device) with_space<Where::host>(space, [](auto exec) { reserve_buffers(exec); });

  users_hooks = tools::get_callbacks();
  tools::set_allocate_data_callback(on_allocate);
  tools::set_deallocate_data_callback(on_free);
}

void fence() { Kokkos::fence(); }

Region::Region(const std::string& name) { Kokkos::Profiling::pushRegion(name); }
Region::~Region() { Kokkos::Profiling::popRegion(); }

bool tool_sees_regions() { return users_hooks.push_region != nullptr; }

int host_threads() { return HostExec().concurrency(); }

void for_host_chunks(const std::string& label, Index count,
                     const std::function<void(Index, Index)>& body) {
  const HostExec host;
  const int chunks = host.concurrency();
  std::vector<std::exception_ptr> failures(chunks);
  Kokkos::parallel_for(label, Kokkos::RangePolicy<HostExec>(host, 0, chunks), [&](int chunk) {
    const Index begin = share_begin(count, chunks, chunk);
    const Index end = share_begin(count, chunks, chunk + 1);
    try {
      if (begin < end) body(begin, end);
    } catch (...) {
      failures[chunk] = std::current_exception();
    }
  });
  host.fence();
  for (const auto& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void require_memory(const World& world, const Space& space, double bytes,
                    const std::string& purpose) {
  const double bytes_on_node = world.reduce(Reduction::sum, bytes, Among::ranks_on_node);
  const auto require = [&](double needed, double available, const char* where) {
    if (needed <= available) return;
    throw machine_limit(purpose + " needs " + format_bytes(needed) + " of memory, but only " +
                        format_bytes(std::max(available, 0.0)) + " is available " + where);
  };
  world.together([&] {
    if (space.on_device) {
      require(bytes * static_cast<double>(ceil_div(world.ranks_on_node(), gpu_count())),
              current_gpu().free_bytes, "on the GPU");
    }
    require(bytes_on_node, free_node_memory(), "on this node");
    require(bytes, free_address_space(), "under this process's ulimit");
  });
}

}  // namespace quartet
