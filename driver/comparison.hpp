#pragma once

// Decides whether runs became faster or slower. Noise is the standard deviation of the logarithm of
// a process's median time, so 0.04 is 4%.

#include <array>
#include <string_view>
#include <vector>

#include "driver/pairing.hpp"

namespace quartet::driver {

enum class Change {
  same,
  faster,
  maybe_faster,
  maybe_slower,
  slower,
  broken,
  missing,
  still_broken,
  not_comparable,
  added
};
inline constexpr std::array<std::string_view, 10> change_names{
    "same",      "faster",  "maybe faster", "maybe slower",   "slower",
    "now fails", "missing", "still fails",  "not comparable", "new"};

struct Judgement {
  Pair pair;
  Change change = Change::same;
  /// If the change is within the noise, this many passes on each side would show whether it is
  /// real.
  Index passes_to_settle = 0;
};

struct Comparison {
  std::vector<Judgement> rows;
  Index timed_rows = 0;  ///< the rows that passed on both sides
  double noise = 0;
  bool is_noise_measured = false;  ///< false if no run has a second process

  Index count(Change change) const;
  /// Counts the rows that are slower, now fail or are missing.
  Index regressions() const;
  /// Returns 1 for a regression, otherwise 3 if a run may be slower, and otherwise 0.
  int exit_code() const;
};

/// `threshold` is the relative change in time that matters.
Comparison compare(const std::vector<Pair>& pairs, double threshold);

}  // namespace quartet::driver
