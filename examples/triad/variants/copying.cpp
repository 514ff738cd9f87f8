// The baseline writes the result to a third array and copies it back, as array languages often do.
#include "examples/triad/array_solver.hpp"

namespace quartet::triad {
namespace {

constexpr const char* copy_kernel = "copy";

template <class Exec, class Real>
class Copying final : public ArraySolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& /*tuning*/) {
    Plan plan;
    plan.kernels = {{update_kernel}, {copy_kernel}};
    plan.bytes = volume({3, problem.count_here, sizeof(Real)});
    return plan;
  }

  Copying(const Problem& problem, const Config& /*config*/, const Tuning& /*tuning*/)
      : ArraySolver<Exec, Real>(problem),
        result_(allocate_array<Real, Exec>("triad::result", problem.count_here)) {}

  /// Clears the result too, so that an earlier solve's cannot pass for this one's.
  void reset() override {
    ArraySolver<Exec, Real>::reset();
    Kokkos::deep_copy(result_, Real(0));
  }

  void solve(Meter& meter) override {
    meter.time(update_kernel, this->work(2, 3), [&] { update_all(); });
    meter.time(copy_kernel, this->work(0, 2), [&] { Kokkos::deep_copy(this->a_, result_); });
  }

  void update_all() const {
    const auto a = this->a_;
    const auto b = this->b_;
    const auto result = result_;
    Kokkos::parallel_for(
        update_kernel, this->everywhere(),
        KOKKOS_LAMBDA(Index i) { result(i) = update(a(i), b(i)); });
  }

 private:
  typename ArraySolver<Exec, Real>::Values result_;
};

}  // namespace

Variant copying_variant() {
  return Variant::of<Copying>("copying", "into a third array, and then back");
}

}  // namespace quartet::triad
