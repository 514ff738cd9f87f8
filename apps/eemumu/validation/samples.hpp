#pragma once

// A variant that stores no events keeps a few from the timed solve, for the checks.

#include "apps/eemumu/validation/events.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::eemumu {

/// Even the longest scan has a sample of each energy.
inline constexpr Index most_samples = most_scan_points;
inline constexpr double samples_bytes = most_samples * sizeof(EvaluatedEvent);

/// Cuts a rank's events at each energy into equal groups, and has room for one event of each group.
/// A kernel captures it by value, as it would a View.
template <class Exec>
class KeptEvents {
 public:
  /// The size of a group is a power of two, and at least `least_group`.
  KeptEvents(const Problem& problem, Index least_group)
      : first_(problem.here.begin),
        last_(problem.here.size() - 1),
        events_(allocate_array<EvaluatedEvent, Exec>("eemumu::samples", most_samples)) {
    const auto energies = static_cast<Index>(problem.energies.size());
    while ((least_group - 1) >> shift_ > 0 || last_ >> shift_ >= most_samples / energies) ++shift_;
    groups_ = (last_ >> shift_) + 1;
    count_ = groups_ * energies;
  }

  /// The number of the event that is to be kept from the group of event `number`. Its place varies
  /// from group to group, so that the samples come from every lane of a vector.
  KOKKOS_FUNCTION Index chosen_near(Index number) const {
    constexpr std::uint64_t scramble = 2654435761;  // Knuth's multiplicative hash
    const Index group = (number - first_) >> shift_;
    const Index chosen = (group << shift_) + (group * scramble & ((1ULL << shift_) - 1));
    return first_ + (chosen < last_ ? chosen : last_);
  }

  KOKKOS_FUNCTION void keep(Index point, Index number, const EvaluatedEvent& event) const {
    events_(point * groups_ + ((number - first_) >> shift_)) = event;
  }

  /// An empty sample fails the checks, so a kernel cannot pass on what an earlier solve left.
  void clear() const { Kokkos::deep_copy(events_, EvaluatedEvent{}); }

  /// Only the samples' own values can be checked, since the sums are over many more events.
  Errors errors(const Model& model) const {
    const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), events_);
    return {errors_of(model, count_, on_host, Sums{}).event};
  }

 private:
  Index first_;    ///< the number of the rank's first event
  Index last_;     ///< its last event, counted from the first
  int shift_ = 0;  ///< a group has 2^shift events
  Index groups_;   ///< at each energy
  Index count_;    ///< of samples, over all energies
  Array<EvaluatedEvent, Exec> events_;
};

}  // namespace quartet::eemumu
