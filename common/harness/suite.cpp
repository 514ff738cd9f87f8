#include "common/harness/suite.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "common/base/destination.hpp"
#include "common/harness/autotune.hpp"
#include "common/harness/ceilings.hpp"
#include "common/harness/information.hpp"
#include "common/harness/placement.hpp"
#include "common/harness/sampling.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"
#include "common/machine/cpu.hpp"
#include "common/record/build_info.hpp"
#include "common/record/report.hpp"
#include "common/simd/widths.hpp"

namespace quartet {
namespace {

/// This tells builds apart even where their commit and flags agree.
std::string executable_hash() {
  return fmt::format("{:016x}",
                     std::hash<std::string>()(File::open_to_read("/proc/self/exe").contents()));
}

/// The parts of the record that all variants share.
Record start_record(const AppInfo& info, const Settings& settings, const Space& space,
                    const Placement& placement, const World& world) {
  Record record;
  record.app = info.name;
  record.rate_unit = info.rate_unit;
  record.ranks = world.size();
  record.grow = settings.grow;
  record.grown_from = settings.grown_from;
  for (const VariantInfo& variant : info.variants) {
    if (space.is_in(variant.where) && record.baseline.empty()) record.baseline = variant.name;
  }
  record.config.space = space;
  record.config.precision = settings.precision;
  record.config.threads = host_threads();
  record.config.threads_on_node = placement.threads_on_node;
  record.config.gpu_aware_mpi = settings.gpu_aware_mpi;
#if !defined(NDEBUG) || !defined(__OPTIMIZE__)
  record.cautions.emplace_back("debug build");
#endif
  if (std::string_view(build_info::flags).find("-fsanitize") != std::string_view::npos)
    record.cautions.emplace_back("sanitizer build");
  for (const std::string& caution : placement.cautions) record.cautions.push_back(caution);
  record.environment = build_properties();
  record.environment.emplace_back("executable", executable_hash());
  record.environment.emplace_back("cpu", cpu_name());
  if (space.on_device) {
    if (world.any(world.ranks_on_node() > gpu_count()))
      record.cautions.emplace_back("more ranks than visible GPUs");
    record.environment.emplace_back("gpu", current_gpu().name);
    record.environment.emplace_back("gpu_aware_mpi", settings.gpu_aware_mpi);
  }
  record.environment.emplace_back("binding", placement.binding);
  record.environment.emplace_back("date",
                                  fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  return record;
}

/// Records that were appended to a field file, or to records of the other format, would spoil it.
void require_separate_files(const Settings& settings, std::vector<std::string> others) {
  for (const std::string& records : {settings.json_path, settings.csv_path}) {
    for (const std::string& other : others) {
      if (!same_file(records, other)) continue;
      throw bad_input(
          fmt::format("'{}' is named twice; records need a file of their own", records));
    }
    others.push_back(records);
  }
}

/// Puts in the record why its run cannot go ahead. A fault of our own ends the program instead.
void note_refusal(const Error& error, Record& record) {
  if (error.code() == ExitCode::internal_fault) throw error;
  record.status = error.code() == ExitCode::bad_input ? Status::skipped : Status::error;
  record.reason = error.what();
}

/// Throws if a run met an error, so that its reason is printed as one.
ExitCode exit_code_of(const std::vector<Record>& records) {
  const auto last_with = [&](Status status) {
    return std::find_if(records.rbegin(), records.rend(),
                        [&](const Record& record) { return record.status == status; });
  };
  if (last_with(Status::failed) != records.rend()) return ExitCode::check_failed;
  if (const auto broken = last_with(Status::error); broken != records.rend())
    throw machine_limit(broken->reason);
  return ExitCode::passed;
}

/// Completes the configuration for one variant, or throws if the variant cannot run in it.
void configure(Config& config, const VariantInfo& variant, std::optional<int> simd_bits,
               const Settings& settings) {
  config.variant = variant.name;
  if (!config.space.is_in(variant.where))
    throw bad_input(fmt::format("variant {} does not run on {}", variant.name, config.space.name));
  if (variant.explicit_simd && !config.space.on_device) {
    config.simd_bits = simd_bits.value_or(simd::widest_bits);
  } else if (simd_bits || settings.all_widths) {
    throw bad_input(
        fmt::format("--simd cannot take effect in variant {}, which leaves vectors to the compiler",
                    variant.name));
  }
}

/// A run has one plan, or several with --autotune. If it has none, its record says why.
struct Run {
  Record record;
  std::vector<Choice> choices;

  bool can_go() const { return !choices.empty(); }
};

/// Plans every run before any is timed. Throws if none of them can go ahead.
std::vector<Run> plan_runs(const App& app, const Record& shared, const Settings& settings,
                           const World& world) {
  std::vector<Run> runs;
  for (const VariantInfo& variant : app.info().variants) {
    if (settings.variant != "all" && settings.variant != variant.name) continue;
    std::vector<std::optional<int>> widths{settings.simd_bits};
    if (settings.all_widths && variant.explicit_simd) {
      const auto built = simd::built_widths();
      widths.assign(built.begin(), built.end());
    }
    for (const std::optional<int>& simd_bits : widths) {
      Run& run = runs.emplace_back(Run{shared, {}});
      try {
        configure(run.record.config, variant, simd_bits, settings);
        run.choices = plan_choices(app, run.record.config, settings.autotune, world);
      } catch (const Error& error) {
        note_refusal(error, run.record);
      }
    }
  }
  if (std::any_of(runs.begin(), runs.end(), std::mem_fn(&Run::can_go))) return runs;
  const Record& last = runs.back().record;
  throw last.status == Status::skipped ? bad_input(last.reason) : machine_limit(last.reason);
}

/// Returns false if the machine could not finish the run, after which no other is started.
bool carry_out(Run& run, bool writes_output, const Settings& settings, const World& world) {
  if (!run.can_go()) return true;
  try {
    const Plan& plan = settings.autotune ? quickest_plan(run.choices, settings, world, run.record)
                                         : run.choices.front().plan;
    execute(plan, {settings.repeat, settings.warmup, settings.few_samples}, writes_output, world,
            run.record);
    return true;
  } catch (const Error& error) {
    if (error.code() == ExitCode::bad_input) throw;  // a bad file is bad for every variant
    note_refusal(error, run.record);
    return false;
  }
}

}  // namespace

ExitCode run_suite(App& app, const Settings& settings, const Space& space, const World& world,
                   std::optional<File> standard_output) {
  const Placement placement = inspect_placement(world);
  Record shared = start_record(app.info(), settings, space, placement, world);
  const Workload workload = in_region("set-up", [&] { return app.set_up(settings, world); });
  world.together([&] { require_separate_files(settings, workload.files); });
  shared.problem = workload.problem;
  shared.items = workload.items;
  std::vector<Run> runs = plan_runs(app, shared, settings, world);
  const Run* const writer = &*std::find_if(runs.rbegin(), runs.rend(), std::mem_fn(&Run::can_go));

  // Only the root rank stores records and prints, but every rank must learn if that fails.
  const auto on_root = [&](const auto& action) {
    world.together([&] {
      if (world.is_root()) action();
    });
  };
  const auto show = [&](const std::string& text) { on_root([&] { print(text); }); };
  std::optional<RecordSink> sink;
  on_root([&] { sink.emplace(settings.json_path, settings.csv_path, std::move(standard_output)); });

  std::vector<Record> records;
  const auto run_each = [&] {
    std::optional<Ceilings> ceilings;
    if (settings.roofline) {
      const Region region("ceilings");
      ceilings = measure_ceilings(shared.config, placement.cache_bytes, world);
    }
    for (Run& run : runs) {
      const bool finished = carry_out(run, &run == writer, settings, world);
      run.record.ceilings = ceilings;
      const auto report = [&] {
        if (records.empty()) show(format_heading(run.record));
        if (run.record.ran() || finished) show(format_run(run.record));
        if (run.record.ran()) show(app.epilogue(run.record));
      };
      do_both([&] { on_root([&] { sink->add(run.record); }); }, report);
      records.push_back(run.record);
      if (!finished) break;
    }
  };
  do_both(run_each, [&] { on_root([&] { sink->finish(); }); });
  if (settings.all_widths) {
    show(format_width_comparison(records));
  } else if (records.size() > 1) {
    show(format_comparison(records));
  }
  return exit_code_of(records);
}

}  // namespace quartet
