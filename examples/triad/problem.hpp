#pragma once

#include "common/harness/settings.hpp"
#include "common/mpi/world.hpp"
#include "examples/triad/options.hpp"

namespace quartet::triad {

/// What every variant solves.
struct Problem {
  Problem(const Options& options, const Settings& settings, const World& ranks)
      : world(ranks),
        length(options.length.value_or(Index{1} << (20 + 4 * static_cast<int>(settings.preset))) *
               settings.grow),
        first_here(share_begin(length, ranks.size(), ranks.rank())),
        count_here(share_begin(length, ranks.size(), ranks.rank() + 1) - first_here) {}

  const World& world;
  Index length;
  Index first_here;
  Index count_here;
};

}  // namespace quartet::triad
