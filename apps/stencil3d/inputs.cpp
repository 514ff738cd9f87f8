#include "apps/stencil3d/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "common/base/error.hpp"

namespace quartet::stencil3d {
namespace {

/// The stencil assumes the same spacing along all axes. An axis with a single value has none.
void require_cubic_cells(const StoredField& field) {
  constexpr double rounding = 1e-3;  // ASCII VTK gives coordinates to only six digits
  if (!field.header.geometry) return;
  const auto& spacing = field.header.geometry->spacing;
  const Index3& size = *field.header.size;
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    if (size[a] == 1 || size[b] == 1) continue;
    if (std::abs(std::abs(spacing[a]) - std::abs(spacing[b])) <= rounding * std::abs(spacing[a]))
      continue;
    throw bad_input(
        fmt::format("{}: its spacing is {}, but the stencil needs cubic cells; resample it",
                    field.name, fmt::join(spacing, " x ")));
  }
}

void require_same_directions(const StoredField& one, const StoredField& other) {
  if (!one.header.geometry || !other.header.geometry) return;
  for (int axis = 0; axis < 3; ++axis) {
    if (one.header.geometry->spacing[axis] * other.header.geometry->spacing[axis] >= 0) continue;
    throw bad_input(
        fmt::format("{} and {} run opposite ways along {}, by the signs of their spacing", one.name,
                    other.name, "xyz"[axis]));
  }
}

std::optional<StoredField> open_if_named(const std::string& name, const ArrayRequest& request) {
  if (name.empty()) return std::nullopt;
  StoredField field = open_field(name, request);
  require_cubic_cells(field);
  return field;
}

}  // namespace

Inputs::Inputs(const Options& options)
    : initial(open_if_named(options.initial_path, {{"u"}, options.size})),
      velocity(open_if_named(options.velocity_path, {{"velocity", "speed", "vp"}, options.size})) {
  if (initial && velocity) require_same_directions(*initial, *velocity);
  for (const std::optional<StoredField>* field : {&initial, &velocity}) {
    if (!*field) continue;
    const FieldHeader& header = (*field)->header;
    if (!size && header.size) {
      size = header.size;
      flat = header.flat;
    }
    if (!geometry) geometry = header.geometry;
    paths.push_back((*field)->file.path());
    if (field == &velocity || header.has_other_arrays) paths_to_keep.push_back(paths.back());
  }
}

}  // namespace quartet::stencil3d
