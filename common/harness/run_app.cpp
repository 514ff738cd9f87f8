// Start-up: from the command line to a running Kokkos, and from an error to an exit code.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "common/harness/app.hpp"
#include "common/harness/information.hpp"
#include "common/harness/placement.hpp"
#include "common/harness/suite.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/mpi/launcher.hpp"
#include "common/simd/widths.hpp"

namespace quartet {
namespace {

using Arguments = std::vector<std::string>;

/// Moves the --kokkos-* flags out of the arguments. The one for threads, which versions of Kokkos
/// spell differently, becomes --threads.
Arguments take_kokkos_flags(Arguments& arguments) {
  for (std::string& argument : arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name == "--kokkos-threads" || name == "--kokkos-num-threads")
      argument.replace(0, name.size(), "--threads");
  }
  const auto first = std::stable_partition(
      arguments.begin(), arguments.end(),
      [](const std::string& argument) { return argument.rfind("--kokkos-", 0) != 0; });
  Arguments flags(first, arguments.end());
  arguments.erase(first, arguments.end());
  return flags;
}

/// The arguments without those that differ between the points of a weak-scaling study.
std::string shared_arguments(const Arguments& arguments) {
  const Arguments varying{"--grow", "--threads", "--json", "--csv"};
  Arguments shared;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = arguments[i].substr(0, arguments[i].find('='));
    if (std::count(varying.begin(), varying.end(), name) == 0) {
      shared.push_back(arguments[i]);
    } else if (name == arguments[i]) {
      ++i;
    }
  }
  return fmt::format("{}", fmt::join(shared, " "));
}

/// What to print in place of a run, if the user only asked a question.
std::optional<std::string> answer(const AppInfo& info, const Settings& settings,
                                  const CommandLine& command_line) {
  if (settings.help)
    return command_line.help() +
           "Flags that start with --kokkos- go to Kokkos; --kokkos-help lists them.\n";
  if (settings.version) return version_text(info);
  if (!settings.list) return std::nullopt;
  if (!settings.csv_path.empty() || (!settings.json_path.empty() && settings.json_path != "-")) {
    throw bad_input("--list writes no records; use it alone or with --json -");
  }
  return settings.json_path == "-" ? list_json(info) : list_text(info);
}

Space choose_space(const Settings& settings) {
  const std::vector<Space> built = built_spaces();
  const std::string name = settings.space.value_or(built.back().name);
  const auto found = std::find(built.begin(), built.end(), Space{name});
  if (found == built.end()) {
    throw machine_limit(
        fmt::format("the {} space is not in this build; --list shows those that are", name));
  }
  const Space& space = *found;
  if (space.is_serial() && settings.threads.value_or(1) > 1) {
    throw bad_input("--threads cannot take effect on the serial space, which has one");
  }
  if (space.on_device && (settings.simd_bits || settings.all_widths))
    throw bad_input("--simd cannot take effect on " + name);
  if (!space.on_device && settings.gpu_aware_mpi)
    throw bad_input("--gpu-aware-mpi cannot take effect on " + name + ", which is not a GPU");
  return space;
}

void require_supported(const AppInfo& info, const Settings& settings) {
  if (std::count(info.precisions.begin(), info.precisions.end(), settings.precision) == 0) {
    throw bad_input(fmt::format("--precision {} is not offered by this app",
                                name_of(settings.precision, precision_names)));
  }
  if (settings.few_samples && settings.repeat)
    throw bad_input("--few-samples cannot take effect with --repeat");
  if (settings.simd_bits > simd::widest_bits) {
    throw machine_limit(fmt::format("--simd {}: this build's CPU target has at most {} bits",
                                    *settings.simd_bits, simd::widest_bits));
  }
}

/// Under the launcher of another MPI, each process would run the whole problem alone. The first of
/// them then throws, and the others return true.
bool is_stray_rank(const World& world) {
  const std::optional<LaunchedAs> launched = launched_as();
  if (!launched || launched->ranks <= 1 || world.size() > 1) return false;
  if (launched->rank > 0) return true;
  throw bad_input(
      fmt::format("the launcher started {} ranks, but each would run alone; use a launcher of this "
                  "build's MPI ({})",
                  launched->ranks, World::library()));
}

ExitCode start_and_run(App& app, const Settings& settings, Arguments kokkos_flags,
                       const World& world) {
  // A launcher may kill the first rank before it prints, if another exits with an error.
  if (is_stray_rank(world)) return ExitCode::passed;
  require_supported(app.info(), settings);
  const Space space = choose_space(settings);
  const int threads = choose_threads(settings.threads, space, world);
  std::optional<File> standard_output;
  if (settings.json_path == "-" || settings.csv_path == "-")
    standard_output = reserve_standard_output();

  const bool kokkos_help =
      std::count(kokkos_flags.begin(), kokkos_flags.end(), "--kokkos-help") > 0;
  if (kokkos_help && !world.is_root()) kokkos_flags.clear();
  std::optional<Runtime> runtime;
  world.together([&] {
    runtime.emplace(world, space, threads, kokkos_flags);
    if (settings.threads && host_threads() != threads) {
      throw bad_input(fmt::format("--threads {} cannot take effect: Kokkos started {}", threads,
                                  host_threads()));
    }
  });
  if (kokkos_help) return ExitCode::passed;
  return run_suite(app, settings, space, world, std::move(standard_output));
}

/// Starts MPI, in `world`, only if there is something to run. A question is thus answered even
/// where MPI cannot start, as on some login nodes or in an srun step without PMI.
ExitCode run_command(App& app, Arguments arguments, std::optional<World>& world) {
  const AppInfo info = app.info();
  const Arguments kokkos_flags = take_kokkos_flags(arguments);
  std::vector<std::string> variant_names;
  for (const VariantInfo& variant : info.variants) variant_names.push_back(variant.name);

  Settings settings;
  CommandLine command_line(info.name, info.summary);
  app.declare_options(command_line);
  declare_settings(command_line, variant_names, settings);
  command_line.parse(app.translate(arguments));
  if (settings.grown_from) settings.grown_from = shared_arguments(arguments);
  for (std::string* path : {&settings.json_path, &settings.csv_path}) {
    if (is_standard_output(*path)) *path = "-";
  }
  const std::optional<std::string> text = answer(info, settings, command_line);
  if (!text) return start_and_run(app, settings, kokkos_flags, world.emplace());
  if (launched_as().value_or(LaunchedAs()).rank == 0) print(*text);
  return ExitCode::passed;
}

}  // namespace

int run_app(App& app, int argc, char** argv) {
  ignore_signals_of_failed_writes();
  std::optional<World> world;
  try {
    return static_cast<int>(run_command(app, Arguments(argv + 1, argv + argc), world));
  } catch (const Error& error) {
    if (!world) world.emplace();  // so that one rank reports a bad option, under any launcher
    if (world->is_root()) print_error(app.info().name, error.what());
    return static_cast<int>(error.code());
  } catch (const std::exception& failure) {  // the other ranks may not have met this one
    const Error error = as_error(failure);
    print_error(app.info().name, error.what());
    if (world) world->abort(error.code());
    return static_cast<int>(error.code());
  }
}

}  // namespace quartet
