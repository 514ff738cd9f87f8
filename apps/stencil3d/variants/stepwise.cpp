#include "apps/stencil3d/variants/stepwise.hpp"

#include "apps/stencil3d/field_solver.hpp"
#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

template <class Real, class Exec>
class StepwiseSolver final : public FieldSolver<Real, Exec> {
 public:
  StepwiseSolver(const Exec& exec, const Problem& problem, const Layout& layout, Sweep<Real> sweep)
      : FieldSolver<Real, Exec>(exec, problem, layout),
        halo_(exec, problem.grid, layout, HaloShape::faces(problem.scheme.radius)),
        weights_(weights_of<Real>(problem.scheme)),
        sweep_(std::move(sweep)) {}

  void solve(Meter& meter) override {
    const Scheme& scheme = this->problem_.scheme;
    const double cells = volume(this->layout_.extent);
    const Work work{cells * scheme.flops_per_update(),
                    cells * scheme.words_per_update() * sizeof(Real)};
    for (Index step = 0; step < this->problem_.steps; ++step) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.data()); });
      meter.time(update_kernel, work, [&] { sweep_(next_step()); });
      this->swap_fields();
      meter.report_progress(step + 1, this->problem_.steps);
    }
  }

 private:
  Step<Real> next_step() const {
    const Layout& layout = this->layout_;
    const Index origin = layout.position(0, 0, 0);
    return {weights_,
            this->current_.data() + origin,
            this->previous_.data() + origin,
            this->problem_.scheme.is_wave() ? this->courant2_.data() + origin : nullptr,
            layout.extent[0],
            layout.extent[1],
            layout.extent[2],
            layout.pencil_stride,
            layout.slab_stride};
  }

  Halo<Real, Exec> halo_;
  Weights<Real> weights_;
  Sweep<Real> sweep_;
};

}  // namespace

template <class Real>
Plan plan_stepwise(const Problem& problem, const Config& config, Sweep<Real> sweep) {
  const Layout layout = Layout::natural(problem.grid.block().extent, problem.scheme.radius);
  Plan plan = start_plan(problem, config, layout, HaloShape::faces(problem.scheme.radius));
  plan.allocate = [&problem, layout, sweep, space = config.space] {
    return with_host_space(space, [&](auto exec) -> std::unique_ptr<Solver> {
      return std::make_unique<StepwiseSolver<Real, decltype(exec)>>(exec, problem, layout, sweep);
    });
  };
  return plan;
}

template Plan plan_stepwise(const Problem&, const Config&, Sweep<float>);
template Plan plan_stepwise(const Problem&, const Config&, Sweep<double>);

}  // namespace quartet::stencil3d
