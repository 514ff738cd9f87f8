#include "common/harness/suite.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "common/base/destination.hpp"
#include "common/harness/ceilings.hpp"
#include "common/harness/execute.hpp"
#include "common/harness/information.hpp"
#include "common/harness/placement.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"
#include "common/machine/cpu.hpp"
#include "common/record/build_info.hpp"
#include "common/record/report.hpp"
#include "common/simd/widths.hpp"

namespace quartet {
namespace {

std::vector<std::string> build_cautions() {
  std::vector<std::string> cautions;
#if !defined(NDEBUG) || !defined(__OPTIMIZE__)
  cautions.emplace_back("debug build");
#endif
  if (std::string_view(build_info::flags).find("-fsanitize") != std::string_view::npos) {
    cautions.emplace_back("sanitizer build");
  }
  return cautions;
}

/// Tells builds apart even where their commit and flags agree.
std::string executable_hash() {
  return fmt::format("{:016x}",
                     std::hash<std::string>()(File::open_to_read("/proc/self/exe").contents()));
}

/// The parts of the record that all variants share.
Record start_record(const AppInfo& info, const Settings& settings, const Space& space,
                    const World& world) {
  const int threads = space.is_serial() ? 1 : host_threads();
  const Placement placement = inspect_placement(world, threads);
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
  record.config.threads = threads;
  record.config.threads_on_node = placement.threads_on_node;
  record.config.gpu_aware_mpi = settings.gpu_aware_mpi;
  record.cautions = build_cautions();
  for (const std::string& caution : placement.cautions) record.cautions.push_back(caution);
  record.environment = build_properties();
  record.environment.emplace_back("executable", executable_hash());
  record.environment.emplace_back("cpu", cpu_name());
  if (space.on_device) {
    const bool shared =
        world.reduce(Reduction::max, world.rank_on_node() >= gpu_count() ? 1 : 0) > 0;
    if (shared) record.cautions.emplace_back("more ranks than visible GPUs");
    record.environment.emplace_back("gpu", current_gpu().name);
    record.environment.emplace_back("gpu_aware_mpi", settings.gpu_aware_mpi);
  }
  record.environment.emplace_back("binding", placement.binding);
  record.environment.emplace_back("date",
                                  fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))));
  return record;
}

/// Records would spoil a field file, or each other.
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

/// A fault of our own is no refusal, and ends the program.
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

}  // namespace

void print(const World& world, const std::string& text) {
  world.together([&] {
    if (world.is_root()) print(text);
  });
}

Suite::Suite(App& app, const Settings& settings, const Space& space, const World& world)
    : app_(app), settings_(settings), world_(world) {
  const AppInfo info = app.info();
  Record shared = start_record(info, settings, space, world);
  const Workload workload = in_region("set-up", [&] { return app.set_up(settings, world); });
  world.together([&] { require_separate_files(settings, workload.files); });
  shared.problem = workload.problem;
  shared.items = workload.items;

  for (const VariantInfo& variant : info.variants) {
    if (settings.variant != "all" && settings.variant != variant.name) continue;
    if (settings.all_widths && variant.explicit_simd) {
      for (const int bits : simd::built_widths()) runs_.push_back(plan_run(variant, bits, shared));
    } else {
      runs_.push_back(plan_run(variant, settings.simd_bits, shared));
    }
  }
  if (std::none_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.can_go(); })) {
    const Record& last = runs_.back().record;
    throw last.status == Status::skipped ? bad_input(last.reason) : machine_limit(last.reason);
  }
}

Config Suite::config_of(const VariantInfo& variant, std::optional<int> simd_bits,
                        Config config) const {
  if (!config.space.is_in(variant.where)) {
    throw bad_input(fmt::format("variant {} does not run on {}", variant.name, config.space.name));
  }
  if (variant.explicit_simd && !config.space.on_device) {
    config.simd_bits = simd_bits.value_or(simd::widest_bits);
  } else if (simd_bits || settings_.all_widths) {
    throw bad_input(
        fmt::format("--simd cannot take effect in variant {}, which leaves vectors to the compiler",
                    variant.name));
  }
  return config;
}

Suite::Run Suite::plan_run(const VariantInfo& variant, std::optional<int> simd_bits,
                           Record record) const {
  Run run{std::move(record), std::nullopt, std::nullopt};
  run.record.config.variant = variant.name;
  try {
    run.record.config = config_of(variant, simd_bits, run.record.config);
    if (settings_.autotune) {
      run.tuner.emplace(app_, run.record.config, world_);
      return run;
    }
    Plan plan = app_.plan(run.record.config);
    require_memory(world_, run.record.config.space, plan.bytes, "variant " + variant.name);
    run.plan = std::move(plan);
  } catch (const Error& error) {
    note_refusal(error, run.record);
  }
  return run;
}

void Suite::carry_out(Run& run, bool writes_output) const {
  const Plan& plan = run.tuner ? run.tuner->rank(settings_, world_, run.record) : *run.plan;
  execute(plan, {settings_.repeat, settings_.warmup, settings_.few_samples}, writes_output, world_,
          run.record);
}

ExitCode Suite::run(std::optional<RecordSink>& sink) {
  std::vector<Record> records;
  do_both([&] { records = run_each(sink); },
          [&] {
            world_.together([&] {
              if (sink) sink->finish();
            });
          });
  if (settings_.all_widths) {
    print(world_, format_width_comparison(records));
  } else if (records.size() > 1) {
    print(world_, format_comparison(records));
  }
  return exit_code_of(records);
}

std::vector<Record> Suite::run_each(std::optional<RecordSink>& sink) {
  std::optional<Ceilings> ceilings;
  if (settings_.roofline) {
    const Region region("ceilings");
    ceilings = measure_ceilings(runs_.front().record.config, world_);
  }
  const Run& last_planned =
      *std::find_if(runs_.rbegin(), runs_.rend(), [](const Run& run) { return run.can_go(); });

  std::vector<Record> records;
  bool broke = false;
  for (Run& run : runs_) {
    try {
      if (run.can_go()) carry_out(run, &run == &last_planned);
    } catch (const Error& error) {
      if (error.code() == ExitCode::bad_input) throw;  // a bad file is bad for every variant
      note_refusal(error, run.record);
      broke = true;
    }
    run.record.ceilings = ceilings;
    const auto store = [&] {
      world_.together([&] {
        if (sink) sink->add(run.record);
      });
    };
    do_both(store, [&] {
      if (records.empty()) print(world_, format_heading(run.record));
      if (run.record.ran() || !broke) print(world_, format_run(run.record));
      if (run.record.ran()) print(world_, app_.epilogue(run.record));
    });
    records.push_back(run.record);
    if (broke) break;
  }
  return records;
}

}  // namespace quartet
