#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

enum class Change { same, faster, slower, too_noisy, too_few_samples, broken, not_comparable };
inline constexpr std::array<std::string_view, 7> change_names{
    "same", "faster", "slower", "too noisy", "too few samples", "now fails", "not comparable"};

/// The two-sided p-value of the Mann-Whitney test, by its normal approximation with ties.
double rank_test(const std::vector<double>& a, const std::vector<double>& b);

/// `threshold` is the relative change in time that matters.
Change judge_change(const Run& before, const Run& after, double threshold);

}  // namespace quartet::driver
