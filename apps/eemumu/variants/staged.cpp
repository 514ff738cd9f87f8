#include "apps/eemumu/variants/staged.hpp"

namespace quartet::eemumu {

Plan plan_staged(const Problem& problem, const Method& method) {
  return with_space(method.config.space, [&](auto exec) {
    using Exec = decltype(exec);
    return with_real(method.config.precision, [&](auto real) {
      return plan_staged_on<decltype(real), Exec, !runs_on_host<Exec>>(problem, method);
    });
  });
}

}  // namespace quartet::eemumu
