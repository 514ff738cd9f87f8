#pragma once

// Parameter cards in the SLHA format.

#include <string>

#include "apps/eemumu/files/text_reader.hpp"
#include "apps/eemumu/physics/model.hpp"

namespace quartet::eemumu {

/// Throws bad_input, with the card's `name` and the entry, if one is missing or unphysical.
Model read_param_card(TextReader& text, const std::string& name);

/// A card that is read back as exactly this model.
std::string param_card_of(const Model& model);

}  // namespace quartet::eemumu
