#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/index.hpp"

namespace quartet {

/// The tunings that --autotune tries: all combinations of the values that are given to `vary`.
template <class Tuning>
class TuningGrid {
 public:
  struct Point {
    Tuning tuning;
    std::string flags;  ///< the options that select it
  };

  explicit TuningGrid(const Tuning& users_choices)
      : points_{{users_choices, ""}}, defaults_(points_[0]) {}

  /// Tries each of the values for one member of Tuning, unless the user has set that member.
  /// `flags_of(value)` gives the options that select a value.
  template <class Member, class FlagsOf>
  TuningGrid& vary(Member Tuning::*member, std::vector<Member> values, const FlagsOf& flags_of) {
    if (const Member chosen = defaults_.tuning.*member) {
      values = {chosen};
      add_flags(defaults_, flags_of(chosen));
    }
    std::vector<Point> combined;
    for (const Point& point : points_) {
      for (const Member value : values) {
        combined.push_back(point);
        combined.back().tuning.*member = value;
        add_flags(combined.back(), flags_of(value));
      }
    }
    points_ = combined;
    varied_ = true;
    return *this;
  }

  TuningGrid& vary(const std::string& option, std::optional<Index> Tuning::*member,
                   const std::vector<Index>& values) {
    return vary(member, {values.begin(), values.end()}, [&](const std::optional<Index>& value) {
      return option + " " + std::to_string(*value);
    });
  }

  /// The combinations, and then the default tuning. There are none if nothing was varied.
  std::vector<Point> points() const {
    if (!varied_) return {};
    std::vector<Point> all = points_;
    all.push_back(defaults_);
    return all;
  }

 private:
  static void add_flags(Point& point, const std::string& flags) {
    point.flags += (point.flags.empty() || flags.empty() ? "" : " ") + flags;
  }

  std::vector<Point> points_;
  Point defaults_;
  bool varied_ = false;
};

}  // namespace quartet
