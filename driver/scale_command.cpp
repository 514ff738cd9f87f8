#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "common/base/config.hpp"
#include "common/base/error.hpp"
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

/// The launcher is told to oversubscribe, so nothing else would keep it from swamping the machine.
void require_room_for(Index ranks, Index cores) {
  constexpr Index most_ranks_per_core = 64;
  const Index most = most_ranks_per_core * cores;
  if (ranks <= most) return;
  throw machine_limit(fmt::format("--ranks {}: this machine takes at most {}, which is {} per core",
                                  ranks, most, most_ranks_per_core));
}

std::vector<Job> jobs_of(const AppListing& app, const ScaleOptions& options,
                         const Arguments& app_options) {
  refuse_among(app_options, {"--threads", "--json"});
  if (options.weak) refuse_among(app_options, {"--grow"});
  const std::vector<Index> all_ranks =
      options.ranks.empty() ? std::vector<Index>{1} : options.ranks;
  const std::vector<Index> all_threads =
      options.threads.empty() ? std::vector<Index>{1} : options.threads;
  Index base_cores = 0;  // a weak study's --grow counts multiples of this
  for (const Index ranks : all_ranks) {
    for (const Index threads : all_threads) base_cores = std::gcd(base_cores, ranks * threads);
  }
  std::optional<Launcher> launcher;
  if (!options.ranks.empty()) launcher.emplace(options.launcher);
  // A dry run is for another machine, whose cores we do not know.
  const bool is_here = !options.dry_run && (!launcher || launcher->is_local());

  Record record;
  record.app = app.name;
  record.config.variant = lower_case(value_of(app_options, "--variant").value_or("tuned"));
  record.config.space = {
      lower_case(value_of(app_options, "--space").value_or(app.spaces.back().name))};
  std::vector<Job> jobs;
  for (const Index ranks : all_ranks) {
    if (is_here) require_room_for(ranks, app.cores);
    for (const Index threads : all_threads) {
      record.ranks = static_cast<int>(ranks);
      record.config.threads = static_cast<int>(threads);
      const bool fits = !is_here || ranks * threads <= app.cores;
      Arguments command;
      if (launcher) command = launcher->prefix(app, ranks, threads, fits);
      if (!launcher && fits) command = thread_binding(app);
      command.insert(command.end(), {app.path, "--threads", std::to_string(threads)});
      if (options.weak)
        command.insert(command.end(), {"--grow", std::to_string(ranks * threads / base_cores)});
      jobs.push_back({record, command + app_options});
    }
  }
  return jobs;
}

/// Prints the jobs as a shell script.
void print_script(const std::vector<Job>& jobs, const ResultOptions& options) {
  const std::string folder = options.folder.empty() ? "." : options.folder;
  const Arguments output{"--json", folder + "/results.jsonl"};
  print(shell_text({"mkdir", "-p", folder}) + "\n");
  for (Index pass = 0; pass < options.passes; ++pass) {
    for (const Job& job : jobs) print(shell_text(job.command + output) + "\n");
  }
}

/// Makes a table for each series. A lone point or a run that died is in no series, and is then
/// shown in a summary of all runs.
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
  line.add("--ranks", "N,N,...", "Numbers of ranks",
           [&](const std::string& text) { options.ranks = parse_counts(text, 1, 1 << 24); });
  line.add("--threads", "N,N,...", "Threads per rank (default 1)",
           [&](const std::string& text) { options.threads = parse_counts(text, 1, most_threads); });
  line.add_flag("--weak", "Grow the work with the cores", options.weak);
  line.add("--launcher", "COMMAND", "Such as srun (default: the build's mpiexec)",
           [&](const std::string& text) { options.launcher = text; });
  line.add_flag("--dry-run", "Print the commands, for a job script", options.dry_run);
  result_options.declare(line);
  const auto [own, app_options] = split_at_dashes(arguments);
  const auto names = parse_or_help(line, own);
  if (!names) return 0;
  if (names->size() != 1) throw bad_input("scale needs one app; its options go after --");
  if (options.ranks.empty() && options.threads.empty())
    throw bad_input("scale needs --ranks or --threads, such as --ranks 1,2,4");

  const std::vector<Job> jobs = jobs_of(list_app(names->front()), options, app_options);
  if (options.dry_run) {
    print_script(jobs, result_options);
    return 0;
  }
  Results results(result_options, app_options);
  for (Index pass = 0; pass < result_options.passes; ++pass) {
    for (const Job& job : jobs) {
      if (interrupt() == 0) results.add(run_job(job, result_options.timeout_seconds));
    }
  }
  return results.finish(format_tables(pooled(results.runs())));
}

}  // namespace quartet::driver
