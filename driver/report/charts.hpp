#pragma once

// Inline SVG, each with its legend.

#include <string>
#include <vector>

#include "driver/scaling.hpp"

namespace quartet::driver {

/// The longest kernel of each run, under ceilings that they share.
std::string roofline_chart(const Ceilings& ceilings, const std::vector<const Run*>& runs);

std::string scaling_chart(const Series& series);

}  // namespace quartet::driver
