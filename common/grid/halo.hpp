#pragma once

#include <Kokkos_Core.hpp>

#include "common/grid/halo_plan.hpp"
#include "common/kokkos_ext/exchange.hpp"
#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/meter.hpp"

namespace quartet {

/// What a field does at a Dirichlet wall: a solution changes sign, and a coefficient does not.
enum class Parity { odd, even };

/// Copies one patch of cells to another: a layer per index on a CPU, and a cell on a GPU.
template <class Real, bool OnHost>
struct PatchKernel {
  const Real* from;
  Real* to;
  const Index* from_offsets[3];
  const Index* to_offsets[3];
  Index row_length;
  Index rows_per_layer;
  bool contiguous_rows;
  Real sign;

  KOKKOS_FUNCTION void operator()(Index index) const {
    if constexpr (OnHost) {
      for (Index y = 0; y < rows_per_layer; ++y) copy_row(0, row_length, y, index);
    } else {
      const Index row = index / row_length;
      const Index x = index % row_length;
      copy_row(x, x + 1, row % rows_per_layer, row / rows_per_layer);
    }
  }

  KOKKOS_FUNCTION void copy_row(Index begin, Index end, Index y, Index z) const {
    const Real* const source = from + from_offsets[1][y] + from_offsets[2][z];
    Real* const target = to + to_offsets[1][y] + to_offsets[2][z];
    const Real factor = sign;
    if (contiguous_rows) {
      const Real* const first_source = source + from_offsets[0][0];
      Real* const first_target = target + to_offsets[0][0];
      for (Index x = begin; x < end; ++x) first_target[x] = factor * first_source[x];
    } else {
      for (Index x = begin; x < end; ++x)
        target[to_offsets[0][x]] = factor * source[from_offsets[0][x]];
    }
  }
};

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

  /// Collective.
  void exchange(Real* field, Parity parity = Parity::odd) {
    const Real wall_sign = parity == Parity::odd ? -1 : 1;
    const auto values_of = [&](const HaloMessage& message) {
      return Array<Real, Exec>((message.in_place ? field : buffer_.data()) + message.first,
                               message.length);
    };
    for (const HaloStage& stage : plan_.stages) {
      for (const HaloMessage& in : stage.receives)
        exchange_.receive(values_of(in), in.peer, in.tag);
      for (const HaloMessage& out : stage.sends) {
        if (!out.in_place) copy("quartet::halo::pack", out.packing, field, buffer_.data(), 1);
        exchange_.send(values_of(out), out.peer, out.tag);
      }
      for (const PatchCopy& local : stage.local_copies) {
        copy("quartet::halo::boundary", local, field, field, wall_sign);
      }
      exchange_.wait();
      for (const HaloMessage& in : stage.receives) {
        if (!in.in_place)
          copy("quartet::halo::unpack", in.packing, buffer_.data(), field, wall_sign);
      }
    }
  }

  /// In one exchange, each ghost is read somewhere and written here.
  Work work() const { return {0, 2.0 * sizeof(Real) * static_cast<double>(plan_.ghost_count)}; }

 private:
  void copy(const char* label, const PatchCopy& patch, const Real* from, Real* to,
            Real wall_sign) const {
    const auto table = [&](const Patch& side, int axis) {
      return offsets_.data() + side.tables[axis];
    };
    const PatchKernel<Real, runs_on_host<Exec>> kernel{
        from,
        to,
        {table(patch.from, 0), table(patch.from, 1), table(patch.from, 2)},
        {table(patch.to, 0), table(patch.to, 1), table(patch.to, 2)},
        patch.count[0],
        patch.count[1],
        patch.from.contiguous_rows && patch.to.contiguous_rows,
        patch.mirrored ? wall_sign : Real(1)};
    const Index indices =
        patch.count[2] * (runs_on_host<Exec> ? 1 : patch.count[0] * patch.count[1]);
    Kokkos::parallel_for(label, Range<Exec>(exec_, 0, indices), kernel);
  }

  Exec exec_;
  HaloPlan plan_;
  Array<Index, Exec> offsets_;
  Array<Real, Exec> buffer_;
  Exchange<Real, Exec> exchange_;
};

}  // namespace quartet
