#include "apps/stencil3d/variants/stepwise.hpp"

#include "apps/stencil3d/field_solver.hpp"
#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

template <class Real, class Exec>
class StepwiseSolver final : public FieldSolver<Real, Exec> {
 public:
  StepwiseSolver(const Exec& exec, const Problem& problem, const Config& config,
                 const Layout& layout, Sweep<Real> sweep)
      : FieldSolver<Real, Exec>(exec, problem, layout),
        halo_(exec, problem.grid, layout, HaloShape::faces(problem.scheme.radius),
              stages_messages(config)),
        sweep_(std::move(sweep)) {}

  void solve(Meter& meter) override {
    const Scheme& scheme = this->problem_.scheme;
    const double cells = volume(this->layout_.extent);
    const Work work{cells * scheme.flops_per_update(),
                    cells * scheme.words_per_update(runs_on_host<Exec>) * sizeof(Real)};
    for (Index step = 0; step < this->problem_.steps; ++step) {
      meter.time(halo_kernel, halo_.work(), [&] { halo_.exchange(this->current_.data()); });
      const Step<Real> fields = this->next_step();
      meter.time(update_kernel, work, [&] { sweep_(fields); });
      this->swap_fields();
      meter.report_progress(step + 1, this->problem_.steps);
    }
  }

 private:
  Halo<Real, Exec> halo_;
  Sweep<Real> sweep_;
};

}  // namespace

template <class Real>
Plan plan_stepwise(const Problem& problem, const Config& config, Sweep<Real> sweep) {
  const Layout layout = Layout::natural(problem.grid.block().extent, problem.scheme.radius);
  Plan plan = start_plan(problem, config, layout, HaloShape::faces(problem.scheme.radius));
  plan.allocate = [&problem, layout, sweep, config] {
    return with_space(config.space, [&](auto exec) -> std::unique_ptr<Solver> {
      return std::make_unique<StepwiseSolver<Real, decltype(exec)>>(exec, problem, config, layout,
                                                                    sweep);
    });
  };
  return plan;
}

template Plan plan_stepwise(const Problem&, const Config&, Sweep<float>);
template Plan plan_stepwise(const Problem&, const Config&, Sweep<double>);

}  // namespace quartet::stencil3d
