// Times tuned against each app's first variant on random configurations, and lists the worst first.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "benchmarks/draws.hpp"
#include "common/base/error.hpp"
#include "common/base/units.hpp"
#include "common/record/report.hpp"
#include "common/record/sink.hpp"
#include "driver/apps.hpp"
#include "driver/launcher.hpp"
#include "driver/process.hpp"
#include "driver/record_reader.hpp"

namespace quartet::benchmarks {
namespace {

using driver::Arguments;
using driver::operator+;  // NOLINT(misc-unused-using-decls): it joins Arguments

constexpr double timeout_seconds = 300;

struct Options {
  Index seed = 1;
  Index count = 50;
  Index passes = 2;
  std::optional<Index> cores;
  std::optional<std::string> space;
};

/// One configuration, and the least time that each side has taken.
struct Contest {
  std::string description;
  Arguments baseline, tuned;
  bool handicapped = false;  ///< tuned alone is held to narrower vectors than the build has
  double baseline_seconds = std::numeric_limits<double>::infinity();
  double tuned_seconds = std::numeric_limits<double>::infinity();

  double ratio() const { return baseline_seconds / tuned_seconds; }
};

/// The space that the user named, or else the most parallel one on the host.
Space choose_space(const driver::AppListing& app, const Options& options) {
  const auto on_host = [](const Space& space) { return !space.on_device; };
  const auto found = std::find_if(app.spaces.rbegin(), app.spaces.rend(), on_host);
  return app.space_named(
      options.space.value_or((found == app.spaces.rend() ? app.spaces.back() : *found).name));
}

/// Draws a --simd option. Most draws return none, and so take the widest vectors.
Arguments draw_width(const std::vector<int>& widths, const Space& space, Dice& dice) {
  const int bits = widths[dice.below(static_cast<Index>(widths.size()))];
  if (dice.below(3) > 0 || bits == widths.back() || space.on_device) return {};
  return {"--simd", bits == 0 ? "scalar" : std::to_string(bits)};
}

Contest draw_contest(const driver::AppListing& app, const Options& options,
                     const driver::Launcher& launcher, Dice& dice) {
  const Space space = choose_space(app, options);
  const Index cores = dice.size(1, options.cores.value_or(app.cores));
  const bool uses_mpi = dice.below(2) == 0 && driver::is_built_with_mpi();
  const Index ranks = uses_mpi ? dice.size(std::min<Index>(2, cores), cores) : 1;
  const Index threads = space.is_serial() || space.on_device ? 1 : cores / ranks;
  const Draws& draws = draws_of_apps().at(app.name);
  const Arguments problem = draws.problem(ranks, dice) +
                            Arguments{"--space", space.name, "--threads", std::to_string(threads)};
  const Arguments width = draw_width(app.simd_bits, space, dice);

  const Arguments command =
      (ranks > 1 ? launcher.prefix(app, ranks, threads, true) : driver::thread_binding(app)) +
      Arguments{app.path, "--json", "-", "--repeat", "3"} + problem;
  Contest contest;
  contest.description = fmt::format("{}{} {}", ranks > 1 ? fmt::format("mpirun -n {} ", ranks) : "",
                                    app.name, fmt::join(problem + width, " "));
  contest.baseline = command +
                     Arguments{"--variant", app.variants_by_space.at(space.name).front()} +
                     (draws.first_variant_has_widths ? width : Arguments{});
  contest.tuned = command + width;
  contest.handicapped = !width.empty() && !draws.first_variant_has_widths;
  return contest;
}

/// Runs the command, and returns its quickest sample. It throws unless the run passes its checks.
double least_seconds(const Arguments& command) {
  const driver::Outcome outcome = driver::run_process(command, timeout_seconds);
  std::vector<std::string> complaints;
  const std::vector<driver::Run> runs = driver::parse_runs(outcome.out, "its output", complaints);
  if (runs.size() != 1 || !runs[0].passed()) {
    throw Error(ExitCode::check_failed,
                fmt::format("{} did not pass: {}{}", driver::shell_text(command), outcome.ending,
                            outcome.err));
  }
  return quantile(runs[0].timing.samples, 0);
}

std::string ranking(const std::string& title, std::vector<Contest> contests) {
  if (contests.empty()) return "";
  std::stable_sort(contests.begin(), contests.end(),
                   [](const Contest& a, const Contest& b) { return a.ratio() < b.ratio(); });
  Table rows{{"speed-up", "first", "tuned", "configuration"}};
  for (const Contest& contest : contests) {
    rows.push_back({fmt::format("{:.2f}", contest.ratio()),
                    format_seconds(contest.baseline_seconds), format_seconds(contest.tuned_seconds),
                    contest.description});
  }
  return format_table(rows, rows[0].size()) +
         fmt::format("{} {}: worst {:.2f}, median {:.2f}, best {:.2f}\n\n", contests.size(), title,
                     contests.front().ratio(), contests[contests.size() / 2].ratio(),
                     contests.back().ratio());
}

int run(const Arguments& arguments) {
  Options options;
  CommandLine line("random_runs",
                   "random_runs [APP...]: tuned against the first variant, on random problems.");
  line.add_count("--seed", "Of the draws (default 1)", options.seed, 0, 1'000'000'000);
  line.add_count("--count", "Configurations per app (default 50)", options.count, 1, 100'000);
  line.add_count("--passes", "Times to run each side (default 2)", options.passes, 1, 100);
  line.add_count("--cores", "The most ranks times threads (default: all)", options.cores, 1, 4096);
  line.add("--space", "NAME", "Execution space (default: the most parallel on the host)",
           [&](const std::string& text) { options.space = text; });
  const auto names = driver::parse_or_help(line, arguments);
  if (!names) return 0;

  const driver::Launcher launcher(driver::default_launcher());
  std::vector<Contest> contests;
  for (const std::string& name : names->empty() ? driver::built_app_names() : *names) {
    const driver::AppListing app = driver::list_app(name);
    if (draws_of_apps().count(app.name) == 0) {
      if (names->empty()) continue;
      throw bad_input("benchmarks/draws.cpp has no problems for " + app.name);
    }
    Dice dice(options.seed);
    for (Index i = 0; i < options.count; ++i)
      contests.push_back(draw_contest(app, options, launcher, dice));
  }
  // The repeats of one contest lie far apart in time, so that a slow spell of the machine cannot
  // decide a contest.
  for (Index pass = 0; pass < options.passes; ++pass) {
    for (Contest& contest : contests) {
      contest.baseline_seconds =
          std::min(contest.baseline_seconds, least_seconds(contest.baseline));
      contest.tuned_seconds = std::min(contest.tuned_seconds, least_seconds(contest.tuned));
    }
  }
  const auto handicapped = std::stable_partition(
      contests.begin(), contests.end(), [](const Contest& one) { return !one.handicapped; });
  print(ranking("on equal terms", {contests.begin(), handicapped}) +
        ranking("with only tuned narrowed by --simd", {handicapped, contests.end()}));
  return 0;
}

}  // namespace
}  // namespace quartet::benchmarks

int main(int argc, char** argv) {
  return quartet::driver::run_main("random_runs", quartet::benchmarks::run, argc, argv);
}
