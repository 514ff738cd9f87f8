#include "driver/property_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <type_traits>

namespace quartet::driver {
namespace {

std::string text_named(const Properties& properties, const std::string& name) {
  const auto is_before = [&](const auto& property) { return property.first < name; };
  const auto found = std::partition_point(properties.begin(), properties.end(), is_before);
  return found != properties.end() && found->first == name ? exact_text(found->second) : "(none)";
}

void add_differing_names(const Properties& these, const Properties& those, Names& names) {
  for (const auto& [name, value] : these) {
    if (exact_text(value) != text_named(those, name)) names.insert(name);
  }
}

}  // namespace

std::string exact_text(const Property& property) {
  if (const auto* const text = std::get_if<std::string>(&property)) return *text;
  const auto spell = [](const auto& value) {
    if constexpr (std::is_arithmetic_v<std::decay_t<decltype(value)>>) {
      return fmt::format("{}", value);
    } else {
      return fmt::format("{}", fmt::join(value, ","));
    }
  };
  return std::visit(spell, property);
}

std::string exact_text(const Properties& properties, const Names* only) {
  std::string text;
  for (const auto& [name, value] : properties) {
    if (only != nullptr && only->count(name) == 0) continue;
    text.append(text.empty() ? "" : ", ").append(name).append(" ").append(exact_text(value));
  }
  return text;
}

std::string with_label(const std::string& text, const std::string& label) {
  return label.empty() ? text : text + " [" + label + "]";
}

Names varying_names(const std::vector<const Properties*>& lists) {
  Names names;
  for (std::size_t i = 1; i < lists.size(); ++i) {
    if (*lists[i] == *lists[i - 1]) continue;
    add_differing_names(*lists[i], *lists[i - 1], names);
    add_differing_names(*lists[i - 1], *lists[i], names);
  }
  return names;
}

std::vector<std::string> changes_between(const Properties& before, const Properties& after) {
  std::vector<std::string> changes;
  for (const std::string& name : varying_names({&before, &after})) {
    if (name == "date") continue;
    changes.push_back(name + ": " + text_named(before, name) + " -> " + text_named(after, name));
  }
  return changes;
}

}  // namespace quartet::driver
