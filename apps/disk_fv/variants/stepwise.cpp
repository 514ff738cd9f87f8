#include "apps/disk_fv/variants/stepwise.hpp"

#include <fmt/format.h>

#include <limits>

namespace quartet::disk_fv {
namespace {

template <class Real>
class StepwiseStepper final : public Stepper<Real> {
 public:
  StepwiseStepper(const Layout& layout, const Stepwise<Real>& stepwise, bool on_gpu)
      : stepwise_(stepwise),
        own_(layout.positions_of(layout.own_cells())),
        words_per_cell_(on_gpu ? 2 : 3) {  // a CPU's store first reads its cache line
    const Interval own = layout.own_cells();
    Interval inner = layout.disk().cells_in(layout.inner_rows(1));
    if (inner.empty()) inner = {own.end, own.end};
    add(Part::inner, layout, inner);
    add(Part::outer, layout, {own.begin, inner.begin});
    add(Part::outer, layout, {inner.end, own.end});
  }

  Work work(Part part, Index /*depth*/) const override {
    const double cells = cells_[static_cast<int>(part)];
    return {cells * stepwise_.flops_per_cell,
            cells * (stepwise_.table_bytes_per_cell + words_per_cell_ * sizeof(Real))};
  }

  void advance(Part part, const Pass& /*pass*/, const Fields<Real>& fields) override {
    for (const Sweep<Real>& sweep : sweeps_[static_cast<int>(part)])
      sweep(fields.current, fields.previous);
  }

  void end_pass(const Pass& pass, Fields<Real>& fields, Meter& meter) override {
    if (!stepwise_.copy) return Stepper<Real>::end_pass(pass, fields, meter);
    meter.time(copy_kernel, {0, 2.0 * sizeof(Real) * static_cast<double>(own_.size())}, [&] {
      stepwise_.copy(fields.previous + own_.begin, fields.current + own_.begin, own_.size());
    });
  }

 private:
  void add(Part part, const Layout& layout, const Interval& cells) {
    if (cells.empty()) return;
    sweeps_[static_cast<int>(part)].push_back(stepwise_.make_sweep(layout, cells));
    cells_[static_cast<int>(part)] += static_cast<double>(cells.size());
  }

  Stepwise<Real> stepwise_;
  Interval own_;
  double words_per_cell_;
  std::vector<Sweep<Real>> sweeps_[2];
  double cells_[2] = {};
};

}  // namespace

template <class Real>
Plan plan_stepwise(const Problem& problem, const Config& config, const Tuning& tuning,
                   const Stepwise<Real>& stepwise) {
  const Layout layout(problem.disk, problem.world.rank(), problem.world.size(), 1, 0);
  problem.world.together([&] {
    if (layout.size() <= std::numeric_limits<int>::max()) return;
    throw bad_input(fmt::format(
        "variant {} has 32-bit indices, so it needs under 2^31 cells per rank", config.variant));
  });
  const auto make_stepper = [stepwise, on_gpu = config.space.on_device](const Layout& kept) {
    return std::make_unique<StepwiseStepper<Real>>(kept, stepwise, on_gpu);
  };
  const double table_bytes = stepwise.table_bytes_per_cell * static_cast<double>(layout.size());
  return plan_solver<Real>(problem, config, tuning, {layout, make_stepper, table_bytes});
}

template Plan plan_stepwise(const Problem&, const Config&, const Tuning&, const Stepwise<float>&);
template Plan plan_stepwise(const Problem&, const Config&, const Tuning&, const Stepwise<double>&);

}  // namespace quartet::disk_fv
