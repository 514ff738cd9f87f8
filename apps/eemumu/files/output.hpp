#pragma once

#include "apps/eemumu/problem.hpp"

namespace quartet::eemumu {

/// Writes what -v, --lhe and --values ask for. `sums` and `file_values` are this rank's. No variant
/// keeps the events that it generated, so the first rank makes them again. Collective.
void write_files(const Problem& problem, Precision precision, const std::vector<Sums>& sums,
                 const std::vector<double>& file_values);

}  // namespace quartet::eemumu
