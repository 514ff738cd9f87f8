#include "tests/apps/stencil3d/test_solvers.hpp"

#include <cmath>

#include "apps/stencil3d/variants/stepwise.hpp"
#include "apps/stencil3d/variants/tuned/stream.hpp"

namespace quartet::stencil3d {
namespace {

template <class Real>
class FaultySolver final : public StepwiseSolver<HostExec, Real> {
 public:
  FaultySolver(const Problem& problem, WrongStore fault)
      : StepwiseSolver<HostExec, Real>(problem, {}, {}), fault_(fault) {}

  void update() override {
    const Problem& problem = this->problem_;
    const Step<Real> step = this->pointers();
    for (Index i = 0; i < step.nx * step.ny * step.nz; ++i)
      update_cell(step, i % step.nx, i / step.nx % step.ny, i / step.nx / step.ny);
    const bool is_last_step = ++calls_ % problem.steps == 0;
    if (!is_last_step || problem.world.rank() != problem.world.size() - 1) return;
    const auto at = step.template position<Index>(3, 2, 1);
    if (fault_ == WrongStore::nan) step.next[at] = std::nan("");
    if (fault_ == WrongStore::wrong_value) step.next[at] += sizeof(Real) == 8 ? 1e-6 : 1;
  }

 private:
  void update_cell(const Step<Real>& step, Index x, Index y, Index z) const {
    const Index at = step.position(x, y, z);
    with_stencil(this->problem_.scheme,
                 [&](auto shape) { step.template update_cell<decltype(shape)>(x, y, z); });
    if (fault_ == WrongStore::copy) step.next[at] = step.current[at];
    if (fault_ == WrongStore::zeros) step.next[at] = 0;
  }

  WrongStore fault_;
  Index calls_ = 0;
};

}  // namespace

Plan plan_stream_on_host(const Problem& problem, const Config& config, const Tuning& tuning) {
  return with_real(problem.precision, [&](auto zero) {
    return StreamSolver<HostExec, decltype(zero)>::plan(problem, config, tuning);
  });
}

Plan plan_faulty(const Problem& problem, WrongStore fault) {
  return with_real(problem.precision, [&](auto zero) {
    using Faulty = FaultySolver<decltype(zero)>;
    Plan plan = Faulty::plan(problem, {}, {});
    plan.allocate = [&problem, fault] { return std::make_unique<Faulty>(problem, fault); };
    return plan;
  });
}

}  // namespace quartet::stencil3d
