#include "common/io/encoding.hpp"

#include <cstdint>
#include <cstring>

namespace quartet {
namespace {

constexpr bool host_is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

template <class Real>
void copy_value(const void* from, void* to, bool swap_bytes) {
  std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t> bits = 0;
  std::memcpy(&bits, from, sizeof bits);
  if constexpr (sizeof(Real) == 8) {
    if (swap_bytes) bits = __builtin_bswap64(bits);
  } else {
    if (swap_bytes) bits = __builtin_bswap32(bits);
  }
  std::memcpy(to, &bits, sizeof bits);
}

}  // namespace

void Encoding::encode(const double* values, Index count, std::byte* bytes) const {
  with_real(precision, [=, swap_bytes = big_endian != host_is_big_endian](auto real) {
    for (Index i = 0; i < count; ++i) {
      real = static_cast<decltype(real)>(values[i]);
      copy_value<decltype(real)>(&real, bytes + i * sizeof real, swap_bytes);
    }
  });
}

void Encoding::decode(const std::byte* bytes, Index count, double* values) const {
  with_real(precision, [=, swap_bytes = big_endian != host_is_big_endian](auto real) {
    for (Index i = 0; i < count; ++i) {
      copy_value<decltype(real)>(bytes + i * sizeof real, &real, swap_bytes);
      values[i] = real;
    }
  });
}

}  // namespace quartet
