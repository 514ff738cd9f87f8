#include "apps/disk_fv/problem/scheme.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::disk_fv {

double euler_dt(Index nz) {
  const double dx = 1 / static_cast<double>(nz);
  return euler_c * (dx * dx);
}

double euler_steps_to(double time, Index nz) { return std::ceil(time / euler_dt(nz)); }

double stable_super_step(Index stages) {
  return static_cast<double>(stages * stages + stages - 2) / 4;
}

Scheme Scheme::euler(Index nz, Index steps) {
  Scheme scheme;
  scheme.euler_steps = scheme.stages = steps;
  scheme.t_final = static_cast<double>(steps) * euler_dt(nz);
  return scheme;
}

Scheme Scheme::rkl2(Index nz, Index euler_steps, Index super_steps) {
  Scheme scheme = euler(nz, euler_steps);
  scheme.integrator = Integrator::rkl2;
  scheme.super_steps = super_steps;
  const double wanted = static_cast<double>(euler_steps) / static_cast<double>(super_steps);
  // The stages are odd in number, because an even number leaves the checkerboard mode undamped.
  // The square root gives a first guess, which is too small by a few at most.
  scheme.stages = std::max<Index>(3, 2 * static_cast<Index>(std::sqrt(wanted)) - 1);
  while (stable_super_step(scheme.stages) < wanted) scheme.stages += 2;
  const double stable = stable_super_step(scheme.stages);
  scheme.c = euler_c * wanted / stable;
  scheme.b = 2 * stable / static_cast<double>(scheme.stages * (scheme.stages + 1));
  return scheme;
}

Scheme Scheme::rkl2_of_one_stage(Index nz, Index euler_steps) {
  Scheme scheme = euler(nz, euler_steps);
  scheme.integrator = Integrator::rkl2;
  scheme.super_steps = euler_steps;
  scheme.stages = 1;
  return scheme;
}

}  // namespace quartet::disk_fv
