#include "apps/disk_fv/variants/tuned/schedule.hpp"

#include "common/grid/time_blocks.hpp"
#include "common/machine/cpu.hpp"
#include "common/simd/widths.hpp"

namespace quartet::disk_fv {

Schedule make_schedule(const Layout& layout, int threads) {
  const Disk& disk = layout.disk();
  const Index depth = layout.depth();
  const int below = layout.is_cut_below() ? 1 : 0;
  const int above = layout.is_cut_above() ? 1 : 0;
  const Interval inner = layout.inner_rows(1);
  const Interval own = layout.own_rows();
  const Interval outer{own.begin - below * (depth - 1), own.end + above * (depth - 1)};
  Schedule schedule;
  if (inner.end - inner.begin < (below + above) * depth) {
    schedule.edges = {{outer, below, -above}};
    return schedule;
  }
  if (below == 1) schedule.edges.push_back({{outer.begin, inner.begin}, 1, 1});
  if (above == 1) schedule.edges.push_back({{inner.end, outer.end}, -1, -1});

  // A core must be thick enough to shrink from both ends throughout the pass.
  const Interval cells = disk.cells_in(inner);
  const Index cores = std::clamp<Index>(cells.size() / (2 * depth * disk.nz()), 1, threads);
  const auto cut = [&](Index core) {
    return disk.row_of(cells.begin + share_begin(cells.size(), cores, core));
  };
  for (Index core = 0; core < cores; ++core) {
    schedule.cores.push_back(
        {{cut(core), cut(core + 1)}, core > 0 ? 1 : below, core + 1 < cores ? -1 : -above});
    if (core > 0) schedule.seams.push_back({{cut(core), cut(core)}, -1, 1});
  }
  return schedule;
}

Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Index nz = problem.disk.nz();
  const int word = bytes_of(problem.precision);
  const Index lanes = simd::lanes_of(config.simd_bits, word);
  const auto workers = static_cast<Index>(problem.world.reduce(Reduction::sum, config.threads));
  // Seams and ghosts grow with the depth, and must stay a small part of a thread's rows.
  const Index rows_each = problem.disk.cells() / workers / nz;
  const Index usual = workers == 1 ? 32 : std::clamp<Index>(rows_each / 5, 1, 32);
  const Index depth = even_depth(problem.scheme.stages, tuning.depth.value_or(usual));
  // Whole rows are quickest while L2 holds those that a tile slides over. Otherwise the rows are
  // cut into bands, of which a tile and its two neighbouring rows fit in L1.
  const double trail_bytes = 2 * word * volume({nz, depth + 8, 1});
  const bool whole = trail_bytes <= 0.7 * cpu_caches().level2_bytes;
  const Index columns = std::min(nz, tuning.band.value_or(whole ? nz : 4096 / word));
  return {depth, tuning.block.value_or(whole ? 6 : 3), ceil_div(columns, lanes) * lanes};
}

}  // namespace quartet::disk_fv
