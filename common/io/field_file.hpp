#pragma once

// Fields on a 3D grid as files: VTK if the name ends in .vtk, else raw little-endian values with x
// fastest. Each rank reads and writes its own block, so no rank ever holds the whole field.

#include <functional>
#include <optional>
#include <string>

#include "common/config.hpp"
#include "common/index.hpp"
#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/vtk.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

struct FieldShape {
  Index3 size{};  ///< of the whole grid
  Precision precision = Precision::float64;
  std::optional<CellGeometry> geometry{};  ///< if given, a VTK file holds cells instead of points
};

/// Takes or gives the row at (y, z), counted from the corner of a block. Threads call it at once.
using RowAccess = std::function<void(Index y, Index z, double* row)>;

/// One rank's block of an input file, kept open so that it reads the same even after the output has
/// replaced it.
class FieldReader {
 public:
  /// Refuses a file that does not hold a field of this shape.
  FieldReader(const std::string& path, const FieldShape& shape, const Box& block);

  /// Refuses a value that is not finite in the run's precision. Not collective.
  void read(const RowAccess& take_row) const;

  const std::string& path() const { return path_; }

 private:
  void open_vtk();

  std::string path_;
  FieldShape shape_;
  Box block_;
  File file_;
  Encoding encoding_;
};

/// Refuses now what write_field could not create later. Collective.
void require_writable(const World& world, const std::string& path);

/// Replaces the file whole or not at all. The ranks' blocks must tile the grid. Collective.
void write_field(const World& world, const std::string& path, const std::string& field_name,
                 const FieldShape& shape, const Box& block, const RowAccess& give_row);

}  // namespace quartet
