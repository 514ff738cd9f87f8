#pragma once

// The checks. Their closed form shares nothing with the helicity amplitudes.

#include <algorithm>
#include <vector>

#include "apps/eemumu/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::eemumu {

/// The exact results at one s. The squared matrix element is like u^2 + unlike t^2, over s^2.
struct Exact {
  Exact(const Model& model, double s);

  double like;
  double unlike;
  /// The factor by which tolerances widen. It exceeds 1 where the rounding of s is magnified: at
  /// the Z, and where photon and Z cancel.
  double sensitivity;

  // These are the statistics of events whose directions are isotropic.
  double mean() const { return (like + unlike) / 3; }
  double forward_mean() const { return (7 * like + unlike) / 24; }
  double mean_square() const { return (like * like + unlike * unlike) / 5 + like * unlike / 15; }
  double min() const { return like * unlike / (like + unlike); }
  double max() const { return std::max(like, unlike); }
};

/// Compares events, in any frame, with the closed form.
class EventJudge {
 public:
  explicit EventJudge(const Model& model) : model_(model), exact_(model, s_) {}

  void judge(const EvaluatedEvent& evaluated);

  /// The largest relative error so far, divided by the sensitivity. It is infinite after a NaN.
  double worst() const { return worst_; }

 private:
  const Model& model_;
  double s_ = 1;
  Exact exact_;  ///< at s_, which seldom changes
  double worst_ = 0;
};

/// The largest errors that a rank found in what the solve left.
struct Errors {
  double event = 0;  ///< of one event, against the closed form
  double sums = 0;   ///< of the sums, against a plain loop's, if the variant kept its values

  void add(const Errors& other) {
    event = std::max(event, other.event);
    sums = std::max(sums, other.sums);
  }
};

/// The largest relative difference between their members. It is infinite if one is NaN.
double difference(const Sums& a, const Sums& b);

/// Makes the checks and the results of a run. Collective. `sums` are this rank's at each energy.
Verdict judge_run(const Problem& problem, Precision precision, const std::vector<Sums>& sums,
                  const Errors& errors);

}  // namespace quartet::eemumu
