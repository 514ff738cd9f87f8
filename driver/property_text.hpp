#pragma once

// Spells out and compares the properties of records, such as their tuning. Values are compared by
// their text, so 1.0 equals 1. Properties must be sorted by name, as record_from gives them.

#include <set>
#include <string>
#include <vector>

#include "common/record/properties.hpp"

namespace quartet::driver {

using Names = std::set<std::string>;

/// Unlike the apps' printed report, this keeps every digit, so different values never look alike.
std::string exact_text(const Property& property);

/// Spells the properties as "name value, name value". Given `only`, it leaves out all other names.
std::string exact_text(const Properties& properties, const Names* only = nullptr);

/// Returns "text [label]", or the text alone if the label is empty.
std::string with_label(const std::string& text, const std::string& label);

/// Finds the names that do not have the same value in all the lists.
Names varying_names(const std::vector<const Properties*>& lists);

/// Returns "name: before -> after" for each value that differs, apart from the date.
std::vector<std::string> changes_between(const Properties& before, const Properties& after);

}  // namespace quartet::driver
