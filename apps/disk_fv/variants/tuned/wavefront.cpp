// `tuned` on a CPU. Each thread takes a trapezoid of rows through a whole time block, so threads
// wait for each other twice per time block, and not in every step.
#include <Kokkos_Core.hpp>
#include <utility>

#include "apps/disk_fv/variants/field_solver.hpp"
#include "apps/disk_fv/variants/tuned/spans.hpp"

namespace quartet::disk_fv {
namespace {

template <class Exec, class Real>
class Wavefront final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Blocking blocking = choose_blocking(problem, config, tuning);
    const Subdomain subdomain(problem.disk, problem.world.rank(), problem.world.size(),
                              blocking.depth, blocking.lanes);
    Plan plan = plan_fields(problem, config, tuning, subdomain);
    plan.tuning.insert(
        plan.tuning.end(),
        {{"depth", blocking.depth}, {"block", blocking.block}, {"band", blocking.band}});
    plan.allocate = [&problem, config, tuning, subdomain, blocking] {
      return std::make_unique<Wavefront>(problem, config, tuning, subdomain, blocking);
    };
    return plan;
  }

  Wavefront(const Problem& problem, const Config& config, const Tuning& tuning,
            const Subdomain& subdomain, const Blocking& blocking)
      : FieldSolver<Exec, Real>(problem, config, subdomain),
        blocking_(blocking),
        schedule_(make_schedule(subdomain, config.threads)),
        kernel_(find_span_kernel<Real>(problem.scheme, config.simd_bits)) {
    this->allocate_fields(tuning);
    for (Index shortfall = 0; shortfall < std::min<Index>(2, blocking.depth); ++shortfall) {
      add_work(schedule_.shrinking, blocking.depth - shortfall, inner_work_[shortfall]);
      add_work(schedule_.growing, blocking.depth - shortfall, inner_work_[shortfall]);
      add_work(schedule_.edges, blocking.depth - shortfall, edge_work_[shortfall]);
    }
  }

  void solve(Meter& meter) override {
    this->march(meter, [&](const TimeBlock& time_block) {
      const Index shortfall = blocking_.depth - time_block.depth;
      this->start_halo(meter);
      this->time_update(meter, inner_work_[shortfall], [&] {
        update(schedule_.shrinking, time_block);
        update(schedule_.growing, time_block);
      });
      this->finish_halo(meter);
      this->time_update(meter, edge_work_[shortfall], [&] { update(schedule_.edges, time_block); });
      if (time_block.depth % 2 == 1) std::swap(this->current_, this->previous_);
    });
  }

 private:
  void update(const std::vector<Trapezoid>& trapezoids, const TimeBlock& time_block) const {
    if (trapezoids.empty()) return;
    const auto each_on_a_thread = Range<Exec>(0, trapezoids.size()).set_chunk_size(1);
    Kokkos::parallel_for(update_kernel, each_on_a_thread, [&](Index i) {
      kernel_(this->problem_.scheme, this->subdomain_, blocking_, trapezoids[i], time_block,
              this->current_.data(), this->previous_.data());
    });
    Exec().fence();
  }

  /// Ghosts that are advanced count as work, and lanes outside the disk do not.
  void add_work(const std::vector<Trapezoid>& trapezoids, Index depth, Work& work) const {
    const Disk& disk = this->problem_.disk;
    const auto cells_in = [&](const Interval& rows) {
      return static_cast<double>(disk.cells_in(rows.within(disk.rows())).size());
    };
    // Both fields are read, and those that change are written back. Where sliding bands overlap,
    // that happens twice.
    const Index slid = blocking_.band < disk.nz() ? (depth - 1) * blocking_.lanes : 0;
    const double words =
        (depth > 1 ? 4 : 3) * (1 + static_cast<double>(slid) / static_cast<double>(blocking_.band));
    for (const Trapezoid& trapezoid : trapezoids) {
      for (Index step = 0; step < depth; ++step)
        work.flops += this->problem_.scheme.flops_per_update() * cells_in(trapezoid.at(step));
      work.bytes += words * sizeof(Real) *
                    std::max(cells_in(trapezoid.at(0)), cells_in(trapezoid.at(depth - 1)));
    }
  }

  Blocking blocking_;
  Schedule schedule_;
  SpanKernel<Real> kernel_;
  // These are for a time block of the full depth, and for one that is a step short.
  Work inner_work_[2];
  Work edge_work_[2];
};

}  // namespace

Variant wavefront_variant() {
  return Variant::of<Wavefront, Where::host>("tuned",
                                             "SIMD row spans or GPU tiles, with temporal blocking")
      .with_simd()
      .accepting({"--integrator rkl2", "--depth", "--block", "--band"})
      .autotuned_by([](const Problem&, const Config&, TuningGrid<Tuning>& grid) {
        grid.vary("--depth", &Tuning::depth, {8, 16, 32, 64});
        grid.vary("--block", &Tuning::block, {2, 4, 8});
        grid.vary("--band", &Tuning::band, {256, 512, 1024});
      });
}

}  // namespace quartet::disk_fv
