#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

#include "apps/disk_fv/variants/subdomain.hpp"
#include "common/kokkos_ext/exchange.hpp"

namespace quartet::disk_fv {

/// Fills the ghosts of some fields, in two halves so that work can go on in between. Ghosts are
/// contiguous in a field, so each message is a subview and nothing needs packing.
template <class Exec, class Real>
class GhostExchange {
 public:
  using Field = Array<Real, Exec>;

  /// Up to `fields` travel at once. If `staged`, MPI sees only copies in host memory.
  GhostExchange(const Subdomain& subdomain, int fields, bool staged)
      : sends_(subdomain.sends()),
        receives_(subdomain.receives()),
        staged_(staged),
        copies_(allocate_array<Real, Exec>("disk_fv::sent_cells",
                                           staged ? 0 : fields * length_of(sends_))),
        exchange_(Exec(), staged ? fields * (length_of(sends_) + length_of(receives_)) : 0) {}

  /// Starts to exchange one of the fields, which are numbered from 0. It sends copies, so all of
  /// the field but its ghosts may be read and overwritten before finish().
  void start(const Field& field, int number = 0) {
    for (const auto& [peer, positions] : receives_) {
      exchange_.receive(Kokkos::subview(field, positions.pair()), peer, number);
    }
    Index copied = number * length_of(sends_);
    for (const auto& [peer, positions] : sends_) {
      Field values = Kokkos::subview(field, positions.pair());
      if (!staged_) {  // staging makes a copy anyway
        const Field copy = Kokkos::subview(copies_, std::pair{copied, copied + positions.size()});
        Kokkos::deep_copy(Exec(), copy, values);
        copied += positions.size();
        values = copy;
      }
      exchange_.send(values, peer, number);
    }
  }

  /// Waits for the ghosts of all the fields.
  void finish() { exchange_.wait(); }

  /// The traffic for one field: each ghost is read somewhere and written here.
  double bytes() const { return volume({2, length_of(receives_), sizeof(Real)}); }

 private:
  std::vector<Segment> sends_;
  std::vector<Segment> receives_;
  bool staged_;
  Field copies_;
  Exchange<Real, Exec> exchange_;
};

}  // namespace quartet::disk_fv
