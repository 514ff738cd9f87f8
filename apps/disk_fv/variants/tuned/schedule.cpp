#include "apps/disk_fv/variants/tuned/schedule.hpp"

#include "common/grid/time_blocks.hpp"
#include "common/machine/model.hpp"
#include "common/simd/widths.hpp"

namespace quartet::disk_fv {

Schedule make_schedule(const Subdomain& subdomain, int threads) {
  const Disk& disk = subdomain.disk();
  const Index depth = subdomain.depth();
  const int below = subdomain.is_cut_below() ? 1 : 0;
  const int above = subdomain.is_cut_above() ? 1 : 0;
  const Interval inner = subdomain.inner_rows(1);
  const Interval own = subdomain.own_rows();
  const Interval outer{own.begin - below * (depth - 1), own.end + above * (depth - 1)};
  Schedule schedule;
  if (inner.end - inner.begin < (below + above) * depth) {
    schedule.edges = {{outer, below, -above}};
    return schedule;
  }
  if (below == 1) schedule.edges.push_back({{outer.begin, inner.begin}, 1, 1});
  if (above == 1) schedule.edges.push_back({{inner.end, outer.end}, -1, -1});

  // A trapezoid must be thick enough to shrink from both ends throughout the time block.
  const Interval cells = disk.cells_in(inner);
  const Index count = std::clamp<Index>(cells.size() / (2 * depth * disk.nz()), 1, threads);
  const auto cut = [&](Index i) {
    return disk.row_of(cells.begin + share_begin(cells.size(), count, i));
  };
  for (Index i = 0; i < count; ++i) {
    schedule.shrinking.push_back(
        {{cut(i), cut(i + 1)}, i > 0 ? 1 : below, i + 1 < count ? -1 : -above});
    if (i > 0) schedule.growing.push_back({{cut(i), cut(i)}, -1, 1});
  }
  return schedule;
}

Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Index nz = problem.disk.nz();
  const int word = bytes_of(problem.precision);
  const Index lanes = simd::lanes_of(config.simd_bits, word);
  const auto workers = static_cast<Index>(problem.world.reduce(Reduction::sum, config.threads));
  const MachineModel machine;

  // The gaps between trapezoids widen with the depth, and must stay a small part of a thread's
  // rows.
  constexpr Index least_rows_per_step = 5;
  constexpr Index deepest = MachineModel::deepest_time_block;
  const Index rows_each = problem.disk.cells() / workers / nz;
  const Index usual =
      workers == 1 ? deepest : std::clamp<Index>(rows_each / least_rows_per_step, 1, deepest);
  const Index depth = even_depth(problem.scheme.stages, tuning.depth.value_or(usual));

  // Whole rows are quickest, as long as L2 holds all that a tile slides over in a time block.
  // Otherwise the rows are cut into bands, so narrow that a tile fits in L1. In both cases that
  // counts two fields, and the rows above and below the tile. The heights are fitted.
  constexpr Index whole_height = 6;
  constexpr Index band_height = 3;
  const bool whole = volume({2 * word, nz, depth + whole_height + 2}) <=
                     MachineModel::level2_fill_in_order * machine.caches.level2_bytes;
  const auto band = static_cast<Index>(MachineModel::level1_fill * machine.caches.level1_bytes /
                                       volume({2, word, band_height + 2}));
  const Index columns = std::min(nz, tuning.band.value_or(whole ? nz : std::max(band, lanes)));
  return {lanes, depth, tuning.block.value_or(whole ? whole_height : band_height),
          ceil_div(columns, lanes) * lanes};
}

}  // namespace quartet::disk_fv
