#include "common/grid/files/vtk/byte_order.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace quartet::vtk {
namespace {

/// Picks some values other than zero, from places that are spread over the whole array.
std::vector<double> sample_of(std::string_view file, const Encoding& encoding, Index count) {
  constexpr Index run = 1024;
  const Index gap = run * ceil_div(count, 64 * run);
  std::vector<double> sample;
  for (Index shift = 0; shift < gap && sample.empty(); shift += run) {
    for (Index first = shift; first < count; first += gap) {
      std::array<double, run> values{};
      encoding.decode(&file[encoding.byte_of(first)], std::min(run, count - first), values.data());
      std::copy_if(values.begin(), values.end(), std::back_inserter(sample),
                   [](double value) { return value != 0; });
    }
  }
  return sample;
}

/// Reversed bytes put a real's last digits into its exponent, which is then extreme, or jumps at
/// random from one value to the next.
bool are_ordinary_reals(const std::vector<double>& sample, double largest_ordinary) {
  double largest = 0;
  std::size_t jumps = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    largest = std::fmax(largest, std::abs(sample[i]));
    if (i > 0 && !(std::abs(std::logb(sample[i] / sample[i - 1])) < 24)) ++jumps;
  }
  return largest < largest_ordinary && largest > 1 / largest_ordinary && 2 * jumps < sample.size();
}

/// Reversed bytes put a small integer's digits into its upper half.
bool are_small_integers(const std::vector<double>& sample, int bytes) {
  return std::all_of(sample.begin(), sample.end(),
                     [&](double value) { return std::abs(value) < std::ldexp(1, 4 * bytes); });
}

}  // namespace

bool looks_little_endian(std::string_view file, const Values& values) {
  const NumberType type = values.encoding.type;
  if (values.is_text || type.bytes < 4) return false;
  const std::vector<double> stored = sample_of(file, values.encoding, values.count);
  if (stored.empty()) return false;
  const std::vector<double> reversed =
      sample_of(file, {values.encoding.first_byte, type, false}, values.count);
  if (type.kind != NumberType::real)
    return !are_small_integers(stored, type.bytes) && are_small_integers(reversed, type.bytes);
  return !are_ordinary_reals(stored, type.bytes == 4 ? 1e37 : 1e100) &&
         are_ordinary_reals(reversed, 1e20);
}

}  // namespace quartet::vtk
