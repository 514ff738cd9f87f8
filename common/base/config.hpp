#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

namespace quartet {

/// The kinds of execution space that something is for.
enum class Where { nowhere, host, device, anywhere };

/// One of the execution spaces of the Kokkos that is present.
struct Space {
  std::string name = "serial";  ///< Kokkos's own, in lower case
  bool on_device = false;       ///< whether it has memory of its own, as a GPU does

  bool is_serial() const { return name == "serial"; }
  bool is_in(Where where) const {
    return where == Where::anywhere || where == (on_device ? Where::device : Where::host);
  }
  bool operator==(const Space& other) const { return name == other.name; }
};

/// Kokkos's host spaces have a table of this size, and overrun it unchecked.
inline constexpr int most_threads = 512;

enum class Precision { float64, float32 };
enum class Preset { small, medium, large };

// Users' names for these, in the same order.
inline constexpr std::array<std::string_view, 2> precision_names{"double", "float"};
inline constexpr std::array<std::string_view, 3> preset_names{"small", "medium", "large"};

template <class Enum, std::size_t Count>
std::string name_of(Enum value, const std::array<std::string_view, Count>& names) {
  return std::string(names[static_cast<std::size_t>(value)]);
}

constexpr int bytes_of(Precision precision) { return precision == Precision::float64 ? 8 : 4; }

/// Calls `action` with a zero of the precision's type.
template <class Action>
auto with_real(Precision precision, Action&& action) {
  return precision == Precision::float64 ? action(0.0) : action(0.0F);
}

inline double epsilon_of(Precision precision) {
  return with_real(precision, [](auto real) -> double {
    return std::numeric_limits<decltype(real)>::epsilon();
  });
}

/// How one run is executed.
struct Config {
  std::string variant;
  Space space{};
  Precision precision = Precision::float64;
  int simd_bits = 0;  ///< 0 for scalar source code
  int threads = 1;
  int threads_on_node = 1;  ///< over all ranks; they compete for the last-level cache
  bool gpu_aware_mpi = false;
};

/// Whether messages must go through host memory.
inline bool stages_messages(const Config& config) {
  return config.space.on_device && !config.gpu_aware_mpi;
}

}  // namespace quartet
