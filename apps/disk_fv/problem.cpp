#include "apps/disk_fv/problem.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "apps/disk_fv/problem/super_steps.hpp"
#include "common/grid/files/field_file.hpp"

namespace quartet::disk_fv {
namespace {

Index nz_before_growth(const Options& options, const Settings& settings) {
  constexpr std::array<Index, 3> presets{129, 257, 513};
  return options.nz.value_or(presets[static_cast<std::size_t>(settings.preset)]);
}

/// Growth multiplies the cells and keeps the steps.
Index grown_nz(const Options& options, const Settings& settings) {
  const double nz = std::round(static_cast<double>(nz_before_growth(options, settings)) *
                               std::sqrt(static_cast<double>(settings.grow)));
  if (nz <= largest_nz) return static_cast<Index>(nz);
  throw bad_input(fmt::format("--grow {} takes --nz past {}", settings.grow, largest_nz));
}

Scheme choose_scheme(const Options& options, const Settings& settings, Index nz) {
  const Index base_nz = nz_before_growth(options, settings);
  double steps = euler_steps_to(options.t_final, base_nz);
  if (options.steps) steps = std::min(steps, static_cast<double>(*options.steps));
  if (steps > most_steps) {
    throw bad_input(fmt::format("--t-final {} is over {} Euler steps away at --nz {}",
                                options.t_final, most_steps, base_nz));
  }
  if (options.integrator == Integrator::euler) {
    if (options.super_steps) throw bad_input("--super-steps needs --integrator rkl2");
    return Scheme::euler(nz, static_cast<Index>(steps));
  }
  if (options.steps) {
    throw bad_input("--steps cannot stop rkl2, whose stages belong to no time; lower --t-final");
  }
  const auto euler_steps = static_cast<Index>(steps);
  const std::optional<Index> super_steps =
      options.super_steps ? options.super_steps : choose_super_steps(Disk(base_nz), euler_steps);
  return super_steps ? Scheme::rkl2(nz, euler_steps, *super_steps)
                     : Scheme::rkl2_of_one_stage(nz, euler_steps);
}

/// The last whole time at which the field's last digit is still a normal number. Soon after, the
/// field underflows: it loses its digits, and the arithmetic slows down.
double latest_time(Precision precision) {
  const double smallest = precision == Precision::float64 ? std::numeric_limits<double>::min()
                                                          : std::numeric_limits<float>::min();
  return std::floor(std::log(epsilon_of(precision) / smallest) / decay_rate);
}

void refuse_underflow(double t_final, Precision precision) {
  if (t_final <= latest_time(precision)) return;
  const bool double_serves = t_final <= latest_time(Precision::float64);
  throw bad_input(fmt::format("the solution is too small for {} after t = {}; lower --t-final{}",
                              name_of(precision, precision_names), latest_time(precision),
                              double_serves ? ", or use --precision double" : ""));
}

}  // namespace

Problem::Problem(const Options& options, const Settings& settings, const World& ranks)
    : world(ranks),
      disk(grown_nz(options, settings)),
      scheme(choose_scheme(options, settings, disk.nz())),
      precision(settings.precision),
      output_path(options.output_path) {
  // The last step may pass --t-final, and --steps or --grow may stop short of it.
  refuse_underflow(std::min(options.t_final, scheme.t_final), precision);
  if (disk.cells() < world.size()) {
    throw bad_input(fmt::format("--nz {} has fewer cells ({}) than there are ranks ({})", disk.nz(),
                                disk.cells(), world.size()));
  }
  if (!output_path.empty()) require_writable(world, output_path);
}

Properties Problem::properties() const {
  Properties properties{{"nz", disk.nz()},
                        {"t_final", scheme.t_final},
                        {"integrator", name_of(scheme.integrator, integrator_names)},
                        {"steps", scheme.sweeps()}};
  if (scheme.is_rkl2()) properties.emplace_back("super_steps", scheme.super_steps);
  return properties;
}

void Problem::write_output(const Interval& rows, const RowReader& read_row) const {
  if (output_path.empty()) return;
  const Index nz = disk.nz();
  const double width = 1 / static_cast<double>(nz);
  write_field(world, output_path, "u",
              {{nz, nz, 1}, precision, {{}, {width, width, 1}, true}, true},
              {{0, rows.begin, 0}, {nz, rows.size(), 1}},
              [&](Index y, Index /*z*/, double* row) { read_row(rows.begin + y, row); });
}

}  // namespace quartet::disk_fv
