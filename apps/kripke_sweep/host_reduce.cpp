#include "apps/kripke_sweep/host_reduce.hpp"

#include "common/kokkos_ext/spaces.hpp"

namespace quartet::kripke_sweep {

double host_sum(const std::string& label, Index count, const std::function<double(Index)>& term) {
  double total = 0;
  const auto add = [&](Index i, double& sum) { sum += term(i); };
  Kokkos::parallel_reduce(label, Range<HostExec>(0, count), add, total);
  return total;
}

double host_max(const std::string& label, Index count, const std::function<double(Index)>& term) {
  double largest = 0;
  const auto compare = [&](Index i, double& most) { most = std::max(most, term(i)); };
  Kokkos::parallel_reduce(label, Range<HostExec>(0, count), compare, Kokkos::Max<double>(largest));
  return largest;
}

}  // namespace quartet::kripke_sweep
