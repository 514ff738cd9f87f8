// The baseline: the original's loop over its neighbour table, and its copy of the whole field in
// every step. Both are plain OpenMP over pointers. Kokkos only sets up the arrays.
#include <algorithm>

#include "apps/disk_fv/variants/gather.hpp"

namespace quartet::disk_fv {
namespace {

/// `neighbours` has four entries for each position.
template <class Real>
void update(Interval cells, const int* neighbours, Real c, const Real* u, Real* u_new,
            int threads) {
#pragma omp parallel for firstprivate(neighbours, c, u, u_new) num_threads(threads) schedule(static)
  for (Index i = cells.begin; i < cells.end; ++i) {
    const int* const at = neighbours + 4 * i;
    u_new[i] =
        diffuse(c, u[i], laplacian(u[i], u[at[south]], u[at[east]], u[at[north]], u[at[west]]));
  }
}

template <class Real>
void copy(Interval cells, const Real* from, Real* to, int threads) {
#pragma omp parallel for num_threads(threads) schedule(static)
  for (int thread = 0; thread < threads; ++thread) {
    const Interval share = even_share(cells.size(), threads, thread);
    std::copy_n(from + cells.begin + share.begin, share.size(), to + cells.begin + share.begin);
  }
}

template <class Exec, class Real>
class Native final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    return plan_with_tables(problem, config, tuning, neighbour_bytes_per_cell);
  }

  Native(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config, packed_subdomain(problem)),
        neighbours_(make_neighbour_table<Exec>(this->subdomain_)),
        threads_(config.threads) {
    this->allocate_fields(tuning);
  }

  void solve(Meter& meter) override {
    Real* const u = this->current_.data();
    Real* const u_new = this->previous_.data();
    const auto c = static_cast<Real>(this->problem_.scheme.c);
    const Interval own = this->subdomain_.own_positions();
    const Parts<Interval> parts = this->subdomain_.split_positions();
    const Work per_cell{euler_flops, neighbour_bytes_per_cell + this->field_bytes_per_cell};
    const auto advance = [&](const Interval& cells) {
      this->time_update(meter, work_of(cells, per_cell),
                        [&] { update(cells, neighbours_.data(), c, u, u_new, threads_); });
    };
    this->march(meter, [&](const TimeBlock& /*one_step*/) {
      this->update_during_halo(meter, parts, advance);
      meter.time(copy_kernel, work_of(own, {0, 2 * sizeof(Real)}),
                 [&] { copy(own, u_new, u, threads_); });
    });
  }

 private:
  Kokkos::View<const int* [4], Kokkos::LayoutRight, Exec> neighbours_;
  int threads_;
};

}  // namespace

Variant native_variant() {
  return Variant::of<Native, Where::host>(
      "native", "the original's loop, neighbour table and copy, without Kokkos");
}

}  // namespace quartet::disk_fv
