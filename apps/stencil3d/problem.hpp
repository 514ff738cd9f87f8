#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/stencil3d/coefficients.hpp"
#include "apps/stencil3d/options.hpp"
#include "common/grid/files/field_file.hpp"
#include "common/harness/settings.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"

namespace quartet::stencil3d {

/// What every variant solves, with its files checked and open.
struct Problem {
  /// Collective. Throws if the options or files describe no problem.
  Problem(const Options& options, const Settings& settings, const World& ranks);

  const World& world;
  Scheme scheme;
  Index steps;
  Precision precision;
  Coefficients coefficients;
  Decomposition grid;
  FieldShape shape;                     ///< what field files must hold
  std::optional<FieldReader> initial;   ///< without it, the start is a sum of eigenmodes
  std::optional<FieldReader> velocity;  ///< without it, every cell has the same speed
  std::vector<std::string> files;       ///< the paths of all that is read or written
  std::string output_path;

  bool has_exact_solution() const { return !initial && !velocity; }
  Properties properties() const;
};

}  // namespace quartet::stencil3d
