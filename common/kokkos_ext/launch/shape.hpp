#pragma once

// What a launch looks like, for files that do not include Kokkos.

#include <array>
#include <cstdint>
#include <string_view>

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::launch {

/// How a team's threads cover a range of indices.
enum class Mapping {
  direct,     ///< one index per thread, and threads past the end do nothing
  unchecked,  ///< one index per thread with no guard, so the range must equal the team
  strided,    ///< along each axis, a thread takes every so-many-threads-th index
  flat        ///< the team, as a line of threads, strides through the flattened range
};
inline constexpr std::array<std::string_view, 4> mapping_names{"direct", "unchecked", "strided",
                                                               "flat"};

/// An extent or a position, x fastest. An extent of fewer dimensions leaves the rest at 1.
template <class Integer>
struct Triple {
  Integer x = 1;
  Integer y = 1;
  Integer z = 1;

  QUARTET_INLINE Integer product() const { return x * y * z; }
  Index3 as_array() const { return {x, y, z}; }
};
using Int3 = Triple<int>;
using Long3 = Triple<Index>;

/// What a team may ask for. Each request for memory counts as its size rounded up by bytes_for.
struct Resources {
  Int3 threads;
  int scratch_bytes = 0;     ///< for the team
  int per_thread_bytes = 0;  ///< for state that crosses barriers
};

template <class T>
QUARTET_INLINE constexpr int bytes_for(int count = 1) {
  return (count * static_cast<int>(sizeof(T)) + 15) / 16 * 16;
}

// The limits of every GPU that Quartet supports. They hold on CPUs too, so that what is tested
// there also launches.
inline constexpr int most_threads_per_team = 1024;
inline constexpr int most_scratch_bytes = 39 << 10;  // of 48 KiB; Kokkos keeps up to 8 KiB

struct Teams {
  Long3 count;
  Resources each;
};

/// A range cut into tiles, one per team.
struct Tiles {
  Long3 extent;
  Int3 tile;
  Resources each;

  Teams teams() const;
};

/// Throws bad_input for a launch that no kernel could make.
void require_valid(const Teams& teams);
void require_valid(const Tiles& tiles, Mapping mapping);

/// Divides numbers below 2^31 by multiplying: a GPU has no instruction for integer division.
class Divisor {
 public:
  explicit Divisor(int divisor);

  QUARTET_INLINE int value() const { return divisor_; }
  QUARTET_INLINE int quotient_of(int number) const {
    return static_cast<int>(std::uint64_t{multiplier_} * static_cast<std::uint32_t>(number) >>
                            shift_);
  }

 private:
  int divisor_;
  std::uint32_t shift_ = 31;
  std::uint32_t multiplier_;
};

/// Turns a rank, which is all that Kokkos gives a team or a thread, into a position.
struct Unflatten {
  Divisor x;
  Divisor y;

  QUARTET_INLINE Int3 operator()(int rank) const {
    const int row = x.quotient_of(rank);
    const int layer = y.quotient_of(row);
    return {rank - row * x.value(), row - layer * y.value(), layer};
  }
};

}  // namespace quartet::launch
