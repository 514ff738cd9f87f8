#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/base/error.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// A grid with `growth` times the cells. Each prime factor, the largest first, stretches the
/// shortest axis, so the grid stays near a cube.
inline Index3 grown(Index3 size, Index growth, Index longest_axis) {
  std::vector<Index> factors;
  for (Index prime = 2; growth > 1; ++prime) {
    for (; growth % prime == 0; growth /= prime) factors.insert(factors.begin(), prime);
  }
  for (const Index factor : factors) {
    Index& shortest = *std::min_element(size.rbegin(), size.rend());
    shortest *= factor;
    if (shortest > longest_axis)
      throw bad_input("--grow makes an axis longer than " + std::to_string(longest_axis) +
                      " cells");
  }
  return size;
}

}  // namespace quartet
