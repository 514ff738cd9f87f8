#include "apps/eemumu/results.hpp"

#include <fmt/format.h>

#include "common/record/report.hpp"

namespace quartet::eemumu {
namespace {

constexpr double picobarns_per_inverse_gev2 = 3.893793721e8;

/// What is measured at each energy.
constexpr std::array<const char*, 5> observable_names{"energy", "cross_section_pb",
                                                      "cross_section_error_pb", "afb", "afb_error"};
using Observables = std::array<double, observable_names.size()>;

double mean_of(const Sums& sums) { return sums.values / static_cast<double>(sums.normal); }

double deviation_of(const Sums& sums) {
  if (sums.min == sums.max) return 0;  // the difference below would leave round-off
  const double mean = mean_of(sums);
  return std::sqrt(std::max(sums.squares / static_cast<double>(sums.normal) - mean * mean, 0.0));
}

double error_of(const Sums& sums) { return deviation_of(sums) / std::sqrt(sums.normal); }

Observables observables_of(const Sums& sums, double energy) {
  const double to_picobarns = picobarns_per_inverse_gev2 / (16 * pi * energy * energy);
  const double afb = 2 * sums.forward_values / sums.values - 1;
  const double backward_squares = std::max(sums.squares - sums.forward_squares, 0.0);
  const double spread =
      (1 - afb) * (1 - afb) * sums.forward_squares + (1 + afb) * (1 + afb) * backward_squares;
  return {energy, mean_of(sums) * to_picobarns, error_of(sums) * to_picobarns, afb,
          std::sqrt(spread) / sums.values};
}

std::string scan_name(const char* observable) { return std::string("scan_") + observable; }

}  // namespace

std::vector<Sums> sum_over_ranks(const std::vector<Sums>& sums, const World& world) {
  std::vector<Sums> totals(sums.size());
  // This gives one column of numbers, a number for each energy, combined over the ranks.
  const auto combined = [&](Reduction reduction, const auto& number_of) {
    std::vector<double> column(sums.size());
    std::transform(sums.begin(), sums.end(), column.begin(), number_of);
    world.reduce(reduction, column);
    return column;
  };
  for (const auto real : real_members) {
    const Reduction reduction = real == &Sums::min   ? Reduction::min
                                : real == &Sums::max ? Reduction::max
                                                     : Reduction::sum;
    const auto column = combined(reduction, std::mem_fn(real));
    for (std::size_t i = 0; i < sums.size(); ++i) totals[i].*real = column[i];
  }
  // Counts travel in halves, which doubles hold exactly.
  for (const auto count : count_members) {
    const auto low = combined(Reduction::sum, [&](const Sums& s) { return s.*count & 0xffffffff; });
    const auto high = combined(Reduction::sum, [&](const Sums& s) { return s.*count >> 32; });
    for (std::size_t i = 0; i < sums.size(); ++i) {
      totals[i].*count = (static_cast<Index>(high[i]) << 32) + static_cast<Index>(low[i]);
    }
  }
  return totals;
}

Properties results_of(const Problem& problem, const std::vector<Sums>& totals) {
  std::vector<Observables> points;
  std::size_t peak = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    points.push_back(observables_of(totals[i], problem.energies[i]));
    if (points[i][1] > points[peak][1]) peak = i;
  }
  const Sums& sums = totals[peak];
  Properties results{
      {"mean", mean_of(sums)}, {"error", error_of(sums)}, {"stddev", deviation_of(sums)},
      {"min", sums.min},       {"max", sums.max},         {"abnormal", sums.abnormal},
      {"zeros", sums.zeros}};
  if (problem.reads_events()) return results;  // a file's events need not be uniform
  for (std::size_t k = 0; k < observable_names.size(); ++k) {
    results.emplace_back(observable_names[k], points[peak][k]);
  }
  if (problem.options.scan.empty()) return results;
  for (std::size_t k = 0; k < observable_names.size(); ++k) {
    std::vector<double> column(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) column[i] = points[i][k];
    results.emplace_back(scan_name(observable_names[k]), column);
  }
  return results;
}

std::string scan_table(const Properties& results) {
  std::vector<std::vector<std::string>> rows{
      {"energy/GeV", "cross section/pb", "error", "A_FB", "error"}};
  for (const char* name : observable_names) {
    const auto& column = property_named<std::vector<double>>(results, scan_name(name));
    const int digits = std::string_view(name).find("error") == std::string_view::npos ? 7 : 2;
    rows.resize(column.size() + 1);
    for (std::size_t i = 0; i < column.size(); ++i) {
      rows[i + 1].push_back(fmt::format("{:.{}g}", column[i], digits));
    }
  }
  return "\n" + format_table(rows, 0);
}

}  // namespace quartet::eemumu
