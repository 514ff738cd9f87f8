#pragma once

#include "apps/stencil3d/variants/field_solver.hpp"

namespace quartet::stencil3d {

/// The time loop of the variants that differ only in how they sweep the block: each step fills the
/// ghosts, and then updates every cell.
template <class Exec, class Real>
class StepwiseSolver : public FieldSolver<Exec, Real> {
 public:
  StepwiseSolver(const Problem& problem, const Config& config, const Tuning& /*tuning*/)
      : FieldSolver<Exec, Real>(problem, natural_layout(problem)),
        threads_(config.threads),
        halo_(this->exec_, problem.grid, this->layout_, HaloShape::faces(problem.scheme.radius),
              stages_messages(config)) {}

  void solve(Meter& meter) final {
    for (Index step = 0; step < this->problem_.steps; ++step) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.device); });
      meter.time(update_kernel, this->work_of_step(), [&] { update(); });
      this->swap_fields();
      meter.report_progress(step + 1, this->problem_.steps);
    }
  }

 protected:
  /// Updates every cell of the block once.
  virtual void update() = 0;

  /// The next step as bare pointers, for the baselines, whose loops use no Kokkos.
  Step<Real> pointers() const {
    return {this->layout_, this->weights_, this->current_.device.data(),
            this->previous_.device.data(), this->courant2_.device.data()};
  }

  const int threads_;

 private:
  Halo<Real, Exec> halo_;
};

}  // namespace quartet::stencil3d
