#pragma once

#include <vector>

#include "apps/stencil3d/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::stencil3d {

using Variant = quartet::Variant<Problem, Tuning>;

/// The VARIANTS of CMakeLists.txt, the baseline first.
std::vector<Variant> variants();

class Stencil3d : public StandardApp<Options, Problem> {
 public:
  Stencil3d();

 private:
  Workload workload() const override;
};

}  // namespace quartet::stencil3d
