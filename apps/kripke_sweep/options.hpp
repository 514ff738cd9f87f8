#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/command_line.hpp"
#include "common/base/index.hpp"

namespace quartet::kripke_sweep {

inline constexpr int material_count = 3;  ///< source, duct and shield
using PerMaterial = std::array<double, material_count>;
using Point = std::array<double, 3>;

/// The order of directions (or moments), groups and zones in memory; the last has stride 1.
enum class Nesting { dgz, dzg, gdz, gzd, zdg, zgd };
inline constexpr std::array<std::string_view, 6> nesting_names{"dgz", "dzg", "gdz",
                                                               "gzd", "zdg", "zgd"};

enum class ParallelMethod { sweep, block_jacobi };
inline constexpr std::array<std::string_view, 2> method_names{"sweep", "bj"};

enum class Scattering { diagonal, dense };
inline constexpr std::array<std::string_view, 2> scattering_names{"diagonal", "dense"};

/// Gauss-Legendre polar angles by even azimuths or, with no polar angles, Kripke's dummy set.
struct QuadratureChoice {
  Index directions = 96;
  Index polar = 0;

  bool is_dummy() const { return polar == 0; }
  Index azimuths() const { return directions / polar; }
};

/// The user's choices that change only round-off. What is empty is left to the variant.
struct Tuning {
  std::optional<Index> group_sets;
  std::optional<Index> direction_sets;
  std::optional<Nesting> nesting;
};

struct Options {
  std::optional<Index3> zones;
  Index groups = 32;
  Index legendre = 4;
  std::optional<QuadratureChoice> quadrature;
  PerMaterial sigt{0.1, 0.0001, 0.1};
  PerMaterial sigs{0.05, 0.00005, 0.05};
  Scattering scattering = Scattering::diagonal;
  std::optional<Index> iterations;
  std::optional<double> tolerance;
  ParallelMethod method = ParallelMethod::sweep;

  // These two are not in Tuning, since under block Jacobi they change the answer.
  std::optional<Index3> procs;
  std::optional<Index3> zone_sets;
  Tuning tuning;

  std::string output_path;
  std::vector<Point> probes;
  std::vector<std::string>
      inert_flags;  ///< flags of Kripke's that were given but mean nothing here
};

inline constexpr Index longest_axis = 1'000'000;

/// Rewrites --arch, lets --layout choose the classic variant, and joins repeated --probe options.
std::vector<std::string> translate_arguments(const std::vector<std::string>& arguments);

void declare_options(CommandLine& command_line, Options& options);

}  // namespace quartet::kripke_sweep
