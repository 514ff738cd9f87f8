// `tuned` on a CPU: threads take zones of rows through several steps between synchronisations.
#include <Kokkos_Core.hpp>

#include "apps/disk_fv/variants/tuned/spans.hpp"
#include "apps/disk_fv/variants/variants.hpp"
#include "common/kokkos_ext/spaces.hpp"
#include "common/simd/widths.hpp"

namespace quartet::disk_fv {
namespace {

template <class Real, class Exec>
class Wavefront final : public Stepper<Real> {
 public:
  Wavefront(const Exec& exec, const Scheme& scheme, const Config& config, const Layout& layout,
            const Blocking& blocking)
      : exec_(exec),
        scheme_(scheme),
        layout_(layout),
        blocking_(blocking),
        lanes_(simd::lanes_of(config.simd_bits, sizeof(Real))),
        schedule_(make_schedule(layout, config.threads)),
        kernel_(find_span_kernel<Real>(scheme, config.simd_bits)) {
    for (Index shortfall = 0; shortfall < std::min<Index>(2, blocking.depth); ++shortfall) {
      auto& [inner, outer] = work_[shortfall];
      add_work(schedule_.cores, blocking.depth - shortfall, inner);
      add_work(schedule_.seams, blocking.depth - shortfall, inner);
      add_work(schedule_.edges, blocking.depth - shortfall, outer);
    }
  }

  Work work(Part part, Index depth) const override {
    return work_[blocking_.depth - depth][static_cast<int>(part)];
  }

  void advance(Part part, const Pass& pass, const Fields<Real>& fields) override {
    if (part == Part::outer) return run(schedule_.edges, pass, fields);
    run(schedule_.cores, pass, fields);
    run(schedule_.seams, pass, fields);
  }

  void end_pass(const Pass& pass, Fields<Real>& fields, Meter& /*meter*/) override {
    if (pass.depth % 2 == 1) std::swap(fields.current, fields.previous);
  }

 private:
  void run(const std::vector<Zone>& zones, const Pass& pass, const Fields<Real>& fields) const {
    if (zones.empty()) return;
    Kokkos::parallel_for(
        "disk_fv::tuned::update", Range<Exec>(exec_, 0, zones.size()).set_chunk_size(1),
        [&](Index i) { kernel_(scheme_, layout_, blocking_, zones[i], pass, fields); });
    exec_.fence();
  }

  /// Ghosts that are advanced count too; lanes outside the disk do not.
  void add_work(const std::vector<Zone>& zones, Index depth, Work& work) const {
    const Disk& disk = layout_.disk();
    const auto cells_in = [&](const Interval& rows) {
      return static_cast<double>(disk.cells_in(rows.within(disk.rows())).size());
    };
    // Both fields are read and those written go back, once more where sliding bands overlap.
    const Index slid = blocking_.band < disk.nz() ? (depth - 1) * lanes_ : 0;
    const double words =
        (depth > 1 ? 4 : 3) * (1 + static_cast<double>(slid) / static_cast<double>(blocking_.band));
    for (const Zone& zone : zones) {
      for (Index step = 0; step < depth; ++step)
        work.flops += scheme_.flops_per_update() * cells_in(zone.at(step));
      work.bytes +=
          words * sizeof(Real) * std::max(cells_in(zone.at(0)), cells_in(zone.at(depth - 1)));
    }
  }

  Exec exec_;
  const Scheme& scheme_;
  const Layout& layout_;
  Blocking blocking_;
  Index lanes_;
  Schedule schedule_;
  SpanKernel<Real> kernel_;
  Work work_[2][2];  ///< of the full depth and one step short, by part
};

}  // namespace

Plan plan_tuned(const Problem& problem, const Config& config, const Tuning& tuning) {
  if (config.space.on_device) return plan_tiles(problem, config, tuning);
  const Blocking blocking = choose_blocking(problem, config, tuning);
  const Layout layout(problem.disk, problem.world.rank(), problem.world.size(), blocking.depth,
                      simd::lanes_of(config.simd_bits, bytes_of(problem.precision)));
  Plan plan = with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    const auto make_stepper = [&problem, config, blocking](const Layout& kept) {
      return with_space<Where::host>(config.space,
                                     [&](auto exec) -> std::unique_ptr<Stepper<Real>> {
                                       return std::make_unique<Wavefront<Real, decltype(exec)>>(
                                           exec, problem.scheme, config, kept, blocking);
                                     });
    };
    return plan_solver<Real>(problem, config, tuning, {layout, make_stepper});
  });
  plan.tuning.insert(
      plan.tuning.end(),
      {{"depth", blocking.depth}, {"block", blocking.block}, {"band", blocking.band}});
  return plan;
}

}  // namespace quartet::disk_fv
