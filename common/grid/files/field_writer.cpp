#include <fcntl.h>

#include <optional>

#include "common/base/staged_file.hpp"
#include "common/grid/files/field_file.hpp"
#include "common/grid/files/field_format.hpp"
#include "common/grid/files/npy.hpp"
#include "common/grid/files/stretch.hpp"
#include "common/grid/files/vtk/header.hpp"

namespace quartet {
namespace {

bool holds_one_field(const std::string& path) {
  try {
    return !open_field(path, {}).header.has_other_arrays;
  } catch (const Error&) {
    return false;  // it has several arrays to choose from, or a mesh
  }
}

}  // namespace

void require_writable(const World& world, const std::string& path,
                      const std::vector<std::string>& inputs) {
  world.together([&] {
    if (!world.is_root()) return;
    require_replaceable(path, naming_errors(path, [&] { return format_to_write(path); }), inputs);
    if (kind_of_file(path) != FileKind::vtk || holds_one_field(path)) return;
    throw bad_input("'" + path +
                    "' holds more than one field on a grid; name another file, or delete that one");
  });
}

void write_field(const World& world, const std::string& path, const std::string& field_name,
                 const FieldShape& shape, const Box& block, const RowAccess& give_row) {
  const FileKind format = format_to_write(path);
  const bool is_vtk = format == FileKind::vtk;
  std::string header;
  if (is_vtk) header = vtk::header_for(shape, field_name);
  if (format == FileKind::npy) header = npy::header_for(shape);
  const Encoding encoding{static_cast<Index>(header.size()), NumberType::of(shape.precision),
                          is_vtk};
  const Index values_end = encoding.byte_of(shape.size[0] * shape.size[1] * shape.size[2]);

  // The file must have its full size before another rank opens it. An NFS client that
  // writes past the end that it knows of pads the page with zeros, over its neighbour's values.
  std::optional<StagedFile> staged;
  world.together([&] {
    if (!world.is_root()) return;
    const File& file = staged.emplace(path).file();
    file.write(header);
    file.truncate(values_end);
    if (is_vtk) file.write_at(values_end, "\n", 1);
    if (world.size() > 1) file.sync();
  });
  std::string staging_path = staged ? staged->staging_path() : "";
  world.broadcast(staging_path, 0);

  world.together([&] {
    const File file = File::open_to_write(staging_path, O_WRONLY, path);
    for_each_stretch(shape.size, block, encoding.type, [&](Stretch& stretch) {
      stretch.for_each_row(block, give_row);
      encoding.encode(stretch.decoded.data(), stretch.values(), stretch.encoded.data());
      file.write_at(encoding.byte_of(stretch.first_value), stretch.encoded.data(),
                    stretch.encoded.size());
    });
    file.sync();
  });
  world.together([&] {
    if (staged) staged->commit();
  });
}

}  // namespace quartet
