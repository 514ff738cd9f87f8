#pragma once

// The one place where the space and the precision that a user chose become template arguments.
//
// A variant is a class template `SolverType<Exec, Real>` that derives from Solver, and has
//
//   static Plan plan(const Problem&, const Config&, const Tuning&);
//   SolverType(const Problem&, const Config&, const Tuning&);
//
// A solver that is made from something else, such as a schedule that `plan` has worked out, sets
// Plan::allocate itself.

#include <memory>
#include <type_traits>

#include "common/harness/variant.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet {
namespace detail {

template <class SolverType, class Problem, class Tuning>
Plan plan_of(const Problem& problem, const Config& config, const Tuning& tuning) {
  Plan plan = SolverType::plan(problem, config, tuning);
  if constexpr (std::is_constructible_v<SolverType, const Problem&, const Config&, const Tuning&>) {
    if (plan.allocate) return plan;
    plan.allocate = [&problem, config, tuning] {
      return std::make_unique<SolverType>(problem, config, tuning);
    };
  }
  return plan;
}

template <template <class Exec> class SolverType>
struct InOnePrecision {
  template <class Exec, class Real>
  using Type = SolverType<Exec>;
};

}  // namespace detail

template <class Problem, class Tuning>
template <template <class Exec, class Real> class SolverType, Where Allowed>
Variant<Problem, Tuning> Variant<Problem, Tuning>::of(const std::string& name,
                                                      const std::string& summary) {
  const Planner dispatch = [](const Problem& problem, const Config& config, const Tuning& tuning) {
    Planner chosen = nullptr;
    with_space<Allowed>(config.space, [&](auto exec) {
      using Exec = decltype(exec);
      chosen = detail::plan_of<SolverType<Exec, double>, Problem, Tuning>;
      if (config.precision == Precision::float32)
        chosen = detail::plan_of<SolverType<Exec, float>, Problem, Tuning>;
    });
    return chosen(problem, config, tuning);
  };
  return {{name, summary, Allowed}, dispatch};
}

template <class Problem, class Tuning>
template <template <class Exec> class SolverType, Where Allowed>
Variant<Problem, Tuning> Variant<Problem, Tuning>::of(const std::string& name,
                                                      const std::string& summary) {
  return of<detail::InOnePrecision<SolverType>::template Type, Allowed>(name, summary);
}

}  // namespace quartet
