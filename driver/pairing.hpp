#pragma once

#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

/// What --across allows to differ between the two runs of a pair.
struct Across {
  bool threads = false;
  bool space = false;
  bool variant = false;
};

/// A run of OLD and one of NEW. Either is null if the other has no partner.
struct Pair {
  const Run* before = nullptr;
  const Run* after = nullptr;

  bool both_passed() const {
    return before != nullptr && after != nullptr && before->passed() && after->passed();
  }
};

/// Gives each pool its most alike partner, in the order of `before`. Every pool is in a pair.
std::vector<Pair> pair_runs(const std::vector<Run>& before, const std::vector<Run>& after,
                            const Across& across = {});

}  // namespace quartet::driver
