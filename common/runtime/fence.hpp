#pragma once

namespace quartet {

/// Kokkos::fence, for files that do not include Kokkos.
void fence();

}  // namespace quartet
