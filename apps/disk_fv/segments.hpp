#pragma once

#include <vector>

#include "common/base/index.hpp"

namespace quartet {

/// Consecutive values of an array that go to, or come from, another rank.
struct Segment {
  int peer = 0;
  Index first = 0;
  Index length = 0;
};

inline Index length_of(const std::vector<Segment>& segments) {
  Index length = 0;
  for (const Segment& segment : segments) length += segment.length;
  return length;
}

/// One rank's part in an exchange.
struct Segments {
  std::vector<Segment> sends;
  std::vector<Segment> receives;

  Index length() const { return length_of(sends) + length_of(receives); }
};

}  // namespace quartet
