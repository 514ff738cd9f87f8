#include "apps/kripke_sweep/kripke_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/kripke_sweep/iteration.hpp"
#include "apps/kripke_sweep/probe/last_flight.hpp"

namespace quartet::kripke_sweep {
namespace {

using Values = std::vector<double>;

/// The property of this name, or null if there is none.
template <class T>
const T* find(const Properties& properties, std::string_view name) {
  const auto found = std::find_if(properties.begin(), properties.end(),
                                  [&](const auto& property) { return property.first == name; });
  return found == properties.end() ? nullptr : &std::get<T>(found->second);
}

std::string notes(const Options& options, const Record& record) {
  std::string text;
  const auto note = [&](const std::string& sentence) { text += "  note: " + sentence + "\n"; };
  for (const std::string& flag : options.inert_flags) note(flag + " has no effect");
  const auto* const layout = find<std::string>(record.tuning, "layout");
  const std::optional<Nesting>& nesting = options.tuning.nesting;
  if (nesting && (layout == nullptr || *layout != name_of(*nesting, nesting_names)))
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

std::string probes(const Problem& problem, const Record& record) {
  constexpr double negligible_error = 0.01;
  if (problem.options.probes.empty()) return "";
  const Values& at_points = *find<Values>(record.result, "point_flux");
  const Values& in_zones = *find<Values>(record.result, "probe_flux");
  std::string text;
  for (std::size_t i = 0; i < at_points.size(); ++i) {
    text += fmt::format("  probe {}: point flux={}, zone's scalar flux={:e}\n",
                        fmt::join(problem.options.probes[i], ","),
                        std::isnan(at_points[i]) ? "unresolved" : fmt::format("{:e}", at_points[i]),
                        in_zones[i]);
  }
  if (std::any_of(at_points.begin(), at_points.end(),
                  [](double flux) { return std::isnan(flux); })) {
    text += fmt::format(
        "  note: zones of negative flux give over {:.0f}% of an unresolved value; refine --zones "
        "and --quad P:A together\n",
        100 * PointFlux::most_negative_share);
  }
  if (problem.options.sigs == PerMaterial{}) return text;  // then the solve has no part in it
  if (problem.quadrature.is_dummy())
    text += "  note: the dummy directions give no true scattered flux; use --quad P:A\n";
  const Convergence convergence(problem, *find<Index3>(record.tuning, "zset"));
  if (convergence.remaining_error(*find<Values>(record.result, "particle_counts")) >
      negligible_error)
    text += "  note: the flux has not converged; use --tolerance 1e-4\n";
  return text;
}

/// Kripke's subdomains are our units: a group set, a direction set and a block of zones.
struct Subdomains {
  Subdomains(const Problem& problem, const Record& record)
      : group_sets(*find<Index>(record.tuning, "gset")),
        direction_sets(*find<Index>(record.tuning, "dset")) {
    const Index3& asked = *find<Index3>(record.tuning, "zset");
    for (int axis = 0; axis < 3; ++axis) {
      own_blocks[axis] = std::min(asked[axis], problem.block.extent[axis]);
      all_blocks[axis] = static_cast<Index>(block_boundaries(problem, asked, axis).size()) - 1;
    }
  }

  static Index product(const Index3& blocks) { return blocks[0] * blocks[1] * blocks[2]; }
  Index on(const Index3& blocks) const { return group_sets * direction_sets * product(blocks); }

  Index group_sets;
  Index direction_sets;
  Index3 own_blocks{};
  Index3 all_blocks{};
};

std::string decomposition(const Problem& problem, const Subdomains& count) {
  const auto row = [](const char* space, int ranks, Index own, Index all) {
    return fmt::format("  {:<23}{:<10}  {} / {}\n", space, ranks, own, all);
  };
  const int ranks = problem.world.size();
  return "  Decomposition Space:   Procs:      Subdomains (local/global):\n"
         "  ---------------------  ----------  --------------------------\n" +
         row("(P) Energy:", 1, count.group_sets, count.group_sets) +
         row("(Q) Direction:", 1, count.direction_sets, count.direction_sets) +
         row("(R) Space:", ranks, Subdomains::product(count.own_blocks),
             Subdomains::product(count.all_blocks)) +
         fmt::format("  (Rx,Ry,Rz) R in XYZ:   {}       {} / {}\n",
                     fmt::join(problem.grid.procs, "x"), fmt::join(count.own_blocks, "x"),
                     fmt::join(count.all_blocks, "x")) +
         row("(PQR) TOTAL:", ranks, count.on(count.own_blocks), count.on(count.all_blocks));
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

std::string timers_and_figures(const Problem& problem, const Record& record, Index iterations,
                               Index own_subdomains) {
  // Kripke calls it once per subdomain, where one of our calls sweeps many.
  const Timer subdomain{"SweepSubdomain", iterations * own_subdomains,
                        timer("", record, {sweep_kernel, fused_kernel}).seconds};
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
  std::string text =
      "\nTimers\n======\n\n"
      "  Timer                    Count       Seconds\n"
      "  ----------------  ------------  ------------\n";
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
             "Figures of Merit\n================\n\n"
             "  Throughput:         {:e} [unknowns/(second/iteration)]\n"
             "  Grind time :        {:e} [(seconds/iteration)/unknowns]\n"
             "  Sweep efficiency :  {:4.5f} [100.0 * SweepSubdomain time / SweepSolver time]\n"
             "  Number of unknowns: {:.0f}\n\nEND\n",
             fmt::join(names, ","), fmt::join(seconds, ","), record.rate(), 1 / record.rate(),
             100 * subdomain.seconds / solver.seconds, problem.unknowns());
}

}  // namespace

std::string kripke_output(const Problem& problem, const Record& record) {
  const Subdomains subdomains(problem, record);
  std::string text = "\n" + notes(problem.options, record) + probes(problem, record) +
                     decomposition(problem, subdomains);
  text += fmt::format("  Material Volumes=[{:e}]\n",
                      fmt::join(*find<Values>(record.result, "material_volumes"), ", "));
  const Values& counts = *find<Values>(record.result, "particle_counts");
  for (std::size_t i = 0; i < counts.size(); ++i) {
    text += fmt::format("  iter {}: particle count={:e}, change={:e}\n", i, counts[i],
                        (counts[i] - (i == 0 ? 0 : counts[i - 1])) / counts[i]);
  }
  return text + "  Solver terminated\n" +
         timers_and_figures(problem, record, static_cast<Index>(counts.size()),
                            subdomains.on(subdomains.own_blocks));
}

}  // namespace quartet::kripke_sweep
