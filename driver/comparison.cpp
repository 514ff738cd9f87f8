#include "driver/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quartet::driver {
namespace {

/// With fewer, even samples that do not overlap cannot reach the significance.
constexpr std::size_t fewest_samples = 5;
constexpr double significance = 0.02;

/// How far a shared machine may drift between two runs, beyond the threshold.
constexpr double drift = 0.25;

/// Whether nothing differs but the time at which the same program ran.
bool is_rerun(const Run& before, const Run& after) {
  auto environment = before.environment;
  if (environment.count("executable") == 0 || after.environment.count("date") == 0) return false;
  const std::string& date = after.environment.at("date");
  return std::exchange(environment["date"], date) != date && environment == after.environment;
}

/// A disturbed machine shifts a whole process, however tight its samples. So the quickest samples
/// must differ too, and every process of one side must be slower than every one of the other.
bool is_slower(const Run& slow, const Run& quick, double threshold) {
  const auto exceeds = [&](double fraction) {
    return quantile(slow.samples, fraction) > (1 + threshold) * quantile(quick.samples, fraction);
  };
  return exceeds(0.5) && exceeds(0) && quantile(slow.medians, 0) > quantile(quick.medians, 1) &&
         rank_test(slow.samples, quick.samples) < significance;
}

}  // namespace

double rank_test(const std::vector<double>& a, const std::vector<double>& b) {
  std::vector<double> all = a;
  all.insert(all.end(), b.begin(), b.end());
  std::sort(all.begin(), all.end());
  double rank_sum = 0;
  for (const double value : a) {
    const auto [first, last] = std::equal_range(all.begin(), all.end(), value);
    rank_sum += static_cast<double>((first - all.begin()) + (last - all.begin()) + 1) / 2;
  }
  double ties = 0;
  for (auto first = all.begin(), last = first; first != all.end(); first = last) {
    last = std::upper_bound(first, all.end(), *first);
    ties += std::pow(static_cast<double>(last - first), 3) - static_cast<double>(last - first);
  }
  const auto m = static_cast<double>(a.size());
  const auto n = static_cast<double>(all.size());
  const double variance = m * (n - m) / 12 * (n + 1 - ties / (n * (n - 1)));
  const double excess = std::abs(rank_sum - m * (n + 1) / 2) - 0.5;
  return excess > 0 ? std::erfc(excess / std::sqrt(2 * variance)) : 1;
}

Change judge_change(const Run& before, const Run& after, double threshold) {
  if (before.passed() && (after.status == "failed" || after.status == "error"))
    return Change::broken;
  if (!before.passed() || !after.passed()) return Change::not_comparable;
  if (std::min(before.samples.size(), after.samples.size()) < fewest_samples)
    return Change::too_few_samples;
  const double margin = threshold + (is_rerun(before, after) ? drift : 0);
  if (is_slower(after, before, margin)) return Change::slower;
  if (is_slower(before, after, margin)) return Change::faster;
  const double ratio = after.seconds() / before.seconds();
  const bool close = std::max(ratio, 1 / ratio) <= 1 + threshold;
  const bool sharp = std::max(spread(before.samples), spread(after.samples)) <= 2 * threshold;
  return close && sharp ? Change::same : Change::too_noisy;
}

}  // namespace quartet::driver
