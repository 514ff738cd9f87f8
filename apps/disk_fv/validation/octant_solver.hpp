#pragma once

#include <vector>

#include "apps/disk_fv/problem.hpp"
#include "apps/disk_fv/validation/octant.hpp"

namespace quartet::disk_fv {

/// Solves the problem again on one octant, in double and by loops that no variant shares. The ranks
/// divide its rows.
class OctantSolver {
 public:
  explicit OctantSolver(const Problem& problem);

  const Octant& octant() const { return octant_; }
  /// A rank's rows. It has none if the octant is too small for so many ranks.
  Interval rows_of(int rank) const;
  /// This rank's rows, with a frame of ghosts.
  const RaggedRows& storage() const { return storage_; }

  /// How many arrays of that size a solve holds at once.
  static constexpr int fields = 3;

  /// Returns the final field, laid out as storage() says. Collective.
  std::vector<double> solve() const;

 private:
  using Values = std::vector<double>;

  Values initial_field() const;
  void take_euler_steps(Values& u, Values& older, Values& sum) const;
  void take_super_steps(Values& u, Values& older, Values& start) const;
  void recur(double gain, Values& u, Values& older) const;
  void exchange_ghosts(Values& u) const;
  template <class Visit>
  void for_each_row(const Visit& visit) const;
  /// Sets `to` to keep * to + add * from.
  void combine(double keep, Values& to, double add, const Values& from) const;

  const Problem& problem_;
  Octant octant_;
  RaggedRows all_cells_;
  Interval rows_;
  RaggedRows storage_;
};

}  // namespace quartet::disk_fv
