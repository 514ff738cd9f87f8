#include "common/options/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "common/error.hpp"

namespace quartet {
namespace {

/// Long double holds every 64-bit integer exactly.
std::optional<long double> to_number(std::string_view text) {
  const std::string copy(text.substr(0, text.find_last_not_of(" \t") + 1));
  if (copy.find_first_not_of("0123456789+-.eE \t") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const long double value = std::strtold(copy.c_str(), &end);
  if (copy.empty() || *end != '\0') return std::nullopt;
  return value;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

std::optional<double> to_real(std::string_view text) {
  const auto number = to_number(text);
  if (!number || !std::isfinite(static_cast<double>(*number))) return std::nullopt;
  return static_cast<double>(*number);
}

double parse_real(std::string_view text) {
  if (const auto value = to_real(text)) return *value;
  throw bad_input(fmt::format("'{}' is not a finite number", text));
}

Index parse_count(std::string_view text, Index least, Index most) {
  const auto number = to_number(text);
  if (!number || *number != std::floor(*number) || *number < least || *number > most) {
    throw bad_input(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return static_cast<Index>(*number);
}

std::vector<Index> parse_counts(std::string_view text, Index least, Index most) {
  std::vector<Index> counts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(",xX", begin), text.size());
    counts.push_back(parse_count(text.substr(begin, end - begin), least, most));
    begin = end + 1;
  }
  return counts;
}

Index3 parse_triple(std::string_view text, Index most) {
  const auto counts = parse_counts(text, 1, most);
  if (counts.size() != 3) throw bad_input(fmt::format("'{}' is not three numbers, X,Y,Z", text));
  return {counts[0], counts[1], counts[2]};
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& names) {
  const auto found = std::find(names.begin(), names.end(), lower_case(text));
  if (found == names.end()) {
    throw bad_input(fmt::format("'{}' is not one of {}", text, fmt::join(names, ", ")));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace quartet
