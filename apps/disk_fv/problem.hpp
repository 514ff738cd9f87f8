#pragma once

#include <string>

#include "apps/disk_fv/disk.hpp"
#include "apps/disk_fv/options.hpp"
#include "apps/disk_fv/scheme.hpp"
#include "common/facts.hpp"
#include "common/mpi/world.hpp"
#include "common/options/settings.hpp"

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

  Facts facts() const;
};

}  // namespace quartet::disk_fv
