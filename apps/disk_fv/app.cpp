#include "apps/disk_fv/app.hpp"

#include <fmt/format.h>

#include "apps/disk_fv/variants/variants.hpp"

namespace quartet::disk_fv {

DiskFv::DiskFv()
    : StandardApp(
          {"disk_fv", "Finite volumes for the heat equation on a disk.", "updates/s"},
          {{{"native", "the original's loop, neighbour table and copy, without Kokkos",
             Where::host},
            plan_native},
           {{"gather", "that table in Kokkos, with swapped buffers", Where::anywhere}, plan_gather},
           {{"compact", "the original's one-line form, with a temporary array", Where::anywhere},
            plan_compact},
           {{"spmv", "the step as a sparse matrix, through Kokkos Kernels", Where::anywhere},
            plan_spmv},
           {{"tuned", "SIMD row spans or GPU tiles, several steps per pass", Where::anywhere, true},
            plan_tuned}}) {}

std::string DiskFv::epilogue(const Record& record) const {
  const Index steps = problem().scheme.sweeps();
  return fmt::format("{:.3f} µsec per time step; {} cells, {} steps\n",
                     1e6 * record.seconds() / static_cast<double>(steps), problem().disk.cells(),
                     steps);
}

Workload DiskFv::workload() const {
  return {
      problem().properties(),
      static_cast<double>(problem().disk.cells()) * static_cast<double>(problem().scheme.sweeps()),
      {options().output_path}};
}

void DiskFv::vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const {
  if (config.variant != "tuned") return;
  if (config.space.on_device) {
    grid.vary("--depth", &Tuning::depth, {4, 6, 8, 12, 16, 20, 24});
  } else {
    grid.vary("--depth", &Tuning::depth, {8, 16, 32, 64});
    grid.vary("--block", &Tuning::block, {2, 4, 8});
    grid.vary("--band", &Tuning::band, {256, 512, 1024});
  }
}

Plan DiskFv::plan_with(const Tuning& tuning, const Config& config) const {
  refuse_inert_options(options().integrator, tuning, config);
  return StandardApp::plan_with(tuning, config);
}

}  // namespace quartet::disk_fv
