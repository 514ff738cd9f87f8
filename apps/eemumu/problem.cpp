#include "apps/eemumu/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/files/param_card.hpp"
#include "apps/eemumu/files/shared_text.hpp"
#include "apps/eemumu/files/streams.hpp"
#include "common/base/destination.hpp"

namespace quartet::eemumu {
namespace {

constexpr Index most_events = std::numeric_limits<Index>::max();
constexpr double default_energy = 1500;
constexpr Index default_seed = 20200805;
constexpr Index default_batch = 2048 * 256;

Index product_of_events(Index a, Index b) {
  if (a > most_events / b) throw bad_input(fmt::format("that is over {} events", most_events));
  return a * b;
}

/// A scan shares a preset out, and a run that writes its events takes far fewer.
Index preset_events(const Options& options, Preset preset) {
  const Index events = Index{1} << (22 + 4 * static_cast<int>(preset));
  if (options.verbose || !options.lhe_path.empty()) return events >> 12;
  return events / std::max<Index>(1, static_cast<Index>(options.scan.size()));
}

Index parse_number(const char* name, const std::string& text, Index most) {
  try {
    return parse_count(text, 1, most);
  } catch (const Error& error) {
    throw bad_input(fmt::format("{}: {}", name, error.what()));
  }
}

void take_original_numbers(const std::vector<std::string>& numbers, Problem& problem) {
  if (numbers.size() == 5) {
    throw bad_input(
        "date and run name the original's JSON file; leave them out and use --json FILE");
  }
  if (numbers.size() != 1 && numbers.size() != 3) {
    throw bad_input(
        fmt::format("expected [blocks threads] iterations, not '{}'", fmt::join(numbers, " ")));
  }
  if (numbers.size() == 3) {
    problem.blocks = parse_number("blocks", numbers[0], largest_batch);
    problem.threads_per_block = parse_number("threads", numbers[1], largest_batch);
  }
  problem.events =
      product_of_events(problem.batch(), parse_number("iterations", numbers.back(), most_events));
}

void choose_size(const Settings& settings, Problem& problem) {
  const Options& options = problem.options;
  if (options.numbers.empty()) {
    problem.events = options.events.value_or(preset_events(options, settings.preset));
  } else {
    take_original_numbers(options.numbers, problem);
  }
  problem.events = product_of_events(problem.events, settings.grow);
  if (options.numbers.empty()) {
    problem.threads_per_block = std::min(options.batch.value_or(default_batch), problem.events);
  }
  if (options.common && problem.batch() > CommonStream::period) {
    throw bad_input(fmt::format("--common repeats itself after {} events in an iteration",
                                CommonStream::period));
  }
}

/// Tries an output file before the run, so that a long run is not wasted.
void require_writable(const std::string& output, FileKind kind, const Options& options) {
  if (output.empty()) return;
  require_replaceable(output, kind, {options.card_path, options.read_path});
  const OutputStream trial(output);
}

void read_inputs(Problem& problem) {
  const Options& options = problem.options;
  const World& world = problem.world;
  std::optional<Model> chosen;
  if (!options.card_path.empty()) {
    parse_on_all_ranks(options.card_path, world, [&](TextReader& text) {
      chosen = read_param_card(text, options.card_path);
    });
    problem.model = *chosen;
  }
  if (!problem.reads_events()) return;
  parse_on_all_ranks(options.read_path, world, [&](TextReader& text) {
    FileEvents found =
        read_les_houches(text, options.read_path, chosen, world.rank(), world.size());
    problem.model = found.model;
    problem.events = found.count;
    problem.file_events = std::move(found.share);
  });
}

}  // namespace

Problem::Problem(const Options& given, const Settings& settings, const World& ranks)
    : options(given), world(ranks), energies(given.scan) {
  for (std::string* input : {&options.card_path, &options.read_path}) {
    if (*input == "-") *input = "/dev/stdin";
  }
  refuse_conflicts(options);
  if (energies.empty()) energies = {options.energy.value_or(default_energy)};
  if (!reads_events()) {
    choose_size(settings, *this);
  } else if (settings.grow != 1 || settings.preset != Preset::medium) {
    throw bad_input("--grow and --preset cannot take effect with --read");
  }
  source = {options.phase_space.value_or(PhaseSpace::rambo),
            static_cast<std::uint64_t>(options.seed.value_or(default_seed)),
            options.common ? batch() : 0};

  world.together([&] {
    if (world.is_root()) {
      require_writable(options.lhe_path, FileKind::events, options);
      require_writable(options.values_path, FileKind::values, options);
    }
  });
  read_inputs(*this);
  here = reads_events() ? Interval{0, static_cast<Index>(file_events.size())}
                        : even_share(events, world.size(), world.rank());
  if (settings.precision == Precision::float32 && model.z_width < 1e-6 * model.z_mass) {
    throw bad_input("DECAY 23 is lost in the rounding of the Z's mass in float; use double");
  }
}

void Problem::report_progress(Meter& meter, Index point, Index next_event) const {
  const auto points = static_cast<Index>(energies.size());
  const Index per_point = std::max<Index>(here.size() / points, 1);  // so that nothing overflows
  const Index done = std::min((next_event - here.begin) / points, per_point);
  meter.report_progress(point * per_point + done, points * per_point);
}

Properties Problem::properties() const {
  Properties properties{{"events", events}};
  if (reads_events()) {
    properties.emplace_back("read", options.read_path);
  } else {
    if (options.scan.empty()) {
      properties.emplace_back("energy", energies[0]);
    } else {
      properties.emplace_back(
          "scan", fmt::format("{}:{}:{}", energies[0], energies.back(), energies.size()));
    }
    properties.emplace_back("phase_space", name_of(source.phase_space, phase_space_names));
    properties.emplace_back("generator", std::string(options.common ? "common" : "philox"));
    properties.emplace_back("seed", static_cast<Index>(source.seed));
    if (options.common) properties.emplace_back("batch", batch());
  }
  if (reads_events() || !options.card_path.empty()) {
    properties.insert(properties.end(), {{"inverse_alpha", model.inverse_alpha},
                                         {"fermi_constant", model.fermi_constant},
                                         {"z_mass", model.z_mass},
                                         {"z_width", model.z_width}});
  }
  return properties;
}

}  // namespace quartet::eemumu
