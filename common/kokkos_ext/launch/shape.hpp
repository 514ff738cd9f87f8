#pragma once

// The types that describe a launch. Files that do not include Kokkos may use them too.

#include <array>
#include <cstdint>
#include <string_view>

#include "common/base/index.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::launch {

/// How a team's threads cover a range of indices.
enum class Mapping {
  direct,     ///< Each thread takes one index, and threads past the end do nothing.
  unchecked,  ///< Each thread takes one index with no guard, so the range must equal the team.
  strided,    ///< Along each axis, a thread loops over the range in steps of the team's size.
  flat        ///< The range is numbered as one line, and a thread loops over it in such steps.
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

/// The threads and memory of one team. To find a number of bytes, add up bytes_for of each call to
/// Team::scratch or Team::per_thread.
struct Resources {
  Int3 threads;
  int scratch_bytes = 0;     ///< memory that the team shares
  int per_thread_bytes = 0;  ///< memory that each thread keeps across barriers
};

/// The bytes that an array takes in scratch, where each array starts at a multiple of 16.
template <class T>
QUARTET_INLINE constexpr int bytes_for(int count = 1) {
  return (count * static_cast<int>(sizeof(T)) + 15) / 16 * 16;
}

// Every GPU that Quartet supports allows this much. The limits are enforced on CPUs too, so that a
// launch that is tested there also works on a GPU.
inline constexpr int most_threads_per_team = 1024;
inline constexpr int most_scratch_bytes = 39 << 10;  // a GPU has 48 KiB, and Kokkos keeps up to 8

/// A grid of teams, which all have the same resources.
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

/// Kokkos numbers teams and threads along one line. This turns such a number into x, y and z.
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
