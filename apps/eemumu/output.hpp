#pragma once

// What a run writes once it has passed. Both functions are collective.

#include <vector>

#include "apps/eemumu/variants/variants.hpp"

namespace quartet::eemumu {

/// For -v and --lhe. No variant keeps its events, so the first rank makes them again. `sums` are
/// this rank's.
void write_events(const Problem& problem, const Method& method, const std::vector<Sums>& sums);

/// For --values, from those of this rank's events.
void write_values(const Problem& problem, const std::vector<double>& values);

}  // namespace quartet::eemumu
