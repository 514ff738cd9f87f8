#pragma once

#include <Kokkos_Core.hpp>

#include "common/grid/halo_plan.hpp"
#include "common/kokkos_ext/exchange.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/meter.hpp"

namespace quartet {

/// What a field does at a Dirichlet wall: a solution changes sign, and a coefficient does not.
enum class Parity { odd, even };

/// Copies one patch of cells to another, times `sign`. A CPU thread takes a whole layer at a time,
/// and a GPU thread one cell.
template <class Exec, class Values, class Offsets>
void copy_patch(const char* label, const Exec& exec, const PatchCopy& patch, const Offsets& offsets,
                const Values& from, const Values& to, typename Values::value_type sign) {
  const Index length = patch.count[0];
  const Index rows = patch.count[1];
  const bool contiguous = patch.from.contiguous_rows && patch.to.contiguous_rows;
  const Patch source = patch.from;
  const Patch target = patch.to;
  constexpr bool on_host = runs_on_host<Exec>;
  const Range<Exec> items(exec, 0, patch.count[2] * (on_host ? 1 : length * rows));
  Kokkos::parallel_for(
      label, items, KOKKOS_LAMBDA(Index item) {
        const Index z = on_host ? item : item / length / rows;
        const Index first_y = on_host ? 0 : item / length % rows;
        const Index first_x = on_host ? 0 : item % length;
        const Index end_x = on_host ? length : first_x + 1;
        const Index from_layer = offsets(source.tables[2] + z);
        const Index to_layer = offsets(target.tables[2] + z);
        const auto from_x = [&, table = source.tables[0]](Index x) { return offsets(table + x); };
        const auto to_x = [&, table = target.tables[0]](Index x) { return offsets(table + x); };
        const auto factor = sign;  // no store can change a local copy
        for (Index y = first_y; y < (on_host ? rows : first_y + 1); ++y) {
          // A face across x has only a few cells in each row, so each row is located just once.
          const auto* const in = &from(from_layer + offsets(source.tables[1] + y));
          auto* const out = &to(to_layer + offsets(target.tables[1] + y));
          if (contiguous) {
            for (Index x = first_x; x < end_x; ++x) out[to_x(0) + x] = factor * in[from_x(0) + x];
          } else {
            for (Index x = first_x; x < end_x; ++x) out[to_x(x)] = factor * in[from_x(x)];
          }
        }
      });
}

/// Fills the ghosts of fields that share a layout. It owns its buffers, so it never allocates.
template <class Real, class Exec>
class Halo {
 public:
  /// If `staged`, MPI sees only pinned host copies of the messages.
  Halo(const Exec& exec, const Decomposition& grid, const Layout& layout, const HaloShape& shape,
       bool staged = false)
      : exec_(exec),
        plan_(grid, layout, shape),
        offsets_(upload("quartet::halo::offsets", plan_.offsets, exec)),
        buffer_(allocate_array<Real>("quartet::halo::buffer", plan_.buffer_length, exec)),
        exchange_(exec, staged ? plan_.staging_length : 0) {}

  /// Fills the ghosts of a field, one axis after the other. Collective.
  void exchange(const Array<Real, Exec>& field, Parity parity = Parity::odd) {
    const Real wall_sign = parity == Parity::odd ? -1 : 1;
    const auto copy = [&](const char* label, const PatchCopy& patch, const auto& from,
                          const auto& to) {
      copy_patch(label, exec_, patch, offsets_, from, to, patch.mirrored ? wall_sign : Real(1));
    };
    const auto values_of = [&](const HaloMessage& message) -> Array<Real, Exec> {
      return Kokkos::subview(message.in_place ? field : buffer_,
                             std::pair{message.first, message.first + message.length});
    };
    for (const HaloStage& stage : plan_.stages) {
      for (const HaloMessage& in : stage.receives)
        exchange_.receive(values_of(in), in.peer, in.tag);
      for (const HaloMessage& out : stage.sends) {
        if (!out.in_place) copy("quartet::halo::pack", out.packing, field, buffer_);
        exchange_.send(values_of(out), out.peer, out.tag);
      }
      for (const PatchCopy& local : stage.local_copies)
        copy("quartet::halo::boundary", local, field, field);
      exchange_.wait();
      for (const HaloMessage& in : stage.receives) {
        if (!in.in_place) copy("quartet::halo::unpack", in.packing, buffer_, field);
      }
    }
  }

  /// In one exchange, each ghost is read somewhere and written here.
  Work work() const { return {0, 2.0 * sizeof(Real) * static_cast<double>(plan_.ghost_count)}; }

 private:
  Exec exec_;
  HaloPlan plan_;
  Array<Index, Exec> offsets_;
  Array<Real, Exec> buffer_;
  Exchange<Real, Exec> exchange_;
};

}  // namespace quartet
