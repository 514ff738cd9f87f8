#include "apps/disk_fv/variants/gather.hpp"

namespace quartet::disk_fv {

Variant gather_variant() {
  return Variant::of<Gather>("gather", "that table in Kokkos, with swapped buffers");
}

}  // namespace quartet::disk_fv
