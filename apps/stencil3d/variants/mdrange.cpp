// The variant to read first. A field is a View of three dimensions, and Kokkos::MDRangePolicy loops
// over its cells. Each time step fills the ghost cells, through subviews, and then updates the
// block.
//
// Along an axis on which this rank has n cells, a field holds R ghosts, the n cells, and R more
// ghosts. R is the stencil's radius.
#include <Kokkos_Core.hpp>

#include "apps/stencil3d/variants/field_solver.hpp"
#include "common/base/interval.hpp"

namespace quartet::stencil3d {
namespace {

/// All indices of a View, but for a margin on every side. Iterate::Left makes x the innermost loop
/// on a CPU, and the index of adjacent threads on a GPU, so the loops follow the View's layout.
/// Kokkos cuts the range into tiles, and chooses their size along y unless `tile_rows` is given.
template <class Exec, class View>
auto cells_of(const Exec& exec, const View& view, Index margin, Index tile_rows = 0) {
  using XFastest = Kokkos::Rank<3, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  const auto end = [&](int axis) { return static_cast<Index>(view.extent(axis)) - margin; };
  return Kokkos::MDRangePolicy<Exec, XFastest, Kokkos::IndexType<Index>>(
      exec, {margin, margin, margin}, {end(0), end(1), end(2)}, {Index{0}, tile_rows, Index{0}});
}

/// Computes `next` from `u`. For the wave, `next` holds the previous field until it is overwritten.
/// The lambda captures the Views by value, which copies their handles and not their cells.
template <class Shape, class Exec, class Real, class View>
void update(Shape /*shape*/, const Exec& exec, const Weights<Real>& weights, const View& u,
            const View& next, const View& courant2) {
  Kokkos::parallel_for(
      update_kernel, cells_of(exec, u, Shape::radius), KOKKOS_LAMBDA(Index x, Index y, Index z) {
        next(x, y, z) = Shape::update(
            weights, [&](int dx, int dy, int dz) { return u(x + dx, y + dy, z + dz); },
            [&] { return next(x, y, z); }, [&] { return courant2(x, y, z); });
      });
}

/// At a Dirichlet wall, each ghost is minus its mirror image inside.
template <class Exec, class View>
void reflect(const Exec& exec, const View& ghosts, const View& inside, int axis) {
  const Index last = static_cast<Index>(ghosts.extent(axis)) - 1;
  // At the walls across x a row has only R cells, so a CPU needs many rows to make a tile pay.
  const auto cells = cells_of(exec, ghosts, 0, runs_on_host<Exec> && axis == 0 ? 64 : 0);
  Kokkos::parallel_for(
      "stencil3d::reflect", cells, KOKKOS_LAMBDA(Index x, Index y, Index z) {
        ghosts(x, y, z) =
            -inside(axis == 0 ? last - x : x, axis == 1 ? last - y : y, axis == 2 ? last - z : z);
      });
}

template <class Exec, class Real>
class MdRangeSolver final : public FieldSolver<Exec, Real> {
 public:
  MdRangeSolver(const Problem& problem, const Config& config, const Tuning& /*tuning*/)
      : FieldSolver<Exec, Real>(problem, natural_layout(problem)),
        grid_(problem.grid),
        radius_(problem.scheme.radius),
        buffers_("stencil3d::messages", longest_message(), 2, 2),
        exchange_(this->exec_, stages_messages(config) ? buffers_.size() : 0) {}

  void solve(Meter& meter) override {
    const Index ghosts = 2 * (ghosts_across(0) + ghosts_across(1) + ghosts_across(2));
    const Work halo_work{0, volume({2, ghosts, sizeof(Real)})};  // each is read and written
    for (Index step = 0; step < this->problem_.steps; ++step) {
      const Field<Exec, Real> u = this->field(this->current_);
      meter.time(halo_kernel, halo_work, [&] { fill_ghosts(u); });
      meter.time(update_kernel, this->work_of_step(), [&] {
        // The equation and the radius become a type, so that the stencil's loop can be unrolled.
        with_stencil(this->problem_.scheme, [&](auto shape) {
          update(shape, this->exec_, this->weights_, u, this->field(this->previous_),
                 this->field(this->courant2_));
        });
      });
      this->swap_fields();
      meter.report_progress(step + 1, this->problem_.steps);
    }
  }

 private:
  /// Some layers of a field. It shares the field's memory, and so has the field's strides.
  using Slab = Kokkos::View<Real***, Kokkos::LayoutStride, typename Exec::memory_space>;
  enum Direction { outgoing, incoming };

  /// One round along each axis fills all R layers, unless some rank has fewer cells than that. Then
  /// each further round passes on ghosts that the earlier ones have filled.
  void fill_ghosts(const Field<Exec, Real>& u) {
    for (int axis = 0; axis < 3; ++axis) {
      const Index thinnest = grid_.size[axis] / grid_.procs[axis];
      for (Index done = 0; done < radius_; done += thinnest)
        fill_layers(u, axis, {done, std::min(done + thinnest, radius_)});
    }
  }

  /// Fills the ghosts that lie at these depths beyond the low (0) and high (1) side of an axis.
  void fill_layers(const Field<Exec, Real>& u, int axis, const Interval& depths) {
    const auto& exec = this->exec_;
    const Index low = radius_;
    const Index high = radius_ + this->layout_.extent[axis];
    const Slab ghosts[2] = {slab(u, axis, {low - depths.end, low - depths.begin}),
                            slab(u, axis, {high + depths.begin, high + depths.end})};
    const Slab inside[2] = {slab(u, axis, {low + depths.begin, low + depths.end}),
                            slab(u, axis, {high - depths.end, high - depths.begin})};
    for (int side = 0; side < 2; ++side) {
      if (grid_.is_cut(axis, side)) {
        // A message's tag is the side by which it leaves its sender.
        const int neighbour = grid_.neighbour(axis, side);
        exchange_.receive(message(ghosts[side], side, incoming), neighbour, 1 - side);
        Kokkos::deep_copy(exec, packed(inside[side], side, outgoing), inside[side]);
        exchange_.send(message(inside[side], side, outgoing), neighbour, side);
      } else if (grid_.boundary == Boundary::periodic) {
        Kokkos::deep_copy(exec, ghosts[side], inside[1 - side]);
      } else {
        reflect(exec, ghosts[side], inside[side], axis);
      }
    }
    exchange_.wait();
    for (int side = 0; side < 2; ++side) {
      if (grid_.is_cut(axis, side))
        Kokkos::deep_copy(exec, ghosts[side], packed(ghosts[side], side, incoming));
    }
  }

  /// These layers along one axis, and the block's own cells along the other two.
  Slab slab(const Field<Exec, Real>& u, int axis, const Interval& layers) const {
    const auto range = [&](int a) {
      return (a == axis ? layers : Interval{radius_, radius_ + this->layout_.extent[a]}).pair();
    };
    return Kokkos::subview(u, range(0), range(1), range(2));
  }

  /// MPI needs contiguous values, so a slab travels in a buffer. This is the part that it fills.
  Array<Real, Exec> message(const Slab& cells, int side, int direction) const {
    return Kokkos::subview(buffers_, std::pair<Index, Index>(0, cells.size()), side, direction);
  }

  /// The same values in the slab's shape, so that deep_copy can pack and unpack them.
  Slab packed(const Slab& cells, int side, int direction) const {
    return Field<Exec, Real>(message(cells, side, direction).data(), cells.extent(0),
                             cells.extent(1), cells.extent(2));
  }

  /// The number of ghosts on one side of an axis.
  Index ghosts_across(int axis) const {
    return radius_ * this->layout_.extent[(axis + 1) % 3] * this->layout_.extent[(axis + 2) % 3];
  }

  Index longest_message() const {
    const auto length = [&](int axis) { return grid_.procs[axis] > 1 ? ghosts_across(axis) : 0; };
    return std::max({length(0), length(1), length(2)});
  }

  const Decomposition& grid_;
  const Index radius_;
  Field<Exec, Real> buffers_;  ///< indexed by value, side and Direction
  Exchange<Real, Exec> exchange_;
};

}  // namespace

Variant mdrange_variant() {
  return Variant::of<MdRangeSolver>("mdrange", "Kokkos::MDRangePolicy, with halos as subviews");
}

}  // namespace quartet::stencil3d
