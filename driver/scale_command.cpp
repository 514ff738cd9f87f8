#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "common/base/config.hpp"
#include "common/base/error.hpp"
#include "common/machine/cpu.hpp"
#include "driver/apps.hpp"
#include "driver/launcher.hpp"
#include "driver/process.hpp"
#include "driver/results.hpp"
#include "driver/scaling.hpp"

namespace quartet::driver {
namespace {

struct ScaleOptions {
  std::vector<Index> ranks;
  std::vector<Index> threads;
  bool weak = false;
  bool dry_run = false;
  std::string launcher = default_launcher();
};

/// The last value of an option among the app's.
std::string value_of(const Arguments& app_options, const std::string& name, std::string value) {
  for (std::size_t i = 0; i < app_options.size(); ++i) {
    if (app_options[i] == name && i + 1 < app_options.size()) value = app_options[i + 1];
    if (app_options[i].rfind(name + "=", 0) == 0) value = app_options[i].substr(name.size() + 1);
  }
  return lower_case(value);
}

/// The launcher is told to oversubscribe, so nothing else would keep it from swamping the machine.
void require_room_for(Index ranks) {
  constexpr Index most_ranks_per_core = 64;
  const Index most = most_ranks_per_core * physical_cores();
  if (ranks <= most) return;
  throw machine_limit(fmt::format("--ranks {}: this machine takes at most {}, which is {} per core",
                                  ranks, most, most_ranks_per_core));
}

std::vector<Job> jobs_of(const AppListing& app, const ScaleOptions& options,
                         const Arguments& app_options) {
  refuse_among(app_options, {"--threads", "--json"});
  if (options.weak) refuse_among(app_options, {"--grow"});
  const auto or_one = [](const std::vector<Index>& counts) {
    return counts.empty() ? std::vector<Index>{1} : counts;
  };
  Index base_cores = 0;
  for (const Index ranks : or_one(options.ranks)) {
    for (const Index threads : or_one(options.threads))
      base_cores = std::gcd(base_cores, ranks * threads);
  }
  std::optional<Launcher> launcher;
  if (!options.ranks.empty()) launcher.emplace(options.launcher);

  std::vector<Job> jobs;
  for (const Index ranks : or_one(options.ranks)) {
    for (const Index threads : or_one(options.threads)) {
      Job job{app.name,
              value_of(app_options, "--variant", "tuned"),
              value_of(app_options, "--space", app.spaces.back()),
              threads,
              ranks,
              {}};
      // A dry run is for another machine.
      const bool is_here = !options.dry_run && (!launcher || launcher->is_local());
      if (is_here) require_room_for(ranks);
      const bool fits = !is_here || ranks * threads <= physical_cores();
      Arguments& command = job.command;
      if (launcher) command = launcher->prefix(ranks, threads, fits);
      if (!launcher && fits) command = thread_binding();
      command.insert(command.end(), {app.path, "--threads", std::to_string(threads)});
      if (options.weak)
        command.insert(command.end(), {"--grow", std::to_string(ranks * threads / base_cores)});
      command.insert(command.end(), app_options.begin(), app_options.end());
      jobs.push_back(job);
    }
  }
  return jobs;
}

/// Runs that left no record of their own belong to no series, and a single point is none.
std::string format_tables(const std::vector<Run>& runs) {
  std::string text;
  std::size_t shown = 0;
  for (const Series& series : find_series(runs)) {
    text += "\n" + series.title() + "\n" + format_text_table(scaling_table(series));
    shown += series.points.size();
  }
  if (shown < runs.size()) text += "\n" + format_text_table(summary_table(runs));
  return text;
}

}  // namespace

int scale_command(const Arguments& arguments) {
  ScaleOptions options;
  ResultOptions result_options;
  CommandLine line(
      "quartet scale",
      "quartet scale APP [-- app options]: runs an app at every combination of ranks and threads.");
  line.start_group("Options");
  line.add("--ranks", "N,N,...", "Numbers of ranks",
           [&](const std::string& text) { options.ranks = parse_counts(text, 1, 1 << 24); });
  line.add("--threads", "N,N,...", "Threads per rank (default 1)",
           [&](const std::string& text) { options.threads = parse_counts(text, 1, most_threads); });
  line.add_flag("--weak", "Grow the work with the cores", options.weak);
  line.add("--launcher", "COMMAND", "Such as srun (default: the build's mpiexec)",
           [&](const std::string& text) { options.launcher = text; });
  line.add_flag("--dry-run", "Print the commands, for a batch script", options.dry_run);
  result_options.declare(line);
  const auto [own, app_options] = split_at_dashes(arguments);
  const auto names = parse_or_help(line, own);
  if (!names) return 0;
  if (names->size() != 1) throw bad_input("scale needs one app; its options go after --");
  if (options.ranks.empty() && options.threads.empty())
    throw bad_input("scale needs --ranks or --threads, such as --ranks 1,2,4");

  const std::vector<Job> jobs = jobs_of(list_app(names->front()), options, app_options);
  std::optional<Results> results;
  const std::string folder = result_options.folder.empty() ? "." : result_options.folder;
  if (options.dry_run) {
    print(shell_text({"mkdir", "-p", folder}) + "\n");
  } else {
    results.emplace(result_options, app_options);
  }
  for (Index pass = 0; pass < result_options.passes; ++pass) {
    for (const Job& job : jobs) {
      if (results && interrupt() == 0) results->add(run_job(job, result_options.timeout_seconds));
      if (!results)
        print(shell_text(job.command) + " " + shell_text({"--json", folder + "/results.jsonl"}) +
              "\n");
    }
  }
  if (!results) return 0;
  return results->finish(format_tables(pooled(results->runs())));
}

}  // namespace quartet::driver
