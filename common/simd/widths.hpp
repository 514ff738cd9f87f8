#pragma once

#include <type_traits>
#include <vector>

namespace quartet::simd {

/// The widest vectors of the build's CPU target. Width 0 is scalar code.
inline constexpr int widest_bits =
#if defined(__AVX512F__)
    512;
#elif defined(__AVX__)
    256;
#elif defined(__SSE2__) || defined(__aarch64__)
    128;
#else
    0;
#endif

constexpr int lanes_of(int bits, int value_bytes) { return bits == 0 ? 1 : bits / 8 / value_bytes; }

inline std::vector<int> built_widths() {
  std::vector<int> widths{0};
  for (int bits = 128; bits <= widest_bits; bits *= 2) widths.push_back(bits);
  return widths;
}

/// Calls `action` with a built width as a compile-time constant.
template <int Bits = widest_bits, class Action>
auto with_width(int bits, Action&& action) {
  if constexpr (Bits > 0) {
    if (bits < Bits) return with_width < Bits == 128 ? 0 : Bits / 2 > (bits, action);
  }
  return action(std::integral_constant<int, Bits>{});
}

}  // namespace quartet::simd
