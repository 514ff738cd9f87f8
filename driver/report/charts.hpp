#pragma once

// Draws charts as inline SVG, each followed by its legend.

#include <string>
#include <vector>

#include "driver/scaling.hpp"

namespace quartet::driver {

/// Plots the longest kernel of each run, under the ceilings that the runs share.
std::string roofline_chart(const Ceilings& ceilings, const Group& runs);

std::string scaling_chart(const Series& series);

}  // namespace quartet::driver
