#include "apps/stencil3d/problem.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/stencil3d/inputs.hpp"
#include "common/grid/growth.hpp"

namespace quartet::stencil3d {
namespace {

/// More than any machine holds, and few enough that no offset in bytes overflows.
constexpr double most_cells = 1e15;

Index3 size_of(const Options& options, const Settings& settings, const FieldHeader* header) {
  const Index side = Index{128} << static_cast<int>(settings.preset);
  const Index3 unless_given = header != nullptr ? *header->size : Index3{side, side, side};
  const Index3 size = grown(options.size.value_or(unless_given), settings.grow, longest_axis);
  if (volume(size) > most_cells) {
    throw machine_limit(fmt::format("{} cells do not fit in memory", fmt::join(size, "x")));
  }
  return size;
}

}  // namespace

Problem::Problem(const Options& options, const Settings& settings, const World& ranks)
    : world(ranks),
      scheme{options.equation, options.order / 2, options.cfl},
      steps(options.steps),
      precision(settings.precision),
      output_path(options.output_path) {
  if (!scheme.is_wave() && !options.velocity_path.empty()) {
    throw bad_input("--velocity cannot take effect without --equation wave");
  }
  std::optional<Inputs> inputs;
  world.together([&] { inputs.emplace(options); });
  input_paths = inputs->paths();
  if (!output_path.empty()) require_writable(world, output_path, inputs->paths_to_keep());

  const FieldHeader* const header = inputs->sized_header();
  const Index3 size = size_of(options, settings, header);
  shape_ = {size, precision, inputs->geometry(), header != nullptr && header->flat};
  // Cuts between whole bricks let tuned send its halos without packing them.
  grid = {size, choose_procs(size, world.size(), options.procs), options.boundary, world.rank(),
          scheme.radius};
  world.together([&] {
    if (inputs->initial) initial.emplace(std::move(*inputs->initial), shape_, grid.block());
    if (inputs->velocity) velocity.emplace(std::move(*inputs->velocity), shape_, grid.block());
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
