#include "apps/disk_fv/scheme.hpp"

#include <cmath>

namespace quartet::disk_fv {

double euler_dt(Index nz) {
  const double dx = 1 / static_cast<double>(nz);
  return euler_c * (dx * dx);
}

double euler_steps_to(double time, Index nz) { return std::ceil(time / euler_dt(nz)); }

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
  const auto stable = [](double s) { return (s * s + s - 2) / 4; };  // in Euler steps
  double s = 3;  // odd, because an even number of stages leaves the checkerboard undamped
  while (stable(s) < wanted) s += 2;
  scheme.stages = static_cast<Index>(s);
  scheme.c = euler_c * wanted / stable(s);
  scheme.b = 2 * stable(s) / (s * (s + 1));
  return scheme;
}

}  // namespace quartet::disk_fv
