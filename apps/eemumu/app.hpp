#pragma once

#include "apps/eemumu/problem.hpp"
#include "common/harness/standard_app.hpp"

namespace quartet::eemumu {

using Variant = quartet::Variant<Problem, Tuning>;

/// The VARIANTS of CMakeLists.txt, the baseline first.
std::vector<Variant> variants();
/// `tuned` leaves the events of a file to this variant.
Variant staged_variant();

class Eemumu : public StandardApp<Options, Problem> {
 public:
  Eemumu();
  std::vector<std::string> translate(std::vector<std::string> arguments) override;
  std::string epilogue(const Record& record) const override;

 private:
  Workload workload() const override;
};

}  // namespace quartet::eemumu
