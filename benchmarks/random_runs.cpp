// Times tuned against each app's first variant on random configurations, and lists the worst first.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <limits>

#include "benchmarks/draws.hpp"
#include "common/base/error.hpp"
#include "common/base/units.hpp"
#include "common/machine/cpu.hpp"
#include "common/record/report.hpp"
#include "common/record/sink.hpp"
#include "common/simd/widths.hpp"
#include "driver/apps.hpp"
#include "driver/launcher.hpp"
#include "driver/process.hpp"
#include "driver/record_reader.hpp"

namespace quartet::benchmarks {
namespace {

using driver::Arguments;

constexpr double timeout_seconds = 300;

struct Options {
  Index seed = 1;
  Index count = 50;
  Index passes = 2;
  Index cores = physical_cores();
  Space space{"openmp"};
  std::string launcher = driver::default_launcher();
};

Arguments operator+(Arguments words, const Arguments& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// One configuration, and the least time that each side has taken.
struct Contest {
  std::string description;
  Arguments baseline, tuned;
  bool handicapped = false;  ///< tuned alone is held to narrower vectors than the build has
  double baseline_seconds = std::numeric_limits<double>::infinity();
  double tuned_seconds = std::numeric_limits<double>::infinity();

  double ratio() const { return baseline_seconds / tuned_seconds; }
};

/// Empty for the default, which most draws take.
Arguments draw_width(const Options& options, Dice& dice) {
  const std::vector<int> widths = simd::built_widths();
  const int bits = widths[dice.below(static_cast<Index>(widths.size()))];
  if (dice.below(3) > 0 || bits == simd::widest_bits || options.space.on_device) return {};
  return {"--simd", bits == 0 ? "scalar" : std::to_string(bits)};
}

Contest draw_contest(const driver::AppListing& app, const Options& options,
                     const std::optional<driver::Launcher>& launcher, Dice& dice) {
  const Index cores = dice.size(1, options.cores);
  const Index ranks =
      dice.below(2) == 0 && launcher ? dice.size(std::min<Index>(2, cores), cores) : 1;
  const Index threads = !options.space.is_serial() && !options.space.on_device ? cores / ranks : 1;
  const std::string space = options.space.name;
  const Draws& draws = draws_of_apps().at(app.name);
  const Arguments problem = draws.problem(ranks, dice) +
                            Arguments{"--space", space, "--threads", std::to_string(threads)};
  const Arguments width = draw_width(options, dice);

  if (app.variants_by_space.count(space) == 0) throw machine_limit(space + " is not built");
  const std::string& baseline = app.variants_by_space.at(space).front();
  const Arguments command =
      (ranks > 1 ? launcher->prefix(ranks, threads, true) : driver::thread_binding()) +
      Arguments{app.path, "--json", "-", "--repeat", "3"} + problem;
  return {fmt::format("{}{} {}", ranks > 1 ? fmt::format("mpirun -n {} ", ranks) : "", app.name,
                      fmt::join(problem + width, " ")),
          command + Arguments{"--variant", baseline} +
              (draws.first_variant_has_widths ? width : Arguments{}),
          command + width, !width.empty() && !draws.first_variant_has_widths};
}

/// Throws unless the run passes its checks.
double least_seconds(const Arguments& command) {
  const driver::Outcome outcome = driver::run_process(command, timeout_seconds);
  std::vector<std::string> complaints;
  const std::vector<driver::Run> runs = driver::parse_runs(outcome.out, "its output", complaints);
  if (runs.size() != 1 || !runs[0].passed()) {
    throw Error(ExitCode::check_failed,
                fmt::format("{} did not pass: {}{}", driver::shell_text(command), outcome.ending,
                            outcome.err));
  }
  return *std::min_element(runs[0].samples.begin(), runs[0].samples.end());
}

std::string ranking(const std::string& title, std::vector<Contest> contests) {
  if (contests.empty()) return "";
  std::stable_sort(contests.begin(), contests.end(),
                   [](const Contest& a, const Contest& b) { return a.ratio() < b.ratio(); });
  std::vector<std::vector<std::string>> rows{{"speed-up", "first", "tuned", "configuration"}};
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
  line.start_group("Options");
  line.add_count("--seed", "Of the draws (default 1)", options.seed, 0, 1'000'000'000);
  line.add_count("--count", "Configurations per app (default 50)", options.count, 1, 100'000);
  line.add_count("--passes", "Times to run each side (default 2)", options.passes, 1, 100);
  line.add_count("--cores", "The most ranks times threads (default: all)", options.cores, 1, 4096);
  line.add("--space", "NAME", "Execution space (default openmp)", [&](const std::string& text) {
    options.space = {lower_case(text), lower_case(text) == "cuda"};
  });
  const auto names = driver::parse_or_help(line, arguments);
  if (!names) return 0;

  std::optional<driver::Launcher> launcher;
  if (!options.launcher.empty()) launcher.emplace(options.launcher);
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
  // Passes lie far apart, so that a slow spell of the machine cannot decide a contest.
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
  try {
    return quartet::benchmarks::run({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    const quartet::Error error = quartet::as_error(failure);
    quartet::print_error("random_runs", error.what());
    return static_cast<int>(error.code());
  }
}
