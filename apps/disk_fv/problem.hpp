#pragma once

#include <functional>
#include <string>

#include "apps/disk_fv/options.hpp"
#include "apps/disk_fv/problem/disk.hpp"
#include "apps/disk_fv/problem/scheme.hpp"
#include "common/harness/settings.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"

namespace quartet::disk_fv {

/// Fills all nz columns of a row of the final field, with zeros outside the disk. Several threads
/// call it at once.
using RowReader = std::function<void(Index y, double* row)>;

/// What every variant solves.
struct Problem {
  /// Throws if the options describe no problem. Collective.
  Problem(const Options& options, const Settings& settings, const World& ranks);

  const World& world;
  Disk disk;
  Scheme scheme;
  Precision precision;
  std::string output_path;

  Properties properties() const;
  /// Writes the file of --output, if there is one. This rank gives `rows`. Collective.
  void write_output(const Interval& rows, const RowReader& read_row) const;
};

}  // namespace quartet::disk_fv
