#include "apps/kripke_sweep/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/grid/growth.hpp"
#include "common/io/field_file.hpp"

namespace quartet::kripke_sweep {
namespace {

/// More than any machine holds, and few enough that no offset in bytes overflows.
constexpr double most_values = 1e16;

Index3 zones_of(const Options& options, const Settings& settings) {
  const Index side = Index3{10, 16, 32}[static_cast<int>(settings.preset)];
  const Index3 zones =
      grown(options.zones.value_or(Index3{side, side, side}), settings.grow, longest_axis);
  const Index per_zone =
      options.groups * std::max(options.quadrature.directions, moment_count(options.legendre));
  if (volume(zones) * static_cast<double>(per_zone) > most_values) {
    throw machine_limit(
        fmt::format("{} zones of {} values do not fit in memory", fmt::join(zones, "x"), per_zone));
  }
  if (!finds_source(zones)) {
    throw bad_input(fmt::format("--zones {} is too coarse: no zone has a share of the source",
                                fmt::join(zones, ",")));
  }
  return zones;
}

}  // namespace

Problem::Problem(const Options& given, const Settings& settings, const World& ranks)
    : world(ranks),
      options(given),
      most_iterations(given.iterations.value_or(given.tolerance ? 1000 : 10)),
      directions(make_directions(given.quadrature)) {
  grid.size = zones_of(options, settings);
  grid.procs = choose_procs(grid.size, world.size(), options.procs);
  grid.rank = world.rank();
  block = grid.block();
  if (!options.output_path.empty()) require_writable(world, options.output_path);
}

Streaming<double> Problem::streaming(const Direction& direction) const {
  const auto along = [&](int axis) {
    return 2 * std::abs(direction.cosines[axis]) / zone_width(axis);
  };
  return {along(0), along(1), along(2), along(0) + along(1) + along(2)};
}

Facts Problem::facts() const {
  const Index polar = options.quadrature.polar;
  Facts facts{{"zones", grid.size},
              {"groups", groups()},
              {"quad", polar == 0 ? fmt::format("{}", direction_count())
                                  : fmt::format("{}:{}", polar, direction_count() / polar)},
              {"legendre", options.legendre},
              {"sigt", std::vector<double>(options.sigt.begin(), options.sigt.end())},
              {"sigs", std::vector<double>(options.sigs.begin(), options.sigs.end())},
              {"scattering", name_of(options.scattering, scattering_names)},
              {"niter", most_iterations},
              {"pmethod", name_of(options.method, method_names)}};
  if (options.tolerance) facts.emplace_back("tolerance", *options.tolerance);
  if (is_lagged()) facts.emplace_back("zset", options.zone_sets.value_or(Index3{1, 1, 1}));
  return facts;
}

}  // namespace quartet::kripke_sweep
