#include "apps/stencil3d/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/stencil3d/inputs.hpp"
#include "common/grid/growth.hpp"

namespace quartet::stencil3d {
namespace {

/// More than any machine holds, and few enough that no offset in bytes overflows.
constexpr double most_cells = 1e15;

Index3 size_of(const Options& options, const Settings& settings, const Inputs& inputs) {
  const Index side = Index{128} << static_cast<int>(settings.preset);
  const Index3 unless_given = inputs.size.value_or(Index3{side, side, side});
  const Index3 size = grown(options.size.value_or(unless_given), settings.grow, longest_axis);
  if (volume(size) > most_cells) {
    throw machine_limit(fmt::format("{} cells do not fit in memory", fmt::join(size, "x")));
  }
  return size;
}

/// Refuses a time step so short that its effect would be lost in round-off.
void require_resolved_step(const Scheme& scheme, Precision precision) {
  // At these, a step of the wave changes even the roughest field by only some hundred ulps.
  const bool in_float = precision == Precision::float32;
  const double least_cfl = in_float ? 0.002 : 1e-7;
  if (scheme.cfl >= least_cfl) return;
  throw bad_input(fmt::format("--cfl {} is below {}, where {} loses the steps in round-off{}",
                              scheme.cfl, least_cfl, name_of(precision, precision_names),
                              in_float ? "; use --precision double" : ""));
}

}  // namespace

Problem::Problem(const Options& options, const Settings& settings, const World& ranks)
    : world(ranks),
      scheme{options.equation, options.order / 2, options.cfl},
      steps(options.steps),
      precision(settings.precision),
      coefficients(scheme, precision),
      output_path(options.output_path) {
  require_resolved_step(scheme, precision);
  if (!scheme.is_wave() && !options.velocity_path.empty()) {
    throw bad_input("--velocity cannot take effect without --equation wave");
  }
  std::optional<Inputs> inputs;
  world.together([&] { inputs.emplace(options); });
  files = inputs->paths;
  files.push_back(output_path);
  if (!output_path.empty()) require_writable(world, output_path, inputs->paths_to_keep);

  const Index3 size = size_of(options, settings, *inputs);
  shape = {size, precision, inputs->geometry.value_or(GridGeometry{}), inputs->flat};
  grid.size = size;
  grid.procs = choose_procs(size, world.size(), options.procs);
  grid.boundary = options.boundary;
  grid.rank = world.rank();
  grid.grain = scheme.radius;  // cuts between whole bricks let tuned send its halos unpacked
  world.together([&] {
    if (inputs->initial) initial.emplace(std::move(*inputs->initial), shape, grid.block());
    if (inputs->velocity) velocity.emplace(std::move(*inputs->velocity), shape, grid.block());
  });
}

Properties Problem::properties() const {
  Properties properties{{"equation", name_of(scheme.equation, equation_names)},
                        {"order", Index{2} * scheme.radius},
                        {"size", grid.size},
                        {"steps", steps},
                        {"boundary", name_of(grid.boundary, boundary_names)},
                        {"cfl", scheme.cfl}};
  if (initial) properties.emplace_back("initial", initial->name());
  if (velocity) properties.emplace_back("velocity", velocity->name());
  return properties;
}

}  // namespace quartet::stencil3d
