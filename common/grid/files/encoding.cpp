#include "common/grid/files/encoding.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace quartet {
namespace {

/// IEEE 754's 16-bit real.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10U & 31U;
    const int fraction = bits & 1023U;
    double size = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VAL : NAN;
    return bits >> 15U == 0 ? size : -size;
  }
};

template <std::size_t Bytes>
void copy_value(const void* from, void* to, bool swap_bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, Bytes);
  if (swap_bytes) bits = __builtin_bswap64(bits);
  std::memcpy(to, reinterpret_cast<const char*>(&bits) + (swap_bytes ? 8 - Bytes : 0), Bytes);
}

template <class Number>
void decode_as(const char* bytes, Index count, bool swap_bytes, double* values) {
  for (Index i = 0; i < count; ++i) {
    Number number;
    copy_value<sizeof number>(bytes + i * sizeof number, &number, swap_bytes);
    values[i] = static_cast<double>(number);
  }
}

template <class Signed>
auto integer_decoder(NumberType type) {
  return type.kind == NumberType::signed_integer ? decode_as<Signed>
                                                 : decode_as<std::make_unsigned_t<Signed>>;
}

auto decoder_of(NumberType type) {
  const bool is_real = type.kind == NumberType::real;
  if (type.bytes == 8) return is_real ? decode_as<double> : integer_decoder<std::int64_t>(type);
  if (type.bytes == 4) return is_real ? decode_as<float> : integer_decoder<std::int32_t>(type);
  if (type.bytes == 2) return is_real ? decode_as<Half> : integer_decoder<std::int16_t>(type);
  return integer_decoder<std::int8_t>(type);
}

}  // namespace

void Encoding::encode(const double* values, Index count, char* bytes) const {
  const Precision precision = type.bytes == 8 ? Precision::float64 : Precision::float32;
  with_real(precision, [=, swap_bytes = big_endian != host_is_big_endian](auto real) {
    for (Index i = 0; i < count; ++i) {
      real = static_cast<decltype(real)>(values[i]);
      copy_value<sizeof real>(&real, bytes + i * sizeof real, swap_bytes);
    }
  });
}

void Encoding::decode(const char* bytes, Index count, double* values) const {
  decoder_of(type)(bytes, count, big_endian != host_is_big_endian, values);
}

}  // namespace quartet
