#pragma once

// What all variants share: the fields, their start, validation and output. A variant adds the time
// steps.

#include <Kokkos_Core.hpp>
#include <string>
#include <utility>

#include "apps/stencil3d/app.hpp"
#include "apps/stencil3d/validation/validator.hpp"
#include "apps/stencil3d/variants/step.hpp"
#include "common/grid/halo.hpp"
#include "common/harness/dispatch.hpp"

namespace quartet::stencil3d {

// The rows of the kernel table.
inline constexpr const char* update_kernel = "update";
inline constexpr const char* halo_kernel = "halo";

/// This rank's block with its ghosts, indexed as u(x, y, z). LayoutLeft makes x the contiguous
/// index in every space.
template <class Exec, class Real>
using Field = Kokkos::View<Real***, Kokkos::LayoutLeft, typename Exec::memory_space>;

/// The layout of a Field, which has a radius of ghosts on every side.
inline Layout natural_layout(const Problem& problem) {
  return Layout::natural(problem.grid.block().extent, problem.scheme.radius);
}

/// The plan of a variant with this layout and halo. `tuning` lists its choices for the record.
inline Plan plan_fields(const Problem& problem, const Layout& layout, const HaloShape& halo,
                        int threads, const Properties& tuning) {
  const int word = bytes_of(problem.precision);
  const auto edges = static_cast<double>(layout.extent[0] + layout.extent[1] + layout.extent[2]);
  const Index rows_at_once = std::min<Index>(threads, layout.extent[1] * layout.extent[2]);
  // Set-up and validation hold the modes' sines along each axis, and some rows for each thread.
  const double tables =
      sizeof(double) *
      (mode_count * edges + volume({RowCursor::rows, rows_at_once, layout.extent[0]}));
  const double reference = problem.has_exact_solution() ? 0 : ReferenceRows::bytes(problem);
  Plan plan;
  plan.tuning = tuning;
  plan.tuning.emplace_back("procs", problem.grid.procs);
  plan.kernels = {{update_kernel}, {halo_kernel, problem.world.size() > 1}};
  plan.bytes = volume({layout.size, word, problem.scheme.field_count()}) + tables + reference +
               HaloPlan::most_bytes(problem.grid, halo, word) +
               HaloPlan::most_bytes(problem.grid, HaloShape::faces(problem.scheme.radius), word);
  return plan;
}

/// An array in an execution space's memory, and its mirror, which on a CPU is the same array.
template <class Exec, class Real>
struct Mirrored {
  Array<Real, Exec> device;
  typename Array<Real, Exec>::host_mirror_type host;

  /// Arrays with different numbers start at different places in a page, so that the same cell of
  /// each does not compete for one set of the cache.
  Mirrored(const std::string& label, Index size, Index number) {
    const Index stagger = number * 11 * 128 / static_cast<Index>(sizeof(Real));
    device = Kokkos::subview(allocate_array<Real, Exec>(label, stagger + size),
                             std::pair{stagger, stagger + size});
    host = Kokkos::create_mirror_view(device);
  }

  void upload() const { Kokkos::deep_copy(device, host); }
  void download() const { Kokkos::deep_copy(host, device); }
};

template <class Exec, class Real>
class FieldSolver : public Solver {
 public:
  /// The plan of a variant in the natural layout that takes one step at a time.
  static Plan plan(const Problem& problem, const Config& config, const Tuning& /*tuning*/,
                   const Properties& choices = {}) {
    return plan_fields(problem, natural_layout(problem), HaloShape::faces(problem.scheme.radius),
                       config.threads, choices);
  }

  FieldSolver(const Problem& problem, const Layout& layout)
      : problem_(problem),
        layout_(layout),
        weights_(weights_of<Real>(problem.scheme)),
        current_("stencil3d::field_a", layout.size, 0),
        previous_("stencil3d::field_b", layout.size, 1),
        courant2_("stencil3d::courant2", problem.scheme.is_wave() ? layout.size : 0, 2),
        start_(problem),
        validator_(problem, start_),
        host_halo_({}, problem.grid, layout, HaloShape::faces(problem.scheme.radius)) {}

  void prepare() override {
    start_.prepare(host_state());
    courant2_.upload();
  }

  void reset() override {
    start_.load(host_state());
    validator_.note_start(host_state());
    current_.upload();
    previous_.upload();
  }

  Verdict validate() override {
    current_.download();
    if (problem_.scheme.is_wave()) previous_.download();
    start_.restore_mean(host_state());
    return validator_.judge(host_state());
  }

  void write_output() override {
    if (problem_.output_path.empty()) return;
    const HostField field = host_state().current;
    write_field(problem_.world, problem_.output_path, "u", problem_.shape, problem_.grid.block(),
                [&](Index y, Index z, double* row) {
                  field.read_row(y, z, row);
                  for (Index x = 0; x < layout_.extent[0]; ++x)
                    row[x] = start_.rescaling().restored(row[x]);
                });
  }

 protected:
  /// An array in the natural layout, seen in three dimensions. Nothing is copied.
  Field<Exec, Real> field(const Mirrored<Exec, Real>& array) const {
    const auto padded = [&](int axis) { return layout_.extent[axis] + 2 * problem_.scheme.radius; };
    return Field<Exec, Real>(array.device.data(), padded(0), padded(1), padded(2));
  }

  /// The next step, for a kernel that indexes the arrays itself.
  Step<Real, Array<Real, Exec>> next_step() const {
    return {layout_, weights_, current_.device, previous_.device, courant2_.device};
  }

  /// A step reads the current field and overwrites the previous one, which then becomes current.
  void swap_fields() { std::swap(current_, previous_); }

  /// The flops and bytes of one step that sweeps the whole block.
  Work work_of_step() const {
    const double cells = volume(layout_.extent);
    return {cells * problem_.scheme.flops_per_update(),
            cells * problem_.scheme.words_per_update(runs_on_host<Exec>) * sizeof(Real)};
  }

  const Exec exec_{};
  const Problem& problem_;
  const Layout layout_;
  const Weights<Real> weights_;
  Mirrored<Exec, Real> current_, previous_, courant2_;

 private:
  State host_state() {
    State state{problem_};
    state.current = {current_.host.data(), problem_.precision, layout_};
    state.previous = {previous_.host.data(), problem_.precision, layout_};
    state.courant2 = {courant2_.host.data(), problem_.precision, layout_};
    state.fill_ghosts = [this](const HostField& field) {
      host_halo_.exchange(Array<Real, HostExec>(static_cast<Real*>(field.data), layout_.size));
    };
    return state;
  }

  Start start_;
  Validator validator_;
  Halo<Real, HostExec> host_halo_;
};

}  // namespace quartet::stencil3d
