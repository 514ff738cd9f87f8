#pragma once

#include <optional>

#include "apps/stencil3d/options.hpp"
#include "common/grid/files/stored_field.hpp"

namespace quartet::stencil3d {

/// The user's field files with their headers read, before the grid is known.
struct Inputs {
  /// Refuses cells that are not cubes, and files whose axes run opposite ways. Not collective.
  explicit Inputs(const Options& options);

  /// Of the first file that tells its size. A raw file does not.
  const FieldHeader* sized_header() const;
  /// Of the first file that has one, for the output to keep.
  GridGeometry geometry() const;
  std::vector<std::string> paths() const;
  /// The output may replace only a file that holds just the start.
  std::vector<std::string> paths_to_keep() const;

  std::optional<StoredField> initial;
  std::optional<StoredField> velocity;
};

}  // namespace quartet::stencil3d
