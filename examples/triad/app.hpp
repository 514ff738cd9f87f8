#pragma once

#include <vector>

#include "common/harness/standard_app.hpp"
#include "examples/triad/problem.hpp"

namespace quartet::triad {

using Variant = quartet::Variant<Problem, Tuning>;

/// The VARIANTS of CMakeLists.txt, the baseline first.
std::vector<Variant> variants();

class Triad : public StandardApp<Options, Problem> {
 public:
  Triad();

 private:
  Workload workload() const override;
};

}  // namespace quartet::triad
