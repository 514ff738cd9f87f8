#pragma once

#include <vector>

#include "apps/disk_fv/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::disk_fv {

using Variant = quartet::Variant<Problem, Tuning>;

/// The VARIANTS of CMakeLists.txt, the baseline first.
std::vector<Variant> variants();

class DiskFv : public StandardApp<Options, Problem> {
 public:
  DiskFv();
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
};

}  // namespace quartet::disk_fv
