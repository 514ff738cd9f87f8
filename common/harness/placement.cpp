#include "common/harness/placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "common/harness/settings.hpp"
#include "common/machine/cpu.hpp"

namespace quartet {
namespace {

constexpr double round_off = 1e-6;

/// "0-3,8"
std::string as_ranges(const std::vector<int>& cpus) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
    while (last + 1 < cpus.size() && cpus[last + 1] == cpus[last] + 1) ++last;
    ranges.push_back(first == last ? fmt::format("{}", cpus[first])
                                   : fmt::format("{}-{}", cpus[first], cpus[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

std::string describe_binding(const std::vector<std::vector<int>>& cpus_of_threads) {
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

}  // namespace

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

int default_threads(const World& world) {
  // Before any call of OpenMP: clang's runtime may abort on a malformed value.
  const std::optional<int> threads = threads_in_variable("OMP_NUM_THREADS", world);

  const std::vector<int> cpus = process_cpus();
  std::vector<double> ranks_per_cpu(cpu_number_limit());
  for (const int cpu : cpus) ranks_per_cpu[cpu] = 1;
  world.reduce(Reduction::sum, ranks_per_cpu, Among::ranks_on_node);
  const double ranks_on_node = world.reduce(Reduction::sum, 1, Among::ranks_on_node);

  double share = 0;
  for (const int cpu : cpus) share += 1 / ranks_per_cpu[cpu];
  share = std::min({share, cpu_quota() / ranks_on_node, static_cast<double>(most_threads)});
  return threads.value_or(std::max(1, static_cast<int>(share + round_off)));
}

Placement inspect_placement(const World& world, int threads) {
  const auto cpus_of_threads = thread_cpus(threads);
  Placement placement;
  placement.binding = describe_binding(cpus_of_threads);
  placement.threads_on_node =
      static_cast<int>(world.reduce(Reduction::sum, threads, Among::ranks_on_node));

  std::vector<double> threads_per_cpu(cpu_number_limit());
  for (const auto& cpus : cpus_of_threads) {
    for (const int cpu : cpus) threads_per_cpu[cpu] += 1.0 / static_cast<double>(cpus.size());
  }
  const bool crowded_alone = overloaded(threads_per_cpu, threads);
  world.reduce(Reduction::sum, threads_per_cpu, Among::ranks_on_node);
  const bool crowded_by_others =
      !crowded_alone && overloaded(threads_per_cpu, placement.threads_on_node);

  if (world.reduce(Reduction::max, crowded_alone ? 1 : 0) > 0) {
    placement.cautions.emplace_back("more threads than cores");
  }
  if (world.reduce(Reduction::max, crowded_by_others ? 1 : 0) > 0) {
    placement.cautions.emplace_back("ranks sharing cores");
  }
  return placement;
}

}  // namespace quartet
