#include "apps/disk_fv/app.hpp"

#include <fmt/format.h>

namespace quartet::disk_fv {

DiskFv::DiskFv()
    : StandardApp({"disk_fv", "Finite volumes for the heat equation on a disk.", "updates/s"},
                  variants()) {}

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

}  // namespace quartet::disk_fv
