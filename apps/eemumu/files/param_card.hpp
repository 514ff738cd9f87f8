#pragma once

#include <string>

#include "apps/eemumu/model.hpp"

namespace quartet::eemumu {

/// Reads an SLHA card. Throws bad_input, naming the entry, if one is missing or unphysical.
Model read_param_card(const std::string& path);

}  // namespace quartet::eemumu
