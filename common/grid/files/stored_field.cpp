#include "common/grid/files/stored_field.hpp"

#include <filesystem>

#include "common/base/error.hpp"
#include "common/grid/files/field_format.hpp"
#include "common/grid/files/npy.hpp"
#include "common/grid/files/vtk/header.hpp"

namespace quartet {
namespace {

/// Returns the FILE of FILE:ARRAY. Both may contain colons, so it takes the longest path that
/// exists.
std::string file_part(const std::string& name) {
  for (std::size_t end = name.size(); end != std::string::npos && end > 0;
       end = name.rfind(':', end - 1)) {
    std::error_code unreachable;
    if (std::filesystem::exists(name.substr(0, end), unreachable)) return name.substr(0, end);
  }
  return name;
}

FieldHeader read_header(const File& file, const ArrayRequest& request) {
  const FileKind format = format_to_read(file.path());
  if (format == FileKind::vtk) return vtk::read_header(MappedFile(file).bytes(), request);
  if (!request.name.empty()) throw bad_input("only a VTK file has named arrays to choose from");
  return format == FileKind::npy ? npy::read_header(MappedFile(file).bytes()) : FieldHeader{};
}

}  // namespace

StoredField open_field(const std::string& name, ArrayRequest request) {
  File file = File::open_to_read(file_part(name));
  if (file.path() != name) request.name = name.substr(file.path().size() + 1);
  FieldHeader header = naming_errors(file.path(), [&] { return read_header(file, request); });
  return {name, std::move(file), std::move(header)};
}

}  // namespace quartet
