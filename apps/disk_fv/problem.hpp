#pragma once

#include <string>

#include "apps/disk_fv/disk.hpp"
#include "apps/disk_fv/options.hpp"
#include "apps/disk_fv/scheme.hpp"
#include "common/harness/settings.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"

namespace quartet::disk_fv {

/// What every variant solves.
struct Problem {
  /// Collective. Throws if the options describe no problem.
  Problem(const Options& options, const Settings& settings, const World& ranks);

  const World& world;
  Disk disk;
  Scheme scheme;
  Precision precision;
  std::string output_path;

  Properties properties() const;
};

}  // namespace quartet::disk_fv
