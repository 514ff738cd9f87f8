#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace quartet::driver {

/// Named values of a record, such as its tuning, as text.
using Traits = std::map<std::string, std::string>;
using Names = std::set<std::string>;

/// "name value, name value"
std::string describe(const Traits& traits);

/// The same, for those of the names that it has.
std::string describe(const Traits& traits, const Names& names);

/// "text [label]", or without a label the text alone.
std::string with_label(const std::string& text, const std::string& label);

/// The names that do not have one value in all of them.
Names varying_names(const std::vector<Traits>& all);

/// "name: before -> after", for each value that differs.
std::vector<std::string> changes_between(const Traits& before, const Traits& after);

}  // namespace quartet::driver
