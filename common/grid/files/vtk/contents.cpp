#include "common/grid/files/vtk/contents.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <set>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/grid/files/vtk/scanner.hpp"

namespace quartet::vtk {
namespace {

/// VTK's names for types, and NumPy's codes for them. VTK writes its vtkIdType in 32 bits, and a
/// long in 64 on the systems that Quartet runs on.
const std::map<std::string, std::string_view> number_types{
    {"float", "f4"}, {"double", "f8"},         {"vtkidtype", "i4"},    {"signed_char", "i1"},
    {"char", "i1"},  {"unsigned_char", "u1"},  {"vtktypeint8", "i1"},  {"vtktypeuint8", "u1"},
    {"short", "i2"}, {"unsigned_short", "u2"}, {"vtktypeint16", "i2"}, {"vtktypeuint16", "u2"},
    {"int", "i4"},   {"unsigned_int", "u4"},   {"vtktypeint32", "i4"}, {"vtktypeuint32", "u4"},
    {"long", "i8"},  {"unsigned_long", "u8"},  {"vtktypeint64", "i8"}, {"vtktypeuint64", "u8"}};

/// These attributes start with the line "KEYWORD name type", and have so many components.
const std::map<std::string, Index> fixed_components{
    {"vectors", 3},    {"normals", 3},      {"tensors", 9},   {"tensors6", 6},
    {"global_ids", 1}, {"pedigree_ids", 1}, {"edge_flags", 1}};

const std::set<std::string> coordinate_lists{"x_coordinates", "y_coordinates", "z_coordinates"};
const std::set<std::string> cell_lists{"cells", "vertices", "lines", "polygons", "triangle_strips"};

/// VTK spells spaces and other special characters in a name as a URL does, such as %20.
std::string decoded_name(std::string_view word) {
  std::string name;
  for (std::size_t i = 0; i < word.size(); ++i) {
    unsigned char letter = word[i];
    if (letter == '%' && i + 2 < word.size() &&
        std::from_chars(&word[i + 1], &word[i + 1] + 2, letter, 16).ec == std::errc()) {
      i += 2;
    }
    name += static_cast<char>(letter);
  }
  return name;
}

/// Each read_ function that takes a keyword returns false if the keyword is not one of its own.
class Parser {
 public:
  explicit Parser(std::string_view file) : scanner_(file) {}

  Contents parse() {
    read_preamble();
    for (std::string keyword; !(keyword = lower_case(scanner_.word().substr(0, 40))).empty();) {
      if (read_grid(keyword) || read_mesh(keyword) || read_data(keyword)) continue;
      if (to_real(keyword))
        throw bad_input(fmt::format("an array has over {} values", latest_count_));
      throw bad_input(
          fmt::format("'{}' before byte {} is no VTK keyword", keyword, scanner_.place()));
    }
    return contents_;
  }

 private:
  void read_preamble() {
    if (lower_case(scanner_.peek_line().substr(0, 80)).find("# vtk datafile") == std::string::npos)
      throw bad_input("it does not start with '# vtk DataFile'");
    scanner_.line();
    scanner_.line();  // the title
    is_text_ = parse_choice(scanner_.required_word().substr(0, 40), {"ascii", "binary"}) == 0;
    if (!scanner_.accept("dataset")) throw bad_input("it has no DATASET");
    contents_.dataset = next_type();
  }

  bool read_grid(const std::string& keyword) {
    const auto fill = [&](auto& reals) {
      for (double& value : reals) value = scanner_.real();
    };
    if (keyword == "dimensions") {
      for (Index& points : contents_.dimensions.emplace()) points = scanner_.count();
    } else if (keyword == "extent") {
      for (int axis = 0; axis < 3; ++axis) read_extent(axis);
    } else if (keyword == "origin") {
      fill(contents_.geometry.origin);
    } else if (keyword == "spacing" || keyword == "aspect_ratio") {
      fill(contents_.geometry.spacing);
    } else {
      return false;
    }
    return true;
  }

  void read_extent(int axis) {
    constexpr Index farthest = Index{1} << 31U;
    const Index first = parse_count(scanner_.required_word(), -farthest, farthest);
    const Index last = parse_count(scanner_.required_word(), first, farthest);
    if (axis == 0) contents_.dimensions.emplace();
    (*contents_.dimensions)[axis] = last - first + 1;
    contents_.first_point[axis] = first;
  }

  bool read_mesh(const std::string& keyword) {
    if (keyword == "points" || coordinate_lists.count(keyword) > 0) {
      const Index count = scanner_.count();
      contents_.mesh[keyword] = skip_values(next_type(), count, keyword == "points" ? 3 : 1);
    } else if (cell_lists.count(keyword) > 0) {
      const Index first_count = scanner_.count();
      const Index second_count = scanner_.count();
      if (scanner_.accept("offsets")) {  // from version 5 on
        contents_.mesh["offsets"] = skip_values(next_type(), first_count);
        if (!scanner_.accept("connectivity")) throw bad_input("no CONNECTIVITY follows OFFSETS");
        contents_.mesh["connectivity"] = skip_values(next_type(), second_count);
      } else {
        contents_.mesh["cells"] = skip_values("int", second_count);
      }
    } else if (keyword == "cell_types") {
      skip_values("int", scanner_.count());
    } else {
      return false;
    }
    return true;
  }

  bool read_data(const std::string& keyword) {
    if (keyword == "point_data" || keyword == "cell_data") {
      on_cells_ = keyword == "cell_data";
      tuples_ = scanner_.count();
    } else if (keyword == "field") {
      scanner_.required_word();
      for (Index arrays = scanner_.count(); arrays > 0; --arrays) read_field_array();
    } else if (keyword == "scalars") {
      read_scalars();
    } else if (keyword == "color_scalars") {
      const std::string name = next_name();
      add(name, "unsigned_char", tuples_, scanner_.count());
      if (tuples_ > 0) contents_.attributes.back().values.is_colour = true;
    } else if (keyword == "lookup_table") {
      scanner_.required_word();
      skip_values("unsigned_char", scanner_.count(), 4);
    } else if (keyword == "texture_coordinates") {
      scanner_.required_word();
      const Index components = scanner_.count();
      skip_values(next_type(), tuples_, components);
    } else if (const auto fixed = fixed_components.find(keyword); fixed != fixed_components.end()) {
      const std::string name = next_name();
      add(name, next_type(), tuples_, fixed->second);
    } else {
      return false;
    }
    return true;
  }

  /// Reads "SCALARS name type [components]", which a line that names a LOOKUP_TABLE may follow.
  void read_scalars() {
    const std::string name = next_name();
    const std::string type = next_type();
    const bool has_components = to_real(Scanner(scanner_.peek_line()).word()).has_value();
    const Index components = has_components ? scanner_.count() : 1;
    if (scanner_.accept("lookup_table")) scanner_.required_word();
    add(name, type, tuples_, components);
  }

  /// Reads an array of a FIELD, which starts with the line "name components tuples type".
  void read_field_array() {
    if (scanner_.accept("null_array")) return;
    const std::string name = next_name();
    const Index components = scanner_.count();
    const Index tuples = scanner_.count();
    add(name, next_type(), tuples, components);
  }

  /// An array before any POINT_DATA or CELL_DATA, such as a time, belongs to neither.
  void add(const std::string& name, const std::string& type, Index tuples, Index components) {
    const Values values = skip_values(type, tuples, components, true);
    if (tuples_ == 0) return;
    const bool is_scalar = components == 1 && number_types.count(type) > 0;
    contents_.attributes.push_back({name, on_cells_, is_scalar, values});
  }

  /// Steps over an array, and returns where it lies. Only an attribute may hold strings or bits.
  Values skip_values(const std::string& type, Index tuples, Index components = 1,
                     bool is_attribute = false) {
    const double count = static_cast<double>(tuples) * static_cast<double>(components);
    const bool is_string = type == "string" || type == "utf8_string";
    const auto known = number_types.find(type);
    if (known == number_types.end() && !(is_attribute && (is_string || type == "bit")))
      throw bad_input(fmt::format("'{}' is not a type of value that we know", type));
    if (!is_text_ || is_string) scanner_.line();
    if (count > 1e18) throw bad_input(fmt::format("an array cannot have {} values", count));

    Values values;
    values.count = latest_count_ = tuples * components;
    const std::string_view code = known == number_types.end() ? "u1" : known->second;
    values.encoding = {scanner_.place(), NumberType::of(code), true};
    values.is_text = is_text_;
    if (is_string) {
      for (Index i = 0; i < values.count; ++i) skip_string();
    } else if (is_text_) {
      skip_words(values.count);
    } else {
      scanner_.bytes(type == "bit" ? std::ceil(count / 8) : count * values.encoding.type.bytes);
    }
    if (scanner_.accept("metadata")) skip_metadata(components);
    return values;
  }

  void skip_words(Index count) {
    for (Index done = 0; done < count; ++done) {
      if (!scanner_.word().empty()) continue;
      throw bad_input(fmt::format("it ends after {} of {} values", done, count));
    }
  }

  /// A binary string follows its length, whose first two bits tell how many bytes that has.
  void skip_string() {
    if (is_text_) {
      scanner_.line();
      return;
    }
    const unsigned char first = scanner_.bytes(1)[0];
    double length = first & 63U;
    for (const unsigned char byte : scanner_.bytes((8U >> (first >> 6U)) - 1))
      length = 256 * length + byte;
    scanner_.bytes(length);
  }

  /// METADATA ends at an empty line. A component without a name has an empty line too, so the
  /// components' lines are counted.
  void skip_metadata(Index components) {
    scanner_.line();
    while (!Scanner(scanner_.peek_line()).word().empty()) {
      if (!Scanner(scanner_.line()).accept("component_names")) continue;
      for (Index i = 0; i < components; ++i) scanner_.line();
    }
  }

  std::string next_name() { return decoded_name(scanner_.required_word().substr(0, 256)); }
  std::string next_type() { return lower_case(scanner_.required_word().substr(0, 40)); }

  Scanner scanner_;
  Contents contents_;
  bool is_text_ = false;
  bool on_cells_ = false;
  Index tuples_ = 0;  ///< the length of each array in this POINT_DATA or CELL_DATA
  Index latest_count_ = 0;
};

}  // namespace

std::vector<double> Values::read(std::string_view file) const {
  std::vector<double> values(count);
  if (!is_text) {
    encoding.decode(file.data() + encoding.first_byte, count, values.data());
    return values;
  }
  Scanner text(file, encoding.first_byte);
  for (double& value : values) value = is_colour ? std::round(255 * text.real()) : text.real();
  return values;
}

Contents list_contents(std::string_view file) { return Parser(file).parse(); }

}  // namespace quartet::vtk
