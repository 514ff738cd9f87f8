#pragma once

#include <chrono>
#include <vector>

#include "apps/kripke_sweep/convergence.hpp"
#include "apps/kripke_sweep/host_moments.hpp"
#include "apps/kripke_sweep/scheduler.hpp"
#include "common/harness/app.hpp"

namespace quartet::kripke_sweep {

// Rows of the kernel table.
inline constexpr const char* scattering_kernel = "scattering";
inline constexpr const char* source_kernel = "source";
inline constexpr const char* to_directions_kernel = "moments to directions (L+)";
inline constexpr const char* sweep_kernel = "sweep";
inline constexpr const char* to_moments_kernel = "directions to moments (L)";
inline constexpr const char* fused_kernel = "L+, sweep and L";
inline constexpr const char* population_kernel = "population";

/// Source iteration, with its validation and output. A variant supplies the kernels.
class SourceIteration : public Solver {
 public:
  SourceIteration(const Problem& problem, const Partition& partition, Index batch_size);

  void prepare() override;
  void reset() override;
  void solve(Meter& meter) override;
  Verdict validate() override;
  void write_output() override;

  /// The flux, copied to the host if it is on a GPU.
  virtual HostMoments download() = 0;

 protected:
  virtual FaceMemory& faces() = 0;
  virtual void clear_flux() = 0;
  /// From the flux's moments: scattering, the fixed source, and whatever else a sweep needs.
  virtual void before_sweep(Meter& meter) = 0;
  virtual void sweep(Batch& batch, Meter& meter) = 0;
  /// Completes the flux's moments, and returns the sum of moment 0 over this rank's zones and
  /// groups.
  virtual double after_sweep(Meter& meter) = 0;

  /// The zones that hold some of a material, added over the materials.
  Index material_zones() const;

 private:
  std::chrono::steady_clock::time_point created_ = std::chrono::steady_clock::now();

 protected:
  const Problem& problem_;
  Partition partition_;
  Medium medium_;
  Scheduler scheduler_;

 private:
  Convergence convergence_;
  std::vector<double> counts_;      ///< of particles, after each iteration
  std::vector<double> population_;  ///< room for its sum over the ranks
  double setup_seconds_ = 0;
};

/// The kernels and the memory that all variants share; each adds its own.
Plan start_plan(const Problem& problem, const Partition& partition);

}  // namespace quartet::kripke_sweep
