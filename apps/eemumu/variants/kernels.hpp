#pragma once

// The names of the kernels. Each is a row of the kernel table, a profiling region and a label.

namespace quartet::eemumu {

inline constexpr const char* random_kernel = "random numbers";
inline constexpr const char* phase_space_kernel = "phase space";
inline constexpr const char* copy_momenta_kernel = "copy momenta";
inline constexpr const char* matrix_element_kernel = "matrix elements";
inline constexpr const char* copy_values_kernel = "copy values";
inline constexpr const char* statistics_kernel = "statistics";
inline constexpr const char* chain_kernel = "whole chain";

/// Under -p, staged reports the shortest and longest time that a batch's matrix elements took,
/// without and with their copy to the host.
inline constexpr const char* batch_seconds_properties[]{"batch_seconds", "batch_seconds_with_copy"};

}  // namespace quartet::eemumu
