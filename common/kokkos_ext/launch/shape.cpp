#include "common/kokkos_ext/launch/shape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "common/base/error.hpp"

namespace quartet::launch {
namespace {

template <class Integer>
std::string text_of(const Triple<Integer>& triple) {
  return fmt::format("{}", fmt::join(triple.as_array(), "x"));
}

template <class Integer>
Integer least_of(const Triple<Integer>& triple) {
  return std::min({triple.x, triple.y, triple.z});
}

}  // namespace

Teams Tiles::teams() const {
  return {{ceil_div(extent.x, tile.x), ceil_div(extent.y, tile.y), ceil_div(extent.z, tile.z)},
          each};
}

void require_valid(const Teams& teams) {
  const Int3& threads = teams.each.threads;
  if (least_of(threads) < 1 || volume(threads.as_array()) > most_threads_per_team) {
    throw bad_input(fmt::format("a team cannot have {} threads; the most is {}", text_of(threads),
                                most_threads_per_team));
  }
  if (teams.each.scratch_bytes > most_scratch_bytes) {
    throw bad_input(fmt::format("a team cannot have {} bytes of scratch; the most is {}",
                                teams.each.scratch_bytes, most_scratch_bytes));
  }
  if (least_of(teams.count) < 0 ||
      volume(teams.count.as_array()) > std::numeric_limits<int>::max()) {
    throw bad_input(fmt::format("a launch cannot have {} teams", text_of(teams.count)));
  }
}

void require_valid(const Tiles& tiles, Mapping mapping) {
  const Int3& tile = tiles.tile;
  const Long3& extent = tiles.extent;
  if (least_of(tile) < 1 || volume(tile.as_array()) > 1 << 30) {
    throw bad_input(fmt::format("a tile cannot be {}", text_of(tile)));
  }
  const bool one_each = mapping == Mapping::direct || mapping == Mapping::unchecked;
  if (one_each && tile.as_array() != tiles.each.threads.as_array()) {
    throw bad_input(
        fmt::format("this mapping needs a thread for each index of the {} tile", text_of(tile)));
  }
  if (mapping == Mapping::unchecked &&
      (extent.x % tile.x != 0 || extent.y % tile.y != 0 || extent.z % tile.z != 0)) {
    throw bad_input(
        fmt::format("the unchecked mapping needs the tile, {}, to divide the extent, {}",
                    text_of(tile), text_of(extent)));
  }
  require_valid(tiles.teams());
}

// With 2^(shift - 31) >= divisor, the multiplier's error is too small to reach the next quotient.
Divisor::Divisor(int divisor) : divisor_(divisor) {
  while ((Index{1} << (shift_ - 31)) < divisor) ++shift_;
  multiplier_ = static_cast<std::uint32_t>((std::uint64_t{1} << shift_) / divisor + 1);
}

}  // namespace quartet::launch
