#include "common/harness/settings.hpp"

#include "common/kokkos_ext/vendor.hpp"

namespace quartet {
namespace {

constexpr Index most_samples = 1'000'000;
constexpr Index most_growth = 1 << 24;

void declare_variant(CommandLine& command_line, std::vector<std::string> names,
                     std::string& variant) {
  names.emplace_back("all");
  command_line.add("--variant", CommandLine::alternatives({names.begin(), names.end()}),
                   "How to solve it (default tuned); all compares each with the first",
                   [&variant, names](const std::string& text) {
                     variant = names[parse_choice(text, {names.begin(), names.end()})];
                   });
}

void declare_simd(CommandLine& command_line, Settings& settings) {
  const std::vector<std::string_view> names{"auto", "scalar", "128", "256", "512", "all"};
  command_line.add(
      "--simd", CommandLine::alternatives(names),
      "Vector width of CPU kernels, in bits (default: the widest built); all compares them",
      [&settings, names](const std::string& text) {
        constexpr std::array<std::optional<int>, 6> bits{std::nullopt, 0, 128, 256, 512};
        const std::size_t choice = parse_choice(text, names);
        settings.simd_bits = bits[choice];
        settings.all_widths = names[choice] == "all";
      });
}

}  // namespace

void declare_settings(CommandLine& command_line, const std::vector<std::string>& variant_names,
                      Settings& settings) {
  command_line.start_group("Execution");
  declare_variant(command_line, variant_names, settings.variant);
  command_line.add("--space", CommandLine::alternatives(space_names),
                   "Execution space (default: the most parallel built)",
                   [&settings](const std::string& text) {
                     settings.space = space_names[parse_choice(text, space_names)];
                   });
  command_line.add_count("--threads",
                         "Threads per rank (default: OMP_NUM_THREADS, else the rank's CPUs)",
                         settings.threads, 1, most_threads);
  command_line.add_choice<Precision>("--precision", "Floating-point type (default double)",
                                     settings.precision, precision_names);
  declare_simd(command_line, settings);
  command_line.add_flag("--gpu-aware-mpi",
                        "Give MPI the GPU's memory instead of pinned host copies",
                        settings.gpu_aware_mpi);
  command_line.add_flag("--autotune", "Time the variant's candidate tunings, and run the best",
                        settings.autotune);

  command_line.start_group("Measurement");
  command_line.add_choice<Preset>("--preset", "Standard size; other options override it",
                                  settings.preset, preset_names);
  command_line.add("--grow", "N", "N times the work, for weak scaling",
                   [&settings](const std::string& text) {
                     settings.grow = parse_count(text, 1, most_growth);
                     settings.grown_from.emplace();
                   });
  command_line.add_count("--repeat", "Timed solves (default 5 to 15, stopping at 2 s)",
                         settings.repeat, 1, most_samples);
  command_line.add_count("--warmup", "Untimed solves before them (default 1)", settings.warmup, 0,
                         most_samples);
  command_line.add_flag("--few-samples", "1 to 3 timed solves, for one of several passes",
                        settings.few_samples);
  command_line.add_flag("--roofline",
                        "Measure the machine's ceilings and show kernels against them",
                        settings.roofline);
  command_line.add_file("--json", "Append records as JSON Lines; - is standard output",
                        settings.json_path);
  command_line.add_file("--csv", "Append records as CSV; - is standard output", settings.csv_path);

  command_line.start_group("Information");
  command_line.add_flag("--list", "Print the spaces and variants (as JSON with --json -)",
                        settings.list);
  command_line.add_flag("--version", "Print the version and the build", settings.version);
  command_line.add_flag("-h,--help", "Print this help", settings.help);
}

}  // namespace quartet
