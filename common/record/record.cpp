#include "common/record/record.hpp"

#include <algorithm>

namespace quartet {

double Ceilings::least_seconds(const KernelFigures& kernel, double working_set_bytes) const {
  const double uncached = working_set_bytes > cache_bytes ? 1 - cache_bytes / working_set_bytes : 0;
  return std::max(kernel.flops / flops_per_second, uncached * kernel.bytes / bytes_per_second);
}

}  // namespace quartet
