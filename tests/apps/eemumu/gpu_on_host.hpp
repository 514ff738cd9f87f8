#pragma once

#include "apps/eemumu/variants/variants.hpp"

namespace quartet::eemumu {

/// The variant with a GPU's kernels and copies, run on a CPU.
Plan plan_as_gpu(const Problem& problem, const Method& method);

}  // namespace quartet::eemumu
