#pragma once

// All of a variant but its sweeps: the fields, their halos, the loop over time, validation and
// output.

#include <functional>
#include <memory>
#include <utility>

#include "apps/disk_fv/layout.hpp"
#include "apps/disk_fv/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::disk_fv {

// Rows of the kernel table.
inline constexpr const char* update_kernel = "update";
inline constexpr const char* copy_kernel = "copy";
inline constexpr const char* blend_kernel = "blend";
inline constexpr const char* halo_kernel = "halo";

/// In the memory of the run's space.
template <class Real>
struct Fields {
  Real* current = nullptr;
  Real* previous = nullptr;  ///< RKL2's stage before; for Euler, just room to write
  Real* spares[2] = {};      ///< if the variant asked for them
};

/// The inner part of a pass reads no ghost, and runs while the ghosts travel.
enum class Part { inner, outer };

/// The sweeps between two exchanges.
struct Pass {
  Index done = 0;  ///< before it, in this super-step
  Index depth = 1;
};

template <class Real>
class Stepper {
 public:
  virtual ~Stepper() = default;

  virtual Work work(Part part, Index depth) const = 0;
  virtual void advance(Part part, const Pass& pass, const Fields<Real>& fields) = 0;
  /// Makes the newest values current.
  virtual void end_pass(const Pass& /*pass*/, Fields<Real>& fields, Meter& /*meter*/) {
    std::swap(fields.current, fields.previous);
  }
};

template <class Real>
struct Method {
  Layout layout;  ///< its depth is that of the deepest pass
  /// The layout that it is given outlives the stepper.
  std::function<std::unique_ptr<Stepper<Real>>(const Layout&)> make_stepper;
  double stepper_bytes = 0;
  bool needs_spares = false;
};

template <class Real>
Plan plan_solver(const Problem& problem, const Config& config, const Tuning& tuning,
                 const Method<Real>& method);

}  // namespace quartet::disk_fv
