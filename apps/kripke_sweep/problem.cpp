#include "apps/kripke_sweep/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/grid/files/field_file.hpp"
#include "common/grid/growth.hpp"

namespace quartet::kripke_sweep {
namespace {

/// This many values are more than any machine holds, and few enough that no offset in bytes
/// overflows.
constexpr double most_values = 1e16;

std::string quadrature_name(const QuadratureChoice& choice) {
  return choice.is_dummy() ? fmt::format("{}", choice.directions)
                           : fmt::format("{}:{}", choice.polar, choice.azimuths());
}

/// The smallest product set that integrates the harmonics up to an order exactly, and has at least
/// the angles of another. With fewer, the higher moments of the scattering create particles.
QuadratureChoice exact_to_order(Index order, const QuadratureChoice& least) {
  const Index steps = ceil_div(order + 1, 4);
  const Index polar = std::max(least.polar, 2 * steps);
  return {polar * std::max(least.azimuths(), 4 * steps), polar};
}

QuadratureChoice quadrature_of(const Options& options) {
  constexpr QuadratureChoice physical{96, 8};  // as many directions as Kripke's dummy set
  const bool is_dense = options.scattering == Scattering::dense;
  const Index order = scattering_order(options);
  if (!options.quadrature) {
    const bool needs_physics = is_dense || !options.probes.empty() || !options.output_path.empty();
    return needs_physics ? exact_to_order(order, physical) : QuadratureChoice{};
  }
  const QuadratureChoice& given = *options.quadrature;
  if (!is_dense) return given;
  const QuadratureChoice enough = exact_to_order(order, given.is_dummy() ? physical : given);
  if (!given.is_dummy() && given.directions == enough.directions) return given;
  throw bad_input(
      fmt::format("--quad {} {}, so --scattering dense would not conserve particles; use --quad {}",
                  quadrature_name(given),
                  given.is_dummy() ? "is Kripke's dummy set"
                                   : fmt::format("is too coarse for --legendre {}", order),
                  quadrature_name(enough)));
}

Index3 zones_of(const Options& options, const Settings& settings, Index directions) {
  const Index side = Index3{10, 16, 32}[static_cast<int>(settings.preset)];
  const Index3 zones =
      grown(options.zones.value_or(Index3{side, side, side}), settings.grow, longest_axis);
  const Index per_zone = options.groups * std::max(directions, moment_count(options.legendre));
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
      simd_width_given(settings.simd_bits || settings.all_widths),
      quadrature(quadrature_of(given)),
      directions(make_directions(quadrature)) {
  grid.size = zones_of(options, settings, direction_count());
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

Properties Problem::properties() const {
  Properties properties{{"zones", grid.size},
                        {"groups", groups()},
                        {"quad", quadrature_name(quadrature)},
                        {"legendre", options.legendre},
                        {"sigt", std::vector<double>(options.sigt.begin(), options.sigt.end())},
                        {"sigs", std::vector<double>(options.sigs.begin(), options.sigs.end())},
                        {"scattering", name_of(options.scattering, scattering_names)},
                        {"niter", most_iterations},
                        {"pmethod", name_of(options.method, method_names)}};
  if (options.tolerance) {
    properties.emplace_back("tolerance", *options.tolerance);
    properties.emplace_back("stop_on", std::string("remaining error"));
  }
  if (is_lagged()) properties.emplace_back("zset", options.zone_sets.value_or(Index3{1, 1, 1}));
  return properties;
}

std::vector<Index> Medium::zones_with(int material) const {
  std::vector<Index> zones;
  for (std::size_t zone = 0; zone < shares.size(); ++zone) {
    if (shares[zone][material] > 0) zones.push_back(static_cast<Index>(zone));
  }
  return zones;
}

Index Medium::material_zones(Index run) const {
  Index count = 0;
  for (auto begin = shares.begin(), end = begin; begin != shares.end(); begin = end) {
    end = begin + std::min<Index>(run, shares.end() - begin);
    for (int m = 0; m < material_count; ++m) {
      if (std::any_of(begin, end, [m](const PerMaterial& zone) { return zone[m] > 0; }))
        count += end - begin;
    }
  }
  return count;
}

}  // namespace quartet::kripke_sweep
