// `compact` is the original's one-line form of the step, u + c (sum(u(neighbours)) - 4 u). It sums
// a temporary array of the four neighbours' values. Some Fortran compilers put that array on the
// heap, once per cell and step, and --temporaries heap shows what that costs.
#include <Kokkos_Core.hpp>
#include <utility>
#include <vector>

#include "apps/disk_fv/variants/gather.hpp"
#include "common/kokkos_ext/allocations.hpp"

namespace quartet::disk_fv {
namespace {

template <class Real>
using OnStack = Kokkos::Array<Real, 4>;
template <class Real>
using OnHeap = std::vector<Real, CountingAllocator<Real>>;

template <class Real>
KOKKOS_INLINE_FUNCTION Real one_line_step(Real c, Real u, const Real* around) {
  return u + c * (around[0] + around[1] + around[2] + around[3] - 4 * u);
}

/// It is not inlined, or the compiler could drop an allocation that has been counted.
template <class Real>
[[gnu::noinline]] OnHeap<Real> copy_to_heap(const OnStack<Real>& values) {
  return {values[0], values[1], values[2], values[3]};
}

template <class Exec, class Real>
class Compact final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    Plan plan = plan_with_tables(problem, config, tuning, neighbour_bytes_per_cell);
    plan.tuning.emplace_back("temporaries", name_of(tuning.temporaries, temporaries_names));
    return plan;
  }

  Compact(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config, packed_subdomain(problem)),
        neighbours_(make_neighbour_table<Exec>(this->subdomain_)),
        temporaries_(tuning.temporaries) {
    this->allocate_fields(tuning);
  }

  void solve(Meter& meter) override {
    const Parts<Interval> parts = this->subdomain_.split_positions();
    const Work per_cell{euler_flops, neighbour_bytes_per_cell + this->field_bytes_per_cell};
    const auto advance = [&](const Interval& cells) {
      this->time_update(meter, work_of(cells, per_cell), [&] { update(cells); });
    };
    this->march(meter, [&](const TimeBlock& /*one_step*/) {
      this->update_during_halo(meter, parts, advance);
      std::swap(this->current_, this->previous_);
    });
  }

  void update(const Interval& cells) const {
    const auto neighbours = neighbours_;
    const auto u = this->current_;
    const auto u_new = this->previous_;
    const auto c = static_cast<Real>(this->problem_.scheme.c);
    const Range<Exec> range(cells.begin, cells.end);
    const auto gather = KOKKOS_LAMBDA(Index i) {
      return OnStack<Real>{{u(neighbours(i, south)), u(neighbours(i, east)),
                            u(neighbours(i, north)), u(neighbours(i, west))}};
    };
    if (temporaries_ == Temporaries::stack) {
      Kokkos::parallel_for(
          update_kernel, range,
          KOKKOS_LAMBDA(Index i) { u_new(i) = one_line_step(c, u(i), gather(i).data()); });
    } else if constexpr (runs_on_host<Exec>) {  // a GPU's kernel cannot make a std::vector
      Kokkos::parallel_for(update_kernel, range, [=](Index i) {
        u_new(i) = one_line_step(c, u(i), copy_to_heap(gather(i)).data());
      });
    }
  }

 private:
  NeighbourTable<Exec> neighbours_;  ///< for each cell, the positions of its four neighbours
  Temporaries temporaries_;
};

}  // namespace

Variant compact_variant() {
  return Variant::of<Compact>("compact", "the original's one-line form, with a temporary array")
      .accepting({"--temporaries"})
      .accepting({"--temporaries heap"}, Where::host);
}

}  // namespace quartet::disk_fv
