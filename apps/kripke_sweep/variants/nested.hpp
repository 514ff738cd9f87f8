#pragma once

// Arrays over (item, group, zone) in any of Kripke's six nestings. An item is a direction or a
// moment.

#include <array>

#include "apps/kripke_sweep/options.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::kripke_sweep {

enum Dimension { by_item, by_group, by_zone };

/// From the outermost to the one with stride 1.
inline std::array<Dimension, 3> order_of(Nesting nesting) {
  std::array<Dimension, 3> order{};
  for (int i = 0; i < 3; ++i) {
    order[i] = static_cast<Dimension>(
        std::string_view("dgz").find(nesting_names[static_cast<int>(nesting)][i]));
  }
  return order;
}

struct Nest {
  Index extent[3] = {};
  Index stride[3] = {};
  Index size = 0;

  /// Padding keeps strides off multiples of 4 KiB, which would put a whole column in one cache set.
  static Nest of(Nesting nesting, const Index3& extents, bool padded = false) {
    Nest nest;
    nest.size = 1;
    const auto order = order_of(nesting);
    for (int i = 2; i >= 0; --i) {
      if (padded && nest.size % 128 == 0) nest.size += 8;
      nest.extent[order[i]] = extents[order[i]];
      nest.stride[order[i]] = nest.size;
      nest.size *= extents[order[i]];
    }
    return nest;
  }
};

/// `Inner` is the dimension with stride 1, which the compiler must know to vectorise.
template <Dimension Inner>
struct Nested {
  double* data;
  Nest nest;

  QUARTET_INLINE double& operator()(Index item, Index group, Index zone) const {
    return data[item * stride(by_item) + group * stride(by_group) + zone * stride(by_zone)];
  }
  QUARTET_INLINE Index stride(Dimension dimension) const {
    return dimension == Inner ? 1 : nest.stride[dimension];
  }
};

/// Calls `action` with the nesting's inner dimension as a compile-time constant.
template <class Action>
auto with_inner(Nesting nesting, Action&& action) {
  const Dimension inner = order_of(nesting)[2];
  if (inner == by_item) return action(std::integral_constant<Dimension, by_item>{});
  if (inner == by_group) return action(std::integral_constant<Dimension, by_group>{});
  return action(std::integral_constant<Dimension, by_zone>{});
}

}  // namespace quartet::kripke_sweep
