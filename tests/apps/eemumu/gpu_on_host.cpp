#include "tests/apps/eemumu/gpu_on_host.hpp"

#include "apps/eemumu/variants/staged.hpp"
#include "apps/eemumu/variants/tuned.hpp"

namespace quartet::eemumu {

Plan plan_as_gpu(const Problem& problem, const Method& method) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  return with_real(method.config.precision, [&](auto real) {
    using Real = decltype(real);
    return method.config.variant == "tuned" ? plan_tuned_on<Real, Host, true>(problem, method)
                                            : plan_staged_on<Real, Host, true>(problem, method);
  });
}

}  // namespace quartet::eemumu
