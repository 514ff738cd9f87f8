#include <fmt/format.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/record/report.hpp"
#include "driver/apps.hpp"
#include "driver/launcher.hpp"
#include "driver/process.hpp"
#include "driver/results.hpp"

namespace quartet::driver {
namespace {

struct RunOptions {
  Preset preset = Preset::medium;
  std::optional<Space> space;
  bool all_variants = false;
};

std::vector<Job> jobs_of(const AppListing& app, const RunOptions& options,
                         const Arguments& app_options) {
  refuse_among(app_options, {"--variant", "--space", "--json"});
  const Arguments binding = thread_binding();
  std::vector<Job> jobs;
  for (const std::string& space : app.spaces) {
    const auto variants = app.variants_by_space.find(space);
    if (variants == app.variants_by_space.end() ||
        (options.space && space != name_of(*options.space, space_names)))
      continue;
    for (const std::string& variant : variants->second) {
      if (!options.all_variants && variant != variants->second.front() && variant != "tuned")
        continue;
      Job& job = jobs.emplace_back(Job{app.name,
                                       variant,
                                       space,
                                       1,
                                       1,
                                       {app.path, "--space", space, "--variant", variant,
                                        "--preset", name_of(options.preset, preset_names)}});
      if (space != "serial")
        job.command.insert(job.command.begin(), binding.begin(), binding.end());
      job.command.insert(job.command.end(), app_options.begin(), app_options.end());
    }
  }
  if (jobs.empty()) throw machine_limit(fmt::format("{} is not built for that --space", app.name));
  return jobs;
}

}  // namespace

int run_command(const Arguments& arguments) {
  RunOptions options;
  ResultOptions result_options;
  CommandLine line(
      "quartet run",
      "quartet run [APP...] [-- app options]: runs the apps, or all, on every built space.");
  line.start_group("Options");
  line.add_choice<Preset>("--preset", "The apps' standard size (default medium)", options.preset,
                          preset_names);
  line.add_choice<Space>("--space", "Only this space", options.space, space_names);
  line.add_flag("--all-variants", "Every variant, not only the baseline and tuned",
                options.all_variants);
  result_options.declare(line);
  const auto [own, app_options] = split_at_dashes(arguments);
  const auto names = parse_or_help(line, own);
  if (!names) return 0;

  std::vector<Job> jobs;
  for (const std::string& name : names->empty() ? built_app_names() : *names) {
    for (const Job& job : jobs_of(list_app(name), options, app_options)) jobs.push_back(job);
  }
  Results results(result_options);
  std::map<std::string, Json> ceilings;  // by space
  for (Index pass = 0; pass < result_options.passes; ++pass) {
    for (Job job : jobs) {
      if (interrupt() != 0) break;
      if (ceilings[job.space].is_null()) job.command.emplace_back("--roofline");
      ceilings[job.space] = results.add(job, ceilings[job.space]);
    }
  }
  const auto table = summary_table(pooled(results.runs()));
  return results.finish("\n" + format_table(table, table[0].size()));
}

}  // namespace quartet::driver
