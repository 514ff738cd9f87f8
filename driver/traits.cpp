#include "driver/traits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace quartet::driver {
namespace {

void append(std::string& text, const Traits::value_type& trait) {
  text.append(text.empty() ? "" : ", ").append(trait.first).append(" ").append(trait.second);
}

}  // namespace

std::string describe(const Traits& traits) {
  std::string text;
  for (const auto& trait : traits) append(text, trait);
  return text;
}

std::string describe(const Traits& traits, const Names& names) {
  std::string text;
  for (const auto& trait : traits) {
    if (names.count(trait.first) > 0) append(text, trait);
  }
  return text;
}

std::string with_label(const std::string& text, const std::string& label) {
  return label.empty() ? text : text + " [" + label + "]";
}

Names varying_names(const std::vector<Traits>& all) {
  std::vector<std::pair<std::string, std::string>> unshared;
  for (std::size_t i = 1; i < all.size(); ++i) {
    std::set_symmetric_difference(all[i - 1].begin(), all[i - 1].end(), all[i].begin(),
                                  all[i].end(), std::back_inserter(unshared));
  }
  Names names;
  for (const auto& trait : unshared) names.insert(trait.first);
  return names;
}

std::vector<std::string> changes_between(const Traits& before, const Traits& after) {
  std::vector<std::string> changes;
  if (before == after) return changes;
  for (const std::string& name : varying_names({before, after})) {
    const auto value = [&](const Traits& traits) {
      return traits.count(name) > 0 ? traits.at(name) : "(none)";
    };
    changes.push_back(fmt::format("{}: {} -> {}", name, value(before), value(after)));
  }
  return changes;
}

}  // namespace quartet::driver
