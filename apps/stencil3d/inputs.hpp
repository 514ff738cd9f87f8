#pragma once

#include <optional>

#include "apps/stencil3d/options.hpp"
#include "common/grid/files/stored_field.hpp"

namespace quartet::stencil3d {

/// The user's field files with their headers read, before the grid is known.
struct Inputs {
  /// Refuses cells that are not cubes, and files whose axes run opposite ways. Not collective.
  explicit Inputs(const Options& options);

  std::optional<StoredField> initial;
  std::optional<StoredField> velocity;
  /// These come from the first file that tells them, which a raw file does not. The output keeps
  /// them.
  std::optional<Index3> size;
  bool flat = false;
  std::optional<GridGeometry> geometry;

  std::vector<std::string> paths;
  /// The files that the output may not replace. It may replace one that holds nothing but the
  /// start.
  std::vector<std::string> paths_to_keep;
};

}  // namespace quartet::stencil3d
