#pragma once

// `tuned` on a GPU: one launch of TileKernel per pass. It is a template over the space so that
// tests can run it on a CPU.

#include <string>
#include <vector>

#include "apps/disk_fv/variants/tuned/tile_kernel.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::disk_fv {

template <class Real, class Exec, bool Legendre>
class TileStepper final : public Stepper<Real> {
 public:
  TileStepper(const Exec& exec, const Scheme& scheme, const Layout& layout)
      : exec_(exec),
        scheme_(scheme),
        disk_(layout.disk()),
        held_(layout.held_rows()),
        rows_(allocate_array<Row>("disk_fv::tuned::rows", held_.size(), exec)) {
    Kokkos::deep_copy(
        rows_, Kokkos::View<const Row*, Kokkos::HostSpace>(&layout.row(held_.begin), held_.size()));
    const Interval own = layout.own_rows();
    Interval inner = layout.inner_rows(layout.depth());
    if (inner.empty()) inner = {own.end, own.end};
    strips_[0] = {inner};
    strips_[1] = {{own.begin, inner.begin}, {inner.end, own.end}};
  }

  /// The overlaps are computed too, and L2 serves their loads.
  Work work(Part part, Index depth) const override {
    double cells = 0;
    for (const Interval& strip : strips_[static_cast<int>(part)]) {
      cells += static_cast<double>(disk_.cells_in(strip).size());
    }
    const double overlap = tile_side / static_cast<double>(tile_side - 2 * depth);
    return {cells * overlap * overlap * static_cast<double>(depth) * scheme_.flops_per_update(),
            cells * (Legendre ? 4 : 2) * sizeof(Real)};
  }

  void advance(Part part, const Pass& pass, const Fields<Real>& fields) override {
    using Kernel = TileKernel<Real, Legendre>;
    for (const Interval& strip : strips_[static_cast<int>(part)]) {
      // The inner part loads no row that is still arriving.
      const Interval loaded = strip.widened(pass.depth).within(held_);
      const Kernel kernel{rows_.data() + (loaded.begin - held_.begin),
                          static_cast<int>(loaded.begin),
                          static_cast<int>(loaded.end),
                          static_cast<int>(strip.begin),
                          static_cast<int>(strip.end),
                          static_cast<int>(pass.depth),
                          pass.done + 1,
                          static_cast<Real>(scheme_.c),
                          fields.current,
                          fields.previous,
                          Legendre ? fields.spares[0] : fields.previous,
                          fields.spares[1]};
      launch::for_teams<typename Kernel::Bounds>("disk_fv::tuned::update", exec_,
                                                 kernel.teams(disk_.nz()), kernel);
    }
  }

  void end_pass(const Pass& pass, Fields<Real>& fields, Meter& meter) override {
    if (!Legendre) return Stepper<Real>::end_pass(pass, fields, meter);
    std::swap(fields.current, fields.spares[0]);
    std::swap(fields.previous, fields.spares[1]);
  }

 private:
  Exec exec_;
  const Scheme& scheme_;
  const Disk& disk_;
  Interval held_;
  Array<Row, Exec> rows_;
  std::vector<Interval> strips_[2];  ///< of rows, by part
};

inline Index choose_tile_depth(const Problem& problem, const Tuning& tuning) {
  if (tuning.depth > deepest_tile_pass) {
    throw bad_input("--depth cannot take effect: a GPU takes at most " +
                    std::to_string(deepest_tile_pass) + " steps per launch");
  }
  // While all tiles run at once, launches cost most and the overlap is free.
  constexpr Index deep = 16;
  constexpr Index tiles_at_once = 256;
  constexpr Index core = tile_side - 2 * deep;
  const bool small = problem.disk.cells() / problem.world.size() <= tiles_at_once * core * core;
  return even_depth(problem.scheme.stages, tuning.depth.value_or(small ? deep : 8));
}

template <class Exec>
Plan plan_tiles_on(const Exec& exec, const Problem& problem, const Config& config,
                   const Tuning& tuning) {
  const Scheme& scheme = problem.scheme;
  const Index depth = choose_tile_depth(problem, tuning);
  const Layout layout(problem.disk, problem.world.rank(), problem.world.size(), depth, 0);
  Plan plan = with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    const auto make_stepper = [exec,
                               &scheme](const Layout& kept) -> std::unique_ptr<Stepper<Real>> {
      if (scheme.is_rkl2())
        return std::make_unique<TileStepper<Real, Exec, true>>(exec, scheme, kept);
      return std::make_unique<TileStepper<Real, Exec, false>>(exec, scheme, kept);
    };
    const double row_bytes = sizeof(Row) * static_cast<double>(layout.held_rows().size());
    return plan_solver<Real>(problem, config, tuning,
                             {layout, make_stepper, row_bytes, scheme.is_rkl2()});
  });
  plan.tuning.emplace_back("depth", depth);
  return plan;
}

}  // namespace quartet::disk_fv
