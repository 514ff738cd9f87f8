#include "common/harness/placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/base/parse.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/machine/cpu.hpp"

namespace quartet {
namespace {

constexpr double round_off = 1e-6;

/// Writes CPUs as Linux does, such as "0-3,8".
std::string as_ranges(const Cpus& cpus) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    ranges.push_back(first == last ? fmt::format("{}", cpus[first])
                                   : fmt::format("{}-{}", cpus[first], cpus[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

std::string describe_binding(const std::vector<Cpus>& cpus_of_threads) {
  std::vector<std::string> sets;
  std::transform(cpus_of_threads.begin(), cpus_of_threads.end(), std::back_inserter(sets),
                 as_ranges);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  return fmt::format("cpus {}", fmt::join(sets, " | "));
}

bool overloaded(const std::vector<double>& threads_per_cpu, int threads) {
  return *std::max_element(threads_per_cpu.begin(), threads_per_cpu.end()) > 1 + round_off ||
         threads > cpu_quota() + round_off;
}

/// The count in an environment variable, if it is set. Refuses one that Kokkos cannot start.
std::optional<int> threads_in_variable(const char* name, const World& world) {
  std::optional<int> threads;
  world.together([&] {
    const char* const text = std::getenv(name);
    if (text == nullptr || *text == '\0') return;
    // A list gives one count per level of nesting.
    threads = naming_errors(name, [&] { return parse_counts(text, 1, most_threads).front(); });
  });
  return threads;
}

/// A CPU that n ranks may use counts 1/n for each of them.
int share_of_cpus(const World& world) {
  const Cpus cpus = topology().process_cpus();
  std::vector<double> ranks_per_cpu(topology().cpu_number_limit());
  for (const int cpu : cpus) ranks_per_cpu.at(cpu) = 1;
  world.reduce(Reduction::sum, ranks_per_cpu, Among::ranks_on_node);

  double share = 0;
  for (const int cpu : cpus) share += 1 / ranks_per_cpu[cpu];
  share = std::min(share, cpu_quota() / world.ranks_on_node());
  return std::clamp(static_cast<int>(share + round_off), 1, most_threads);
}

}  // namespace

int choose_threads(std::optional<Index> requested, const Space& space, const World& world) {
  const std::optional<int> for_kokkos = threads_in_variable("KOKKOS_NUM_THREADS", world);
  if (space.is_serial()) return 1;
  if (requested) return static_cast<int>(*requested);
  // This comes before any call of OpenMP, since clang's runtime may abort on a malformed value.
  const std::optional<int> for_openmp = threads_in_variable("OMP_NUM_THREADS", world);
  return for_kokkos.value_or(for_openmp.value_or(share_of_cpus(world)));
}

Placement inspect_placement(const World& world) {
  const int threads = host_threads();
  std::vector<Cpus> cpus_of_threads(threads);
  for_host_chunks("quartet::read_binding", threads,
                  [&](Index thread, Index) { cpus_of_threads[thread] = topology().thread_cpus(); });
  Placement placement;
  placement.binding = describe_binding(cpus_of_threads);
  placement.threads_on_node =
      static_cast<int>(world.reduce(Reduction::sum, threads, Among::ranks_on_node));

  std::vector<double> threads_per_cpu(topology().cpu_number_limit());
  for (const Cpus& cpus : cpus_of_threads) {
    for (const int cpu : cpus) threads_per_cpu.at(cpu) += 1.0 / static_cast<double>(cpus.size());
  }
  const bool crowded_alone = overloaded(threads_per_cpu, threads);
  world.reduce(Reduction::sum, threads_per_cpu, Among::ranks_on_node);
  if (world.any(crowded_alone)) placement.cautions.emplace_back("more threads than cores");
  if (world.any(!crowded_alone && overloaded(threads_per_cpu, placement.threads_on_node)))
    placement.cautions.emplace_back("ranks sharing cores");
  if (world.any(topology().is_simulated())) placement.cautions.emplace_back("simulated topology");

  // If the system reports no caches, the default sizes of Caches stand in.
  const double reported = topology().cache_bytes_in_use(threads_per_cpu);
  const double per_thread = reported > 0 ? reported / placement.threads_on_node
                                         : Caches().last_level_share(placement.threads_on_node);
  placement.cache_bytes = std::round(threads * per_thread);
  return placement;
}

}  // namespace quartet
