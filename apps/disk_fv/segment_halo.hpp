#pragma once

#include <Kokkos_Core.hpp>
#include <utility>
#include <vector>

#include "apps/disk_fv/segments.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/meter.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

/// Fills ghosts that are contiguous in an array, in two halves so that work can go on in between.
/// It owns its buffers, so it never allocates.
template <class Real, class Exec>
class SegmentHalo {
 public:
  /// If `staged`, MPI sees only pinned host copies. Exchanges that overlap need different tags.
  SegmentHalo(const Exec& exec, Segments segments, bool staged, int tag)
      : exec_(exec),
        segments_(std::move(segments)),
        staged_(staged),
        tag_(tag),
        buffer_(allocate_array<Real>("quartet::halo::buffer",
                                     staged ? 0 : length_of(segments_.sends), exec)),
        staging_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "quartet::halo::staging"),
                 staged ? segments_.length() : 0) {}

  /// Sends copies, so all of the field but its ghosts may be read and written until finish().
  void start(Real* field) {
    Real* const outgoing = staged_ ? staged_sends() : buffer_.data();
    for_each(segments_.sends, [&](const Segment& out, Index at) {
      const Array<Real, Exec> values(field + out.first, out.length);
      if (staged_) return Kokkos::deep_copy(exec_, Pinned(outgoing + at, out.length), values);
      Kokkos::deep_copy(exec_, Array<Real, Exec>(outgoing + at, out.length), values);
    });
    exec_.fence();
    for_each(segments_.receives, [&](const Segment& in, Index at) {
      messages_.receive(staged_ ? staging_.data() + at : field + in.first, in.length * sizeof(Real),
                        in.peer, tag_);
    });
    for_each(segments_.sends, [&](const Segment& out, Index at) {
      messages_.send(outgoing + at, out.length * sizeof(Real), out.peer, tag_);
    });
  }

  void finish(Real* field) {
    messages_.wait();
    if (!staged_) return;
    for_each(segments_.receives, [&](const Segment& in, Index at) {
      Kokkos::deep_copy(exec_, Array<Real, Exec>(field + in.first, in.length),
                        Pinned(staging_.data() + at, in.length));
    });
  }

  /// Of one exchange: each ghost is read somewhere and written here.
  Work work() const {
    return {0, 2.0 * sizeof(Real) * static_cast<double>(length_of(segments_.receives))};
  }

 private:
  using Pinned = Kokkos::View<Real*, PinnedSpace>;

  Real* staged_sends() const { return staging_.data() + length_of(segments_.receives); }

  /// `at` is where a segment starts when they are laid end to end.
  template <class Visit>
  static void for_each(const std::vector<Segment>& segments, const Visit& visit) {
    Index at = 0;
    for (const Segment& segment : segments) {
      visit(segment, at);
      at += segment.length;
    }
  }

  Exec exec_;
  Segments segments_;
  bool staged_;
  int tag_;
  Array<Real, Exec> buffer_;
  Pinned staging_;
  Messages messages_;
};

}  // namespace quartet
