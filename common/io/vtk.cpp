#include "common/io/vtk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <limits>
#include <sstream>
#include <vector>

#include "common/error.hpp"
#include "common/options/parse.hpp"

namespace quartet {
namespace {

using Words = std::vector<std::string>;

/// Takes the line's end too, which may be any system's.
std::string next_line(std::istream& stream) {
  constexpr std::size_t longest = 1024;  // the format allows 256 characters
  std::string line;
  for (char letter = 0; line.size() < longest && stream.get(letter); line += letter) {
    if (letter == '\r' && stream.peek() == '\n') stream.ignore();
    if (letter == '\r' || letter == '\n') return lower_case(line);
  }
  throw bad_input("the VTK header is cut short, or it is no VTK file");
}

/// The words of the next line that has any, in lower case, and then empty ones.
Words next_words(std::istream& stream) {
  Words words;
  while (words.empty()) {
    std::istringstream line(next_line(stream));
    words.assign(std::istream_iterator<std::string>(line), {});
  }
  words.resize(std::max<std::size_t>(words.size(), 4));
  return words;
}

Index count_in(const std::string& word) {
  return parse_count(word, 1, std::numeric_limits<Index>::max());
}

/// Reads the lines that introduce an array, in either of its two spellings.
Precision read_array_heading(std::istream& stream) {
  Words words = next_words(stream);
  std::string type;
  std::string components;
  if (words[0] == "scalars") {  // SCALARS name type [components]
    type = words[2];
    components = words[3].empty() ? "1" : words[3];
    if (next_words(stream)[0] != "lookup_table") throw bad_input("no LOOKUP_TABLE follows SCALARS");
  } else if (words[0] == "field") {  // then: name components values type
    words = next_words(stream);
    type = words[3];
    components = words[1];
  }
  if (components != "1") throw bad_input("its first array is not a scalar field");
  if (type != "double" && type != "float") {
    throw bad_input(fmt::format("its values are '{}', not float or double", type));
  }
  return type == "double" ? Precision::float64 : Precision::float32;
}

}  // namespace

bool is_vtk_name(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string()) == ".vtk";
}

std::string vtk_header(const std::string& field_name, const Index3& size, Precision precision,
                       const std::optional<CellGeometry>& geometry) {
  const std::string grid =
      geometry
          ? fmt::format("{} {} {}\nORIGIN {}\nSPACING {}\nCELL_DATA", size[0] + 1, size[1] + 1,
                        size[2] == 1 ? 1 : size[2] + 1, fmt::join(geometry->corner, " "),
                        fmt::join(geometry->widths, " "))
          : fmt::format("{}\nORIGIN 0.5 0.5 0.5\nSPACING 1 1 1\nPOINT_DATA", fmt::join(size, " "));
  return fmt::format(
      "# vtk DataFile Version 3.0\nQuartet\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS {} {}\n"
      "SCALARS {} {} 1\nLOOKUP_TABLE default\n",
      grid, size[0] * size[1] * size[2], field_name, name_of(precision, precision_names));
}

VtkContents read_vtk_header(std::istream& stream) {
  if (next_line(stream).find("# vtk datafile") == std::string::npos) {
    throw bad_input("it does not start with '# vtk DataFile'");
  }
  next_line(stream);  // the title
  VtkContents contents;
  contents.binary = parse_choice(next_words(stream)[0], {"ascii", "binary"}) == 1;
  if (next_words(stream)[1] != "structured_points") {
    throw bad_input("its dataset is not STRUCTURED_POINTS");
  }

  Words words = next_words(stream);
  for (; words[0] != "point_data" && words[0] != "cell_data"; words = next_words(stream)) {
    if (words[0] != "dimensions") continue;
    contents.size = {count_in(words[1]), count_in(words[2]), count_in(words[3])};
  }
  if (words[0] == "cell_data") {
    for (Index& points : contents.size) points = std::max<Index>(points - 1, 1);
  }
  if (static_cast<double>(count_in(words[1])) != volume(contents.size)) {
    throw bad_input("its number of values does not match its DIMENSIONS");
  }
  contents.precision = read_array_heading(stream);
  return contents;
}

}  // namespace quartet
