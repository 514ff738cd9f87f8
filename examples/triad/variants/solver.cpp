#include <Kokkos_Core.hpp>

#include "common/runtime/memory.hpp"
#include "examples/triad/arithmetic.hpp"
#include "examples/triad/variants/variants.hpp"

namespace quartet::triad {
namespace {

template <class Real>
struct Update {
  Real* to;
  const Real* a;
  const Real* b;

  KOKKOS_FUNCTION void operator()(Index i) const { to[i] = update(a[i], b[i]); }
};

template <class Real, class Exec>
class ArraySolver final : public Solver {
 public:
  ArraySolver(const Problem& problem, bool in_place)
      : problem_(problem),
        a_(allocate_array<Real, Exec>("triad::a", problem.count_here)),
        b_(allocate_array<Real, Exec>("triad::b", problem.count_here)),
        result_(in_place ? a_ : allocate_array<Real, Exec>("triad::result", problem.count_here)) {}

  void prepare() override { fill(b_, 7); }

  /// Clears the result too, so that an earlier solve's cannot pass for this one's.
  void reset() override {
    Kokkos::deep_copy(result_, Real(0));
    fill(a_, 11);
  }

  void solve(Meter& meter) override {
    const auto values = static_cast<double>(problem_.count_here);
    meter.time("update", {2 * values, 3 * values * sizeof(Real)}, [&] {
      Kokkos::parallel_for("triad::update", Range<Exec>(0, problem_.count_here),
                           Update<Real>{result_.data(), a_.data(), b_.data()});
    });
    if (result_.data() == a_.data()) return;
    meter.time("copy", {0, 2 * values * sizeof(Real)}, [&] { Kokkos::deep_copy(a_, result_); });
  }

  /// With a formula of its own. Small integers are exact, and a NaN counts as wrong.
  Verdict validate() override {
    const auto a = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), a_);
    double wrong = 0;
    for (Index i = 0; i < problem_.count_here; ++i) {
      wrong += a(i) == static_cast<Real>(start_of(i, 11) + 3 * start_of(i, 7)) ? 0 : 1;
    }
    return {{{"wrong values", problem_.world.reduce(Reduction::sum, wrong), 0}}, {}};
  }

  void write_output() override {}

 private:
  Index start_of(Index i, Index period) const { return 1 + (problem_.first_here + i) % period; }

  void fill(const Array<Real, Exec>& array, Index period) const {
    const auto host = Kokkos::create_mirror_view(array);
    for (Index i = 0; i < problem_.count_here; ++i)
      host(i) = static_cast<Real>(start_of(i, period));
    Kokkos::deep_copy(array, host);
  }

  const Problem& problem_;
  Array<Real, Exec> a_, b_, result_;
};

Plan plan_solver(const Problem& problem, const Config& config, bool in_place) {
  Plan plan;
  plan.kernels = {{"update"}, {"copy"}};
  plan.bytes = volume({in_place ? 2 : 3, problem.count_here, bytes_of(config.precision)});
  plan.allocate = [&problem, config, in_place] {
    return with_real(config.precision, [&](auto zero) {
      return with_space(config.space, [&](auto exec) -> std::unique_ptr<Solver> {
        return std::make_unique<ArraySolver<decltype(zero), decltype(exec)>>(problem, in_place);
      });
    });
  };
  return plan;
}

}  // namespace

Plan plan_copying(const Problem& problem, const Config& config, const Tuning& /*tuning*/) {
  return plan_solver(problem, config, false);
}

Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& /*tuning*/) {
  return plan_solver(problem, config, true);
}

}  // namespace quartet::triad
