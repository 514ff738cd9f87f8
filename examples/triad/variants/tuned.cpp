// Updates a in place, and so moves three words per value.
#include "examples/triad/array_solver.hpp"

namespace quartet::triad {
namespace {

template <class Exec, class Real>
class InPlace final : public ArraySolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& /*tuning*/) {
    Plan plan;
    plan.kernels = {{update_kernel}};
    plan.bytes = volume({2, problem.count_here, sizeof(Real)});
    return plan;
  }

  InPlace(const Problem& problem, const Config& /*config*/, const Tuning& /*tuning*/)
      : ArraySolver<Exec, Real>(problem) {}

  void solve(Meter& meter) override {
    meter.time(update_kernel, this->work(2, 3), [&] { update_all(); });
  }

  void update_all() const {
    const auto a = this->a_;
    const auto b = this->b_;
    Kokkos::parallel_for(
        update_kernel, this->everywhere(), KOKKOS_LAMBDA(Index i) { a(i) = update(a(i), b(i)); });
  }
};

}  // namespace

Variant tuned_variant() { return Variant::of<InPlace>("tuned", "in place"); }

}  // namespace quartet::triad
