#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/harness/app.hpp"
#include "common/harness/tuning_grid.hpp"

namespace quartet {

/// One way to solve an app's problem. Two may share a name, if one runs on the host and the other
/// on a device.
template <class Problem, class Tuning>
struct Variant : VariantInfo {
  using Planner = Plan (*)(const Problem&, const Config&, const Tuning&);
  using VaryTuning = void (*)(const Problem&, const Config&, TuningGrid<Tuning>&);

  /// An option such as "--depth", or one value of it, such as "--integrator rkl2".
  struct Flag {
    std::string option;
    Where where = Where::anywhere;
    std::string only_with{};  ///< another option, without which this one has no effect
  };

  Planner plan;
  VaryTuning vary_tuning = nullptr;
  std::vector<Flag> flags;

  Variant(const VariantInfo& info, Planner planner) : VariantInfo(info), plan(planner) {}

  /// The variant whose solver is `SolverType<Exec, Real>`; see dispatch.hpp, which defines this.
  template <template <class Exec, class Real> class SolverType, Where Allowed = Where::anywhere>
  static Variant of(const std::string& name, const std::string& summary);

  /// The same, for an app that solves in one precision.
  template <template <class Exec> class SolverType, Where Allowed = Where::anywhere>
  static Variant of(const std::string& name, const std::string& summary);

  /// Lets --simd choose the vector width on a CPU.
  Variant& with_simd() {
    explicit_simd = true;
    return *this;
  }

  /// A flag that some variant accepts is refused in all that do not.
  Variant& accepting(const std::vector<std::string>& options, Where on = Where::anywhere) {
    for (const std::string& option : options) flags.push_back({option, on});
    return *this;
  }

  /// The same for a flag that this variant can use only together with the `other` one.
  Variant& accepting_with(const std::string& other, const std::string& option) {
    flags.push_back({option, Where::anywhere, other});
    return *this;
  }

  /// `vary` says what --autotune tries.
  Variant& autotuned_by(VaryTuning vary) {
    vary_tuning = vary;
    return *this;
  }

  bool accepts(const std::string& option, const Space& space, const CommandLine& given) const {
    return std::any_of(flags.begin(), flags.end(), [&](const Flag& flag) {
      return flag.option == option && space.is_in(flag.where) &&
             (flag.only_with.empty() || given.was_given(flag.only_with));
    });
  }
};

/// The variant that the configuration names, for its space.
template <class Problem, class Tuning>
Variant<Problem, Tuning> find_variant(const std::vector<Variant<Problem, Tuning>>& variants,
                                      const Config& config) {
  for (const auto& variant : variants) {
    if (variant.name == config.variant && config.space.is_in(variant.where)) return variant;
  }
  throw std::logic_error("no variant " + config.variant + " runs on " + config.space.name);
}

}  // namespace quartet
