#include "common/grid/files/npy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet::npy {
namespace {

constexpr std::string_view signature = "\223NUMPY";
constexpr std::size_t version_bytes = 2;

/// What follows a key in the header's Python dictionary, without spaces and quotes.
std::string after_key(std::string dictionary, const std::string& key) {
  const auto is_padding = [](char letter) {
    return letter == ' ' || letter == '\'' || letter == '"';
  };
  dictionary.erase(std::remove_if(dictionary.begin(), dictionary.end(), is_padding),
                   dictionary.end());
  const std::size_t found = dictionary.find(key + ':');
  if (found == std::string::npos) throw bad_input("its NumPy header has no " + key);
  return dictionary.substr(found + key.size() + 1);
}

/// The type is spelled as byte order, kind and width: <f8.
Encoding encoding_of(const std::string& description, Index first_byte) {
  std::string type = description.substr(0, description.find_first_of(",}"));
  if (type == "|b1") type = "|u1";
  for (const std::string_view known :
       {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"}) {
    if (type.find_first_of("<>|") != 0 || type.substr(1) != known) continue;
    return {first_byte, NumberType::of(known), type[0] == '>'};
  }
  throw bad_input(fmt::format(
      "its values are '{}', not integers or reals of up to 64 bits; save u.astype(float)",
      type.substr(0, 40)));
}

/// Parses a shape such as (30,40,50). Returns its lengths from the last axis to the first.
std::vector<Index> lengths_of(const std::string& tuple) {
  if (tuple.rfind('(', 0) != 0) throw bad_input("its NumPy header has no tuple as its shape");
  std::vector<Index> lengths;
  std::istringstream list(tuple.substr(1, tuple.find(')') - 1));
  for (std::string length; std::getline(list, length, ',');) {
    if (length == "0") throw bad_input("its array is empty");
    // Python 2 wrote an L after each length.
    lengths.push_back(
        parse_count(length.substr(0, length.find('L')), 1, std::numeric_limits<Index>::max()));
  }
  std::reverse(lengths.begin(), lengths.end());
  while (lengths.size() > 3 && lengths.back() == 1) lengths.pop_back();
  if (lengths.size() > 3)
    throw bad_input(fmt::format("its array has {} axes, and a field at most 3", lengths.size()));
  return lengths;
}

}  // namespace

std::string header_for(const FieldShape& shape) {
  std::string dictionary = fmt::format(
      "{{'descr': '<f{}', 'fortran_order': False, 'shape': ({}), }}", bytes_of(shape.precision),
      fmt::join(shape.size.rbegin() + (shape.flat ? 1 : 0), shape.size.rend(), ", "));
  // Version 1.0, with the values aligned to 64 bytes. Any shape fits in this length.
  constexpr char length = 128 - signature.size() - version_bytes - 2;
  dictionary.resize(length - 1, ' ');
  return std::string(signature) + std::string{1, 0, length, 0} + dictionary + '\n';
}

FieldHeader read_header(std::string_view file) {
  const std::size_t length_at = signature.size() + version_bytes;
  if (file.substr(0, signature.size()) != signature || file.size() < length_at + 4) {
    throw bad_input("it has no NumPy header; if it holds raw values, name it .raw");
  }
  const int length_bytes = file[signature.size()] == 1 ? 2 : 4;
  double length = 0;
  Encoding{0, {NumberType::unsigned_integer, length_bytes}}.decode(&file[length_at], 1, &length);
  const std::string dictionary(file.substr(length_at + length_bytes, static_cast<Index>(length)));

  FieldHeader header;
  header.encoding = encoding_of(after_key(dictionary, "descr"),
                                static_cast<Index>(length_at + length_bytes + dictionary.size()));
  header.z_fastest = after_key(dictionary, "fortran_order").rfind("True", 0) == 0;
  std::vector<Index> lengths = lengths_of(after_key(dictionary, "shape"));
  header.flat = lengths.size() < 3;
  lengths.resize(3, 1);
  header.size = {lengths[0], lengths[1], lengths[2]};

  const double needed = static_cast<double>(header.encoding.first_byte) +
                        volume(*header.size) * header.encoding.type.bytes;
  if (needed != static_cast<double>(file.size())) {
    throw bad_input(fmt::format("its length is {} bytes, but the array in its header needs {}",
                                file.size(), needed));
  }
  return header;
}

}  // namespace quartet::npy
