#include "common/io/field_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <optional>
#include <vector>

#include "common/io/staged_file.hpp"
#include "common/io/text_reader.hpp"
#include "common/io/vtk.hpp"
#include "common/options/parse.hpp"
#include "common/runtime/runtime.hpp"

namespace quartet {
namespace {

constexpr Index values_per_transfer = 1 << 16;

/// Consecutive rows of a block that are also consecutive in the file, with room for their values.
struct Stretch {
  Index first_row = 0;  ///< counted through the block, y fastest
  Index first_value = 0;
  Index values = 0;
  std::vector<double> decoded;
  std::vector<std::byte> encoded;

  void for_each_row(const Box& block, const RowAccess& access) {
    for (Index at = 0, row = first_row; at < values; at += block.extent[0], ++row) {
      access(row % block.extent[1], row / block.extent[1], &decoded[at]);
    }
  }
};

void for_each_stretch(const Index3& size, const Box& block, Precision precision,
                      const std::function<void(Stretch&)>& visit) {
  const Index nx = block.extent[0];
  const Index ny = block.extent[1];
  const Index all_rows = ny * block.extent[2];
  const Index rows_between_gaps = nx < size[0] ? 1 : (ny < size[1] ? ny : all_rows);
  for_host_chunks("quartet::field_file", all_rows, [&](Index begin, Index end) {
    Stretch stretch;
    for (Index row = begin, rows = 0; row < end; row += rows) {
      rows = std::min({end - row, rows_between_gaps - row % rows_between_gaps,
                       ceil_div(values_per_transfer, nx)});
      const Index y = block.begin[1] + row % ny;
      const Index z = block.begin[2] + row / ny;
      stretch.first_row = row;
      stretch.first_value = block.begin[0] + size[0] * (y + size[1] * z);
      stretch.values = rows * nx;
      stretch.decoded.resize(stretch.values);
      stretch.encoded.resize(stretch.values * bytes_of(precision));
      visit(stretch);
    }
  });
}

std::string describe_cell(const Index3& size, Index value) {
  return fmt::format("cell ({}, {}, {})", value % size[0], value / size[0] % size[1],
                     value / size[0] / size[1]);
}

bool holds(const Box& block, int axis, Index cell) {
  return cell >= block.begin[axis] && cell < block.begin[axis] + block.extent[axis];
}

/// Text is parsed once, into a file of doubles that can be read at any offset. Only the rows that
/// meet the block are; the others are counted, and stay holes that take no room.
File convert_text(TextReader& text, const Index3& size, const Box& block) {
  File converted = File::temporary();
  const Index count = size[0] * size[1] * size[2];
  std::vector<double> values;
  Index done = 0;
  const auto flush = [&] {
    constexpr Index bytes = sizeof(double);
    converted.write_at(bytes * (done - static_cast<Index>(values.size())), values.data(),
                       bytes * values.size());
    values.clear();
  };
  for (Index row = 0; done < count; ++row) {
    const bool wanted = holds(block, 1, row % size[1]) && holds(block, 2, row / size[1]);
    if (!wanted) flush();
    for (Index x = 0; x < size[0]; ++x, ++done) {
      if (values.size() == values_per_transfer) flush();
      const std::string_view word = text.word();
      if (word.empty()) throw bad_input(fmt::format("it ends after {} of {} values", done, count));
      if (!wanted) continue;
      const auto value = to_real(word);
      if (!value) {
        throw bad_input(fmt::format("{} is '{}', not a finite number", describe_cell(size, done),
                                    word.substr(0, 40)));
      }
      values.push_back(*value);
    }
  }
  flush();
  if (to_real(text.word())) throw bad_input(fmt::format("it has over {} values", count));
  converted.truncate(count * static_cast<Index>(sizeof(double)));
  return converted;
}

}  // namespace

FieldReader::FieldReader(const std::string& path, const FieldShape& shape, const Box& block)
    : path_(path),
      shape_(shape),
      block_(block),
      file_(File::open_to_read(path)),
      encoding_{0, shape.precision} {
  try {
    if (is_vtk_name(path)) open_vtk();
    const Index expected = encoding_.byte_of(shape.size[0] * shape.size[1] * shape.size[2]);
    // More arrays may follow the first in a VTK file.
    if (is_vtk_name(path) ? file_.size() >= expected : file_.size() == expected) return;
    throw bad_input(fmt::format("its length is {} bytes, but {} values in {} need {}", file_.size(),
                                fmt::join(shape.size, "x"),
                                name_of(encoding_.precision, precision_names), expected));
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", path, error.what()));
  }
}

void FieldReader::open_vtk() {
  std::ifstream stream(path_, std::ios::binary);
  const VtkContents contents = read_vtk_header(stream);
  if (contents.size != shape_.size) {
    throw bad_input(fmt::format("it holds {} values, but the grid is {}",
                                fmt::join(contents.size, "x"), fmt::join(shape_.size, "x")));
  }
  stream.clear();
  const Index first_byte = stream.tellg();
  if (contents.binary) {
    encoding_ = {first_byte, contents.precision, true};
  } else {
    TextReader text(file_, first_byte);
    file_ = convert_text(text, shape_.size, block_);
    encoding_ = {0, Precision::float64, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
  }
}

void FieldReader::read(const RowAccess& take_row) const {
  const double largest = with_real(shape_.precision, [](auto real) -> double {
    return std::numeric_limits<decltype(real)>::max();
  });
  for_each_stretch(shape_.size, block_, encoding_.precision, [&](Stretch& stretch) {
    std::vector<double>& values = stretch.decoded;
    file_.read_at(encoding_.byte_of(stretch.first_value), stretch.encoded.data(),
                  stretch.encoded.size());
    encoding_.decode(stretch.encoded.data(), stretch.values, values.data());
    const auto bad = std::find_if_not(values.begin(), values.end(),
                                      [&](double value) { return std::abs(value) <= largest; });
    if (bad != values.end()) {
      const Index position = stretch.first_value + (bad - values.begin());
      throw bad_input(fmt::format("{}: {} is {}, not a finite {}", path_,
                                  describe_cell(shape_.size, position), *bad,
                                  name_of(shape_.precision, precision_names)));
    }
    stretch.for_each_row(block_, take_row);
  });
}

void require_writable(const World& world, const std::string& path) {
  world.together([&] {
    if (world.is_root()) const StagedFile trial(path);
  });
}

void write_field(const World& world, const std::string& path, const std::string& field_name,
                 const FieldShape& shape, const Box& block, const RowAccess& give_row) {
  const bool vtk = is_vtk_name(path);
  const std::string header =
      vtk ? vtk_header(field_name, shape.size, shape.precision, shape.geometry) : "";
  const Encoding encoding{static_cast<Index>(header.size()), shape.precision, vtk};

  std::optional<StagedFile> staged;
  world.together([&] {
    if (!world.is_root()) return;
    const File& file = staged.emplace(path).file();
    file.write(header);
    if (vtk)
      file.write_at(encoding.byte_of(shape.size[0] * shape.size[1] * shape.size[2]), "\n", 1);
  });
  std::string staging_path = staged ? staged->staging_path() : "";
  world.broadcast(staging_path, 0);

  world.together([&] {
    const File file = File::open_to_write(staging_path, O_WRONLY, path);
    for_each_stretch(shape.size, block, shape.precision, [&](Stretch& stretch) {
      stretch.for_each_row(block, give_row);
      encoding.encode(stretch.decoded.data(), stretch.values, stretch.encoded.data());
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
