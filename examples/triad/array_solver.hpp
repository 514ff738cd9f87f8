#pragma once

// What both variants share: the two arrays, their start, and the check.

#include <Kokkos_Core.hpp>

#include "common/harness/dispatch.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "examples/triad/app.hpp"
#include "examples/triad/arithmetic.hpp"

namespace quartet::triad {

inline constexpr const char* update_kernel = "update";

/// Small whole numbers, whose sums are exact in any precision.
KOKKOS_INLINE_FUNCTION Index start_of_a(Index i) { return 1 + i % 11; }
KOKKOS_INLINE_FUNCTION Index start_of_b(Index i) { return 1 + i % 7; }

template <class Exec, class Real>
class ArraySolver : public Solver {
 public:
  using Values = Kokkos::View<Real*, typename Exec::memory_space>;

  explicit ArraySolver(const Problem& problem)
      : problem_(problem),
        a_(allocate_array<Real, Exec>("triad::a", problem.count_here)),
        b_(allocate_array<Real, Exec>("triad::b", problem.count_here)) {}

  /// The host fills a mirror of b and copies it. On a CPU the mirror is b, and nothing is copied.
  void prepare() override {
    const auto mirror = Kokkos::create_mirror_view(b_);
    for (Index i = 0; i < problem_.count_here; ++i) mirror(i) = start_of_b(problem_.first_here + i);
    Kokkos::deep_copy(b_, mirror);
  }

  void reset() override {
    // A lambda would reach a member through `this`, which a GPU cannot follow. So it takes copies.
    const Values a = a_;
    const Index first = problem_.first_here;
    Kokkos::parallel_for(
        "triad::reset", everywhere(), KOKKOS_LAMBDA(Index i) { a(i) = start_of_a(first + i); });
  }

  /// Counts the wrong values with a formula of its own. A NaN counts as wrong.
  Verdict validate() override {
    const Values a = a_;
    const Index first = problem_.first_here;
    double wrong = 0;
    Kokkos::parallel_reduce(
        "triad::check", everywhere(),
        KOKKOS_LAMBDA(Index i, double& count) {
          const Index expected = start_of_a(first + i) + 3 * start_of_b(first + i);
          count += a(i) == static_cast<Real>(expected) ? 0 : 1;
        },
        wrong);
    return {{{"wrong values", problem_.world.reduce(Reduction::sum, wrong), 0}}, {}};
  }

  void write_output() override {}

 protected:
  Range<Exec> everywhere() const { return {0, problem_.count_here}; }

  /// The work of a kernel that takes so many flops and moves so many words per value.
  Work work(double flops, double words) const {
    const auto values = static_cast<double>(problem_.count_here);
    return {flops * values, words * values * sizeof(Real)};
  }

  const Problem& problem_;
  Values a_, b_;
};

}  // namespace quartet::triad
