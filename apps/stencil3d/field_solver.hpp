#pragma once

#include <Kokkos_Core.hpp>
#include <string>
#include <utility>

#include "apps/stencil3d/arithmetic.hpp"
#include "apps/stencil3d/start.hpp"
#include "apps/stencil3d/validation.hpp"
#include "common/grid/halo.hpp"
#include "common/harness/app.hpp"

namespace quartet::stencil3d {

/// An array in an execution space's memory, and its mirror, which on a CPU is the same array.
template <class Real, class Exec>
struct Field {
  Array<Real, Exec> device;
  typename Array<Real, Exec>::host_mirror_type host;

  /// Each `number` starts elsewhere in a page, so that equal cells do not share cache sets.
  Field(const Exec& exec, const std::string& label, Index size, Index number) {
    const Index stagger = number * 11 * 128 / static_cast<Index>(sizeof(Real));
    device = Kokkos::subview(allocate_array<Real>(label, stagger + size, exec),
                             std::pair{stagger, stagger + size});
    host = Kokkos::create_mirror_view(device);
  }

  Real* data() const { return device.data(); }
  void upload() const { Kokkos::deep_copy(device, host); }
  void download() const { Kokkos::deep_copy(host, device); }
};

/// All of a variant but its steps: the fields, their start, validation and output.
template <class Real, class Exec>
class FieldSolver : public Solver {
 public:
  FieldSolver(const Exec& exec, const Problem& problem, const Layout& layout)
      : exec_(exec),
        problem_(problem),
        layout_(layout),
        current_(exec, "stencil3d::field_a", layout.size, 0),
        previous_(exec, "stencil3d::field_b", layout.size, 1),
        courant2_(exec, "stencil3d::courant2", problem.scheme.is_wave() ? layout.size : 0, 2),
        start_(problem),
        validator_(problem, start_),
        host_halo_({}, problem.grid, layout, HaloShape::faces(problem.scheme.radius)) {}

  void prepare() override {
    start_.prepare(host_state());
    if (problem_.scheme.is_wave()) courant2_.upload();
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
    write_field(problem_.world, problem_.output_path, "u", problem_.shape(), problem_.grid.block(),
                [&](Index y, Index z, double* row) {
                  field.read_row(y, z, row);
                  for (Index x = 0; x < layout_.extent[0]; ++x)
                    row[x] = start_.rescaling().restored(row[x]);
                });
  }

 protected:
  State host_state() {
    const auto on_host = [&](const Field<Real, Exec>& field) {
      return HostField{field.host.data(), problem_.precision, layout_};
    };
    return {
        on_host(current_), on_host(previous_), on_host(courant2_), start_.coefficients(),
        [this](const HostField& field) { host_halo_.exchange(static_cast<Real*>(field.data)); }};
  }

  /// For variants in the natural layout.
  Step<Real> next_step() const {
    return Step<Real>::on(layout_, problem_.scheme, current_.data(), previous_.data(),
                          problem_.scheme.is_wave() ? courant2_.data() : nullptr);
  }

  /// A step reads the current field and overwrites the previous one, which then becomes current.
  void swap_fields() { std::swap(current_, previous_); }

  Exec exec_;
  const Problem& problem_;
  Layout layout_;
  Field<Real, Exec> current_;
  Field<Real, Exec> previous_;
  Field<Real, Exec> courant2_;

 private:
  Start start_;
  Validator validator_;
  Halo<Real, Kokkos::DefaultHostExecutionSpace> host_halo_;
};

}  // namespace quartet::stencil3d
