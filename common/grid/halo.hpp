#pragma once

#include <Kokkos_Core.hpp>

#include "common/grid/halo_plan.hpp"
#include "common/measure/meter.hpp"
#include "common/mpi/world.hpp"
#include "common/runtime/memory.hpp"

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
        offsets_(allocate_array<Index>("quartet::halo::offsets", plan_.offsets.size(), exec)),
        buffer_(allocate_array<Real>("quartet::halo::buffer", plan_.buffer_length, exec)),
        staging_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "quartet::halo::staging"),
                 staged ? plan_.staging_length : 0) {
    Kokkos::deep_copy(offsets_, Kokkos::View<const Index*, Kokkos::HostSpace>(plan_.offsets.data(),
                                                                              offsets_.size()));
  }

  /// Collective.
  void exchange(Real* field, Parity parity = Parity::odd) {
    const Real wall_sign = parity == Parity::odd ? -1 : 1;
    const auto values_of = [&](const HaloMessage& message) {
      return Array<Real, Exec>((message.in_place ? field : buffer_.data()) + message.first,
                               message.length);
    };
    const bool staged = staging_.size() > 0;
    const auto address = [&](const HaloMessage& message) {
      return staged ? staged_copy(message).data() : values_of(message).data();
    };
    for (const HaloStage& stage : plan_.stages) {
      for (const HaloMessage& out : stage.sends) {
        if (!out.in_place) copy("quartet::halo::pack", out.packing, field, buffer_.data(), 1);
        if (staged) Kokkos::deep_copy(exec_, staged_copy(out), values_of(out));
      }
      if (!stage.sends.empty() || !stage.receives.empty()) exec_.fence();
      for (const HaloMessage& in : stage.receives) {
        messages_.receive(address(in), in.length * sizeof(Real), in.peer, in.tag);
      }
      for (const HaloMessage& out : stage.sends) {
        messages_.send(address(out), out.length * sizeof(Real), out.peer, out.tag);
      }
      for (const PatchCopy& local : stage.local_copies) {
        copy("quartet::halo::boundary", local, field, field, wall_sign);
      }
      messages_.wait();
      for (const HaloMessage& in : stage.receives) {
        if (staged) Kokkos::deep_copy(exec_, values_of(in), staged_copy(in));
        if (!in.in_place)
          copy("quartet::halo::unpack", in.packing, buffer_.data(), field, wall_sign);
      }
    }
  }

  /// Of one exchange: each ghost is read somewhere and written here.
  Work work() const { return {0, 2.0 * sizeof(Real) * static_cast<double>(plan_.ghost_count)}; }

 private:
  Kokkos::View<Real*, PinnedSpace> staged_copy(const HaloMessage& message) const {
    return Kokkos::View<Real*, PinnedSpace>(staging_.data() + message.staged_first, message.length);
  }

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
  Kokkos::View<Real*, PinnedSpace> staging_;
  Messages messages_;
};

}  // namespace quartet
