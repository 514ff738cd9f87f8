#pragma once

// The reduction on the host that checks the events that a solve left.

#include "apps/eemumu/validation/checks.hpp"
#include "common/kokkos_ext/spaces.hpp"

/// Kokkos::Sum asks this template where a sum of our own type starts.
template <>
struct Kokkos::reduction_identity<quartet::eemumu::Sums> {
  static KOKKOS_FUNCTION quartet::eemumu::Sums sum() { return {}; }
};

namespace quartet::eemumu {

/// A CPU thread takes events in chunks of this many, which is a multiple of every vector's lanes.
inline constexpr Index chunk_size = 256;

inline Interval chunk_of(Index chunk, Index events) {
  return {chunk * chunk_size, std::min((chunk + 1) * chunk_size, events)};
}

/// Compares `event_at(0)` to `event_at(events - 1)` with the closed form, and `sums` with the sums
/// of a plain loop over them.
template <class EventAt>
Errors errors_of(const Model& model, Index events, const EventAt& event_at, const Sums& sums) {
  double worst = 0;
  Sums plain;
  Kokkos::parallel_reduce(
      "eemumu::check_events", Range<HostExec>(0, ceil_div(events, chunk_size)),
      [&](Index chunk, double& worst_so_far, Sums& total) {
        EventJudge judge(model);  // it turns NaN, which Kokkos::Max would drop, into infinity
        Sums part;                // summing each chunk apart keeps the rounding error small
        const auto [begin, end] = chunk_of(chunk, events);
        for (Index i = begin; i < end; ++i) {
          const EvaluatedEvent evaluated = event_at(i);
          judge.judge(evaluated);
          part.add(evaluated.value, evaluated.event.is_forward());
        }
        worst_so_far = std::max(worst_so_far, judge.worst());
        total += part;
      },
      Kokkos::Max<double>(worst), Kokkos::Sum<Sums>(plain));
  return {std::max(worst, 0.0), difference(sums, plain)};  // the Max of nothing is negative
}

}  // namespace quartet::eemumu
