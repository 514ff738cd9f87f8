#include "common/base/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "common/base/error.hpp"

namespace quartet {
namespace {

/// Counts are parsed as long double, which accepts 1e6 and holds every 64-bit integer exactly.
template <class Real>
std::optional<Real> to_number(std::string_view text) {
  const auto is_padding = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_padding(text.front())) text.remove_prefix(1);
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Real value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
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

void require_text(std::string_view bytes) {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw bad_input("it is not plain text; unpack it, or save it as UTF-8");
}

std::optional<double> to_real(std::string_view text) {
  if (const auto value = to_number<double>(text)) return value;
  const auto tiny = to_number<long double>(text);  // too small for a double, but finite
  if (tiny && std::abs(*tiny) < 1) return static_cast<double>(*tiny);
  return std::nullopt;
}

double parse_real(std::string_view text) {
  if (const auto value = to_real(text)) return *value;
  throw bad_input(fmt::format("'{}' is not a finite number", text));
}

Index parse_count(std::string_view text, Index least, Index most) {
  const auto number = to_number<long double>(text);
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
