// L, L+ and scattering as calls of gemm, around the same sweep as classic's.
#include "apps/kripke_sweep/variants/gemm.hpp"
#include "apps/kripke_sweep/variants/stored_solver.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {
namespace {

template <class Exec>
class BlasSolver final : public StoredSolver<Exec, by_group> {
 public:
  BlasSolver(const Exec& exec, const Problem& problem, const Config& config,
             const NestedChoice& choice)
      : StoredSolver<Exec, by_group>(exec, problem, config, choice),
        scattering_(exec, problem, this->medium_) {}

 private:
  void scatter() override {
    this->clear(this->source_);
    scattering_.run(this->flux(), this->source(), this->medium(), this->transfers_.data());
  }

  void moments_to_directions() override {
    transform(this->to_directions_, this->source(), this->angular_source());
  }
  void directions_to_moments() override {
    transform(this->to_moments_, this->angular_flux(), this->flux());
  }
  Work scattering_work() const override { return scattering_.work(); }

  /// With items outermost, all groups and zones are the columns of one matrix.
  void transform(const Array<double, Exec>& table, const Nested<by_group>& from,
                 const Nested<by_group>& to) const {
    multiply<Exec>(to.nest.extent[by_item], from.nest.extent[by_item], to.nest.stride[by_item],
                   table.data(), true, from.data, to.data);
  }

  GemmScattering<Exec> scattering_;
};

}  // namespace

Plan plan_blas(const Problem& problem, const Config& config, const Tuning& tuning) {
  require_blas_extents(problem);
  const NestedChoice choice{Partition::of(problem, tuning, problem.groups(), problem.per_octant()),
                            Nesting::dzg, false, config.threads};
  Plan plan = start_stored_plan(problem, choice);
  plan.bytes += GemmScattering<Kokkos::DefaultExecutionSpace>::bytes(problem);
  plan.allocate = [&problem, config, choice] {
    return with_space(config.space, [&](auto exec) -> std::unique_ptr<Solver> {
      return std::make_unique<BlasSolver<decltype(exec)>>(exec, problem, config, choice);
    });
  };
  return plan;
}

}  // namespace quartet::kripke_sweep
