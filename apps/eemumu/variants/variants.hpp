#pragma once

#include <optional>

#include "apps/eemumu/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::eemumu {

/// How a run is to be carried out.
struct Method {
  Config config;
  StagesByPrecision stages;  ///< of the host
  std::optional<Index> page;
};

/// Also evaluates the events of a file, where there is nothing to fuse.
Plan plan_staged(const Problem& problem, const Method& method);
Plan plan_tuned(const Problem& problem, const Method& method);

// Rows of the kernel table.
inline constexpr const char* random_kernel = "random numbers";
inline constexpr const char* phase_space_kernel = "phase space";
inline constexpr const char* copy_momenta_kernel = "copy momenta";
inline constexpr const char* matrix_element_kernel = "matrix elements";
inline constexpr const char* copy_values_kernel = "copy values";
inline constexpr const char* statistics_kernel = "statistics";
inline constexpr const char* chain_kernel = "whole chain";

// Results of staged under -p: the shortest and longest time of a batch's matrix elements.
inline constexpr const char* kernel_seconds_property = "batch_seconds";
inline constexpr const char* with_copy_seconds_property = "batch_seconds_with_copy";

}  // namespace quartet::eemumu
