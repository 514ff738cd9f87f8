#include "apps/disk_fv/variants/field_plan.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "apps/disk_fv/validation/validation.hpp"

namespace quartet::disk_fv {
namespace {

void require_aligned_loads(const char* option, Index bytes, const Config& config) {
  const int unit = std::max(config.simd_bits / 8, bytes_of(config.precision));
  if (bytes % unit == 0) return;
  throw bad_input(
      fmt::format("{} {} is not a multiple of the {} bytes that variant {} loads at once", option,
                  bytes, unit, config.variant));
}

}  // namespace

Index page_bytes(const Tuning& tuning) {
  Index bytes = 4096;
  while (bytes <= std::max(tuning.align, tuning.offset)) bytes *= 2;
  return bytes;
}

Index bytes_to_skip(const Tuning& tuning, int field, const void* room) {
  const auto address = static_cast<Index>(reinterpret_cast<std::uintptr_t>(room));
  return floor_mod(tuning.align + field * tuning.offset - address, page_bytes(tuning));
}

Plan plan_fields(const Problem& problem, const Config& config, const Tuning& tuning,
                 const Subdomain& subdomain, int spares) {
  require_aligned_loads("--align", tuning.align, config);
  require_aligned_loads("--offset", tuning.offset, config);
  const int word = bytes_of(config.precision);
  const Index field_bytes = word * subdomain.size() + page_bytes(tuning);
  const Index message_bytes =
      word * (length_of(subdomain.sends()) + length_of(subdomain.receives()));
  Plan plan;
  plan.tuning = {{"align", tuning.align}, {"offset", tuning.offset}};
  plan.kernels = {{update_kernel}, {copy_kernel}, {blend_kernel}, {halo_kernel, true}};
  plan.bytes = static_cast<double>((count_fields(problem.scheme) + spares) * field_bytes +
                                   2 * message_bytes) +  // RKL2 sends two fields at once
               validation_bytes(problem, subdomain.reported_rows(), config.threads);
  return plan;
}

Plan plan_with_tables(const Problem& problem, const Config& config, const Tuning& tuning,
                      double table_bytes_per_cell) {
  const Subdomain subdomain = packed_subdomain(problem);
  problem.world.together([&] {
    if (subdomain.size() <= std::numeric_limits<int>::max()) return;
    throw bad_input(fmt::format(
        "variant {} has 32-bit indices, so it needs under 2^31 cells per rank", config.variant));
  });
  Plan plan = plan_fields(problem, config, tuning, subdomain);
  plan.bytes += table_bytes_per_cell * static_cast<double>(subdomain.size());
  return plan;
}

}  // namespace quartet::disk_fv
