// Hierarchical parallelism: the same Views and formula as in mdrange.cpp, but with each of the
// three loops given to one level of the machine.
//
//   Level                        Takes                     On a CPU     On a GPU
//   a team of the league         some rows of one plane    a thread     a thread block
//   a thread of the team         one row at a time         that thread  a warp
//   a vector lane of the thread  cells of the row          a SIMD lane  a thread of the warp
//
// MDRangePolicy hides its innermost loop, and the compiler leaves that loop scalar for a wide
// stencil. Here the loop is ours, so we can tell the compiler that it is safe to vectorise.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <climits>

#include "apps/stencil3d/variants/field_solver.hpp"

namespace quartet::stencil3d {
namespace {

// A team takes enough rows to pay for starting it.
constexpr Index rows_per_team = 32;

// The shape of a team on a GPU. On a CPU a team is a single thread.
constexpr int threads_per_team = 8;
constexpr int lanes_per_thread = 32;

/// Calls `body(x)` for the cells of a row, on the vector lanes of one thread of the team.
template <class Exec, class Team, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_vector_lanes([[maybe_unused]] const Team& team, Index begin,
                                                  Index end, const Body& body) {
  if constexpr (runs_on_host<Exec>) {
    // On a CPU, ThreadVectorRange is an ordinary loop, and the compiler cannot prove that its store
    // leaves its loads alone. The pragma promises that the iterations are independent.
#pragma omp simd
    for (Index x = begin; x < end; ++x) body(x);
  } else {
    // Adjacent threads of a warp take adjacent cells, so their loads coalesce.
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, begin, end), body);
  }
}

/// Computes `next` from `u`. For the wave, `next` holds the previous field until it is overwritten.
/// The Views have R ghosts on every side, so the block's own cells start at index R.
template <class Shape, class Exec, class Real, class View>
void update(Shape /*shape*/, const Exec& exec, const Weights<Real>& weights, const View& u,
            const View& next, const View& courant2) {
  constexpr Index first = Shape::radius;
  const Index x_end = u.extent(0) - first;
  const Index y_end = u.extent(1) - first;
  const Index z_end = u.extent(2) - first;

  // Kokkos counts teams in an int, so on a huge grid each must take more rows.
  const auto planes = static_cast<int>(z_end - first);
  const Index rows = std::max(rows_per_team, ceil_div(y_end - first, INT_MAX / planes));
  const auto teams_per_plane = static_cast<int>(ceil_div(y_end - first, rows));
  using Policy = Kokkos::TeamPolicy<Exec>;
  const Policy teams(exec, planes * teams_per_plane, runs_on_host<Exec> ? 1 : threads_per_team,
                     runs_on_host<Exec> ? 1 : lanes_per_thread);

  Kokkos::parallel_for(
      update_kernel, teams, KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const Index z = first + team.league_rank() / teams_per_plane;
        const Index begin = first + rows * (team.league_rank() % teams_per_plane);
        const Index end = begin + rows < y_end ? begin + rows : y_end;
        // No store can change a local copy, so the weights stay in registers.
        const Weights<Real> own_weights = weights;

        // Nested lambdas run where the outer one does, so they may capture by reference.
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, begin, end), [&](Index y) {
          for_vector_lanes<Exec>(team, first, x_end, [&](Index x) {
            next(x, y, z) = Shape::update(
                own_weights, [&](int dx, int dy, int dz) { return u(x + dx, y + dy, z + dz); },
                [&] { return next(x, y, z); }, [&] { return courant2(x, y, z); });
          });
        });
      });
}

template <class Exec, class Real>
class HierarchicalSolver final : public FieldSolver<Exec, Real> {
 public:
  HierarchicalSolver(const Problem& problem, const Config& config, const Tuning& /*tuning*/)
      : FieldSolver<Exec, Real>(problem, natural_layout(problem)),
        halo_(this->exec_, problem.grid, this->layout_, HaloShape::faces(problem.scheme.radius),
              stages_messages(config)) {}

  void solve(Meter& meter) override {
    for (Index step = 0; step < this->problem_.steps; ++step) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.device); });
      meter.time(update_kernel, this->work_of_step(), [&] {
        with_stencil(this->problem_.scheme, [&](auto shape) {
          update(shape, this->exec_, this->weights_, this->field(this->current_),
                 this->field(this->previous_), this->field(this->courant2_));
        });
      });
      this->swap_fields();
      meter.report_progress(step + 1, this->problem_.steps);
    }
  }

 private:
  /// Fills the ghosts from walls and from other ranks, as mdrange.cpp does by hand. `native` uses
  /// it too, so the two variants differ only in their loops.
  Halo<Real, Exec> halo_;
};

}  // namespace

Variant hierarchical_variant() {
  return Variant::of<HierarchicalSolver>("hierarchical",
                                         "nested team ranges, with a vectorised innermost loop");
}

}  // namespace quartet::stencil3d
