#pragma once

// Turns text into values. Each parse_ function throws bad_input, saying what it expected.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/index.hpp"

namespace quartet {

std::string lower_case(std::string_view text);

/// Throws bad_input for the bytes of a binary, compressed or UTF-16 file.
void require_text(std::string_view bytes);

/// The number that the whole text spells, if it is a finite one.
std::optional<double> to_real(std::string_view text);

double parse_real(std::string_view text);

/// A whole number in [least, most], which may be spelled 1e6.
Index parse_count(std::string_view text, Index least, Index most);

/// Whole numbers in [least, most], separated by commas or by x.
std::vector<Index> parse_counts(std::string_view text, Index least, Index most);

/// Three positive whole numbers, X,Y,Z.
Index3 parse_triple(std::string_view text, Index most);

/// The position of the text among the names, in any letter case.
std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& names);

}  // namespace quartet
