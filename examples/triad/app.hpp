#pragma once

#include "common/standard_app.hpp"
#include "examples/triad/problem.hpp"

namespace quartet::triad {

class Triad : public StandardApp<Options, Problem> {
 public:
  Triad();

 private:
  Workload workload() const override;
};

}  // namespace quartet::triad
