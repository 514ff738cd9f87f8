#include "apps/eemumu/variants/tuned.hpp"

namespace quartet::eemumu {

Plan plan_tuned(const Problem& problem, const Method& method) {
  return with_space(method.config.space, [&](auto exec) {
    using Exec = decltype(exec);
    return with_real(method.config.precision, [&](auto real) {
      return plan_tuned_on<decltype(real), Exec, !runs_on_host<Exec>>(problem, method);
    });
  });
}

}  // namespace quartet::eemumu
