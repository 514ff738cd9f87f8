#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "common/base/parse.hpp"
#include "common/grid/files/field_file.hpp"
#include "common/grid/files/stretch.hpp"
#include "common/grid/files/vtk/scanner.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet {
namespace {

constexpr Index double_bytes = sizeof(double);
constexpr Encoding host_doubles{0, {NumberType::real, double_bytes}, host_is_big_endian};

/// Parses text once, into a temporary file of doubles that can be read at any offset. Only the rows
/// that meet the block are converted. The others stay holes in the file, which take no room.
File convert_text(vtk::Scanner text, const Index3& size, const Box& block) {
  constexpr std::size_t values_per_write = 1 << 16;
  File converted = File::temporary();
  std::vector<double> values;
  Index done = 0;
  const auto flush = [&] {
    converted.write_at(double_bytes * (done - static_cast<Index>(values.size())), values.data(),
                       double_bytes * values.size());
    values.clear();
  };
  for (Index row = 0; row < size[1] * (block.begin[2] + block.extent[2]); ++row) {
    const Index y = row % size[1] - block.begin[1];
    const bool wanted = y >= 0 && y < block.extent[1] && row / size[1] >= block.begin[2];
    if (!wanted) flush();
    for (Index x = 0; x < size[0]; ++x, ++done) {
      if (values.size() == values_per_write) flush();
      const std::string_view word = text.word();
      if (!wanted) continue;
      const auto value = to_real(word);
      if (!value) {
        throw bad_input(fmt::format("cell ({}, {}, {}) is '{}', not a finite number", x,
                                    row % size[1], row / size[1], word.substr(0, 40)));
      }
      values.push_back(*value);
    }
  }
  flush();
  return converted;
}

void require_raw_length(const File& file, const FieldShape& shape) {
  const double needed = volume(shape.size) * bytes_of(shape.precision);
  if (static_cast<double>(file.size()) == needed) return;
  throw bad_input(fmt::format("its length is {} bytes, but {} raw values in {} need {}",
                              file.size(), fmt::join(shape.size, "x"),
                              name_of(shape.precision, precision_names), needed));
}

void require_size(const Index3& stored, const Index3& size) {
  if (stored == size) return;
  const bool reversed = std::equal(stored.begin(), stored.end(), size.rbegin());
  throw bad_input(fmt::format(
      "it holds {} values, but the grid is {}{}", fmt::join(stored, "x"), fmt::join(size, "x"),
      reversed ? "; sizes are X,Y,Z, and an array's shape is (Z, Y, X)" : ""));
}

}  // namespace

FieldReader::FieldReader(StoredField stored, const FieldShape& shape, const Box& block)
    : name_(stored.name),
      shape_(shape),
      block_(block),
      file_(std::move(stored.file)),
      encoding_(stored.header.encoding),
      z_fastest_(stored.header.z_fastest) {
  const FieldHeader& header = stored.header;
  naming_errors(name_, [&] {
    if (!header.size) {
      encoding_.type = NumberType::of(shape.precision);
      return require_raw_length(file_, shape);
    }
    require_size(*header.size, shape.size);
    if (!header.decoded_values.empty()) {
      file_ = File::temporary();
      file_.write_at(0, header.decoded_values.data(), double_bytes * header.decoded_values.size());
      encoding_ = host_doubles;
    } else if (header.is_text) {
      const MappedFile text(file_);
      file_ = convert_text(vtk::Scanner(text.bytes(), encoding_.first_byte), shape.size, block);
      encoding_ = host_doubles;
    }
  });
}

void FieldReader::read(const RowAccess& take_row) const {
  const double largest = with_real(shape_.precision, [](auto real) -> double {
    return std::numeric_limits<decltype(real)>::max();
  });
  const auto take_finite_row = [&](Index y, Index z, double* row) {
    const double* const bad = std::find_if_not(
        row, row + block_.extent[0], [&](double value) { return std::abs(value) <= largest; });
    if (bad == row + block_.extent[0]) return take_row(y, z, row);
    throw bad_input(fmt::format("{}: cell ({}, {}, {}) is {}, not a finite {}", name_,
                                block_.begin[0] + (bad - row), block_.begin[1] + y,
                                block_.begin[2] + z, *bad,
                                name_of(shape_.precision, precision_names)));
  };
  if (z_fastest_) return read_z_fastest(take_finite_row);
  for_each_stretch(shape_.size, block_, encoding_.type, [&](Stretch& stretch) {
    file_.read_at(encoding_.byte_of(stretch.first_value), stretch.encoded.data(),
                  stretch.encoded.size());
    encoding_.decode(stretch.encoded.data(), stretch.values(), stretch.decoded.data());
    stretch.for_each_row(block_, take_finite_row);
  });
}

/// In a file with z fastest, the values of one row lie far apart. Rows that are neighbours along z
/// share cache lines, so a few of them are gathered at a time.
void FieldReader::read_z_fastest(const RowAccess& take_row) const {
  const MappedFile mapped(file_);
  const Index nx = block_.extent[0];
  const Index nz = block_.extent[2];
  const Index3& size = shape_.size;
  const int bytes = encoding_.type.bytes;
  for_host_chunks("quartet::field_file", block_.extent[1] * nz, [&](Index begin, Index end) {
    constexpr Index most_rows = 32;
    std::vector<char> encoded(std::min(most_rows, end - begin) * nx * bytes);
    std::vector<double> row(nx);
    for (Index first = begin; first < end; first += most_rows) {
      const Index rows = std::min(most_rows, end - first);
      std::array<const char*, most_rows> starts{};
      for (Index r = 0; r < rows; ++r) {
        const Index y = block_.begin[1] + (first + r) / nz;
        const Index z = block_.begin[2] + (first + r) % nz;
        starts[r] =
            &mapped.bytes()[encoding_.byte_of(z + size[2] * (y + size[1] * block_.begin[0]))];
      }
      for (Index x = 0; x < nx; ++x) {
        for (Index r = 0; r < rows; ++r)
          std::memcpy(&encoded[(x + nx * r) * bytes], starts[r] + x * size[1] * size[2] * bytes,
                      bytes);
      }
      for (Index r = 0; r < rows; ++r) {
        encoding_.decode(&encoded[nx * r * bytes], nx, row.data());
        take_row((first + r) / nz, (first + r) % nz, row.data());
      }
    }
  });
}

}  // namespace quartet
