#include "apps/kripke_sweep/kripke_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/kripke_sweep/iteration.hpp"

namespace quartet::kripke_sweep {
namespace {

using Values = std::vector<double>;

/// Null if there is none.
template <class T>
const T* find(const Facts& facts, std::string_view name) {
  const auto found = std::find_if(facts.begin(), facts.end(),
                                  [&](const auto& fact) { return fact.first == name; });
  return found == facts.end() ? nullptr : &std::get<T>(found->second);
}

std::string notes(const Options& options, const Record& record) {
  std::string text;
  const auto note = [&](const std::string& sentence) { text += "  note: " + sentence + "\n"; };
  for (const std::string& flag : options.inert_flags) note(flag + " has no effect");
  if (options.tuning.nesting && record.config.variant != "classic")
    note("--layout has no effect in variant " + record.config.variant);
  for (const auto& [name, asked] :
       {std::pair{"gset", options.tuning.group_sets}, {"dset", options.tuning.direction_sets}}) {
    const Index used = *find<Index>(record.tuning, name);
    if (asked && *asked != used)
      note(fmt::format("--{} {} has no effect as given; this run used {}", name, *asked, used));
  }
  for (int m = 0; m < material_count; ++m) {
    if (options.sigs[m] > options.sigt[m])
      note(fmt::format("material {} scatters more than it stops, so the iteration may diverge", m));
  }
  return text;
}

struct Timer {
  std::string name;
  Index calls = 0;
  double seconds = 0;
};

Timer timer(const std::string& name, const Record& record,
            const std::vector<std::string>& kernels) {
  Timer sum{name};
  for (const KernelFigures& kernel : record.timing.kernels) {
    if (std::count(kernels.begin(), kernels.end(), kernel.name) == 0) continue;
    sum.calls += kernel.calls;
    sum.seconds += kernel.seconds;
  }
  return sum;
}

std::string timers_and_figures(const Problem& problem, const Record& record, Index iterations) {
  const Timer subdomain = timer("SweepSubdomain", record, {sweep_kernel, fused_kernel});
  const Timer solver{"SweepSolver", iterations,
                     subdomain.seconds + timer("", record, {exchange_kernel}).seconds};
  const std::vector<Timer> timers{{"Generate", 1, *find<double>(record.result, "setup_seconds")},
                                  timer("LPlusTimes", record, {to_directions_kernel}),
                                  timer("LTimes", record, {to_moments_kernel}),
                                  timer("Population", record, {population_kernel}),
                                  timer("Scattering", record, {scattering_kernel}),
                                  {"Solve", 1, record.seconds()},
                                  timer("Source", record, {source_kernel}),
                                  solver,
                                  subdomain};
  std::string text = fmt::format("\n  {:<16}  {:>12}  {:>12}\n", "Timer", "Count", "Seconds");
  std::vector<std::string> names;
  Values seconds;
  for (const Timer& one : timers) {
    text += fmt::format("  {:<16}  {:12d}  {:12.5f}\n", one.name, one.calls, one.seconds);
    names.push_back(one.name);
    seconds.push_back(one.seconds);
  }
  return text +
         fmt::format(
             "\nTIMER_NAMES:{}\nTIMER_DATA:{:f}\n\n"
             "  Throughput:         {:e} [unknowns/(second/iteration)]\n"
             "  Grind time :        {:e} [(seconds/iteration)/unknowns]\n"
             "  Sweep efficiency :  {:4.5f} [100.0 * SweepSubdomain time / SweepSolver time]\n"
             "  Number of unknowns: {:.0f}\n\nEND\n",
             fmt::join(names, ","), fmt::join(seconds, ","), record.rate(), 1 / record.rate(),
             100 * subdomain.seconds / solver.seconds, problem.unknowns());
}

}  // namespace

std::string kripke_output(const Problem& problem, const Record& record) {
  std::string text = "\n" + notes(problem.options, record);
  for (std::size_t i = 0; i < problem.options.probes.size(); ++i) {
    text += fmt::format("  probe {}: scalar flux={:e}\n", fmt::join(problem.options.probes[i], ","),
                        find<Values>(record.result, "probe_flux")->at(i));
  }
  text += fmt::format("  Material Volumes=[{:e}]\n",
                      fmt::join(*find<Values>(record.result, "material_volumes"), ", "));
  const Values& counts = *find<Values>(record.result, "particle_counts");
  for (std::size_t i = 0; i < counts.size(); ++i) {
    text += fmt::format("  iter {}: particle count={:e}, change={:e}\n", i, counts[i],
                        change_between(i == 0 ? 0 : counts[i - 1], counts[i]));
  }
  return text + "  Solver terminated\n" +
         timers_and_figures(problem, record, static_cast<Index>(counts.size()));
}

}  // namespace quartet::kripke_sweep
