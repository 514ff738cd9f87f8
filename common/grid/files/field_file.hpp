#pragma once

// Reads and writes fields on a 3D grid as NumPy's .npy, legacy VTK, or raw little-endian values
// with x fastest. Each rank reads and writes its own block.

#include <functional>
#include <string>
#include <vector>

#include "common/grid/files/field_shape.hpp"
#include "common/grid/files/stored_field.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

/// Takes or gives the row at (y, z), counted from the corner of a block. Several threads call it
/// at once.
using RowAccess = std::function<void(Index y, Index z, double* row)>;

/// Reads one rank's block of an input file. It keeps the file open, so that it reads the same
/// values even after the run's output has replaced the file.
class FieldReader {
 public:
  /// Refuses a file that does not hold a field of this size.
  FieldReader(StoredField stored, const FieldShape& shape, const Box& block);

  /// Refuses a value that is not finite in the run's precision. Each rank may call it alone.
  void read(const RowAccess& take_row) const;

  /// FILE or FILE:ARRAY, as the user gave it.
  const std::string& name() const { return name_; }

 private:
  void read_z_fastest(const RowAccess& take_row) const;

  std::string name_;
  FieldShape shape_;
  Box block_;
  File file_;
  Encoding encoding_;
  bool z_fastest_;
};

/// Checks before a run that write_field will be able to create the file, and will not destroy one
/// of the `inputs` or a file of another kind. All ranks must call it.
void require_writable(const World& world, const std::string& path,
                      const std::vector<std::string>& inputs = {});

/// Replaces the file whole or not at all. The ranks' blocks must tile the grid, and all ranks must
/// call it.
void write_field(const World& world, const std::string& path, const std::string& field_name,
                 const FieldShape& shape, const Box& block, const RowAccess& give_row);

}  // namespace quartet
