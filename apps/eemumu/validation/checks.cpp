#include "apps/eemumu/validation/checks.hpp"

#include <algorithm>
#include <complex>

#include "apps/eemumu/results.hpp"

namespace quartet::eemumu {
namespace {

/// A mean strays beyond its bound with at most this probability.
constexpr double false_alarm = 1e-12;
/// The tolerances allow for a rounding error in s being magnified this much.
constexpr double usual_magnification = 30;
/// Tolerances widen no more than this, so that even an ill-conditioned event can fail a check.
constexpr double most_sensitivity = 1e3;
/// Sums are in double at either precision, but may have very many terms.
constexpr double sums_tolerance = 1e-9;

double tolerance_of(Precision precision) { return precision == Precision::float64 ? 1e-12 : 2e-5; }

double worse(double so_far, double error) {
  return std::isnan(error) ? HUGE_VAL : std::max(so_far, error);
}

/// How far a mean of any number of events may stray by chance, by Bernstein's inequality.
double chance_deviation(double variance, double range, double events) {
  const double logarithm = std::log(2 / false_alarm);
  return std::sqrt(2 * variance * logarithm / events) + 2 * range * logarithm / (3 * events);
}

/// Keeps the check that is nearer to failing.
void keep_worse(Check& kept, double error, double tolerance) {
  error = worse(0, error);
  if (error * kept.tolerance < kept.error * tolerance) return;
  kept.error = error;
  kept.tolerance = tolerance;
}

/// Any average of the values lies between the least and the greatest, and their mean weighted by
/// themselves is not below their plain mean. Returns by how much these fail.
double inconsistency(const Sums& sums) {
  const double mean = sums.values / static_cast<double>(sums.normal);
  double error = 0;
  for (const auto& [smaller, larger] : {std::pair(sums.min, mean),
                                        {mean * sums.values, sums.squares},
                                        {sums.squares, sums.max * sums.values},
                                        {sums.min * sums.forward_values, sums.forward_squares},
                                        {sums.forward_squares, sums.max * sums.forward_values},
                                        {sums.forward_values, sums.values}}) {
    if (!(smaller <= larger)) error = worse(error, std::abs(smaller / larger - 1));
  }
  return error;
}

std::vector<Check> check_distributions(const Problem& problem, double tolerance,
                                       const std::vector<Sums>& totals) {
  const auto events = static_cast<double>(problem.events);
  // The original's stream has too few states for its error to keep falling.
  const double independent =
      problem.options.common ? std::min<double>(events, CommonStream::period) : events;
  Check range{"range", 0, 1};
  Check mean{"mean", 0, 1};
  Check forward{"forward mean", 0, 1};
  for (std::size_t point = 0; point < totals.size(); ++point) {
    const Sums& sums = totals[point];
    const Exact exact(problem.model, problem.energies[point] * problem.energies[point]);
    const double round_off = tolerance * exact.sensitivity;
    keep_worse(range, std::max(1 - sums.min / exact.min(), sums.max / exact.max() - 1), round_off);
    const auto compare = [&](Check& check, double sum, double expected) {
      const double variance = exact.mean_square() - expected * expected;
      keep_worse(check, std::abs(sum / events / expected - 1),
                 round_off + chance_deviation(variance, exact.max(), independent) / expected);
    };
    compare(mean, sums.values, exact.mean());
    compare(forward, sums.forward_values, exact.forward_mean());
  }
  return {range, mean, forward};
}

}  // namespace

Exact::Exact(const Model& model, double s) {
  const double mass_squared = model.z_mass * model.z_mass;
  const std::complex<double> z =
      s / std::complex<double>(s - mass_squared, model.z_mass * model.z_width);
  const auto strength = [&](double electron, double muon) {
    return std::norm(model.charge_squared() + electron * muon * z);
  };
  like = strength(model.left(), model.left()) + strength(model.right(), model.right());
  unlike = 2 * strength(model.left(), model.right());
  const double interference = model.charge_squared() / std::sqrt(std::min(like, unlike) / 2);
  const double magnification = mass_squared / s * std::abs(z) * (1 + interference);
  sensitivity = std::clamp(magnification / usual_magnification, 1.0, most_sensitivity);
}

void EventJudge::judge(const EvaluatedEvent& evaluated) {
  const auto& p = evaluated.event.p;
  // This gives 2 p.q from the angle between p and q. Unlike E E' - p.p', that keeps its digits
  // when the result is small.
  const auto invariant = [&](int i, int j) {
    const double x = p[i].x * p[j].e - p[j].x * p[i].e;
    const double y = p[i].y * p[j].e - p[j].y * p[i].e;
    const double z = p[i].z * p[j].e - p[j].z * p[i].e;
    return (x * x + y * y + z * z) / (p[i].e * p[j].e);
  };
  if (const double s = invariant(0, 1); s != s_) exact_ = Exact(model_, s_ = s);
  const double expected = (exact_.like * invariant(0, 3) * invariant(1, 2) +
                           exact_.unlike * invariant(0, 2) * invariant(1, 3)) /
                          (s_ * s_);
  worst_ = worse(worst_, std::abs(evaluated.value - expected) / (expected * exact_.sensitivity));
}

double difference(const Sums& a, const Sums& b) {
  double largest = 0;
  const auto compare = [&](auto member) {
    if (a.*member == b.*member) return;
    largest = worse(largest, std::abs(static_cast<double>(a.*member) / b.*member - 1));
  };
  for (const auto count : count_members) compare(count);
  for (const auto real : real_members) compare(real);
  return largest;
}

Verdict judge_run(const Problem& problem, Precision precision, const std::vector<Sums>& sums,
                  const Errors& errors) {
  const std::vector<Sums> totals = sum_over_ranks(sums, problem.world);
  const double tolerance = tolerance_of(precision);
  double missing = 0;
  double sums_error = problem.world.reduce(Reduction::max, errors.sums);
  for (const Sums& total : totals) {
    missing += static_cast<double>(std::abs(problem.events - total.normal));
    sums_error = std::max(sums_error, inconsistency(total));
  }
  Verdict verdict{{{"closed form", problem.world.reduce(Reduction::max, errors.event), tolerance},
                   {"count", missing, 0},
                   {"sums", sums_error, sums_tolerance}},
                  results_of(problem, totals)};
  if (problem.reads_events()) return verdict;
  for (const Check& check : check_distributions(problem, tolerance, totals)) {
    verdict.checks.push_back(check);
  }
  return verdict;
}

}  // namespace quartet::eemumu
