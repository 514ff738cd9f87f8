#pragma once

#include <algorithm>
#include <utility>

#include "common/base/index.hpp"

namespace quartet {

/// The indices from `begin` up to but not including `end`.
struct Interval {
  Index begin = 0;
  Index end = 0;

  constexpr Index size() const { return end > begin ? end - begin : 0; }
  constexpr bool empty() const { return end <= begin; }
  constexpr bool contains(Index i) const { return begin <= i && i < end; }
  constexpr Interval widened(Index by) const { return {begin - by, end + by}; }
  constexpr Interval within(const Interval& other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  /// As Kokkos::subview takes it.
  constexpr std::pair<Index, Index> pair() const { return {begin, end}; }
};

/// One part, when `count` items are shared out as evenly as they can be.
constexpr Interval even_share(Index count, Index parts, Index part) {
  return {share_begin(count, parts, part), share_begin(count, parts, part + 1)};
}

}  // namespace quartet
