#include "common/grid/files/vtk/header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/grid/files/vtk/byte_order.hpp"
#include "common/grid/files/vtk/lattice.hpp"

namespace quartet::vtk {
namespace {

using Attributes = std::vector<Attribute>;

template <class Test>
Attributes those(const Attributes& attributes, const Test& test) {
  Attributes kept;
  std::copy_if(attributes.begin(), attributes.end(), std::back_inserter(kept), test);
  return kept;
}

std::string list_of(const Attributes& attributes) {
  constexpr std::size_t most_listed = 40;
  std::vector<std::string> names;
  for (const Attribute& attribute : attributes) {
    if (names.size() == most_listed) return fmt::format("{}, ...", fmt::join(names, ", "));
    names.push_back(fmt::format("'{}' ({}on {})", attribute.name,
                                attribute.is_scalar ? "" : "no scalar, ",
                                attribute.on_cells ? "cells" : "points"));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// VTK's filters add arrays of their own, such as vtkValidPointMask and vtkGhostType.
bool could_be_a_field(const Attribute& attribute) {
  const std::string name = lower_case(attribute.name);
  return attribute.is_scalar && name.rfind("vtk", 0) != 0 && name.find("mask") == std::string::npos;
}

/// Returns the array that the user named. If there is no such request, it returns those with a
/// usual name or, failing that, all that could be meant.
Attributes candidates_among(const Attributes& all, const ArrayRequest& request) {
  const auto named = [&](const std::vector<std::string>& names) {
    return those(all, [&](const Attribute& attribute) {
      return std::count(names.begin(), names.end(), lower_case(attribute.name)) > 0;
    });
  };
  if (request.name.empty()) {
    const Attributes usual = named(request.usual_names);
    if (all.size() == 1) return all;
    return usual.empty() ? those(all, could_be_a_field) : usual;
  }
  Attributes found = those(all, [&](const Attribute& one) { return one.name == request.name; });
  if (found.empty()) found = named({lower_case(request.name)});
  if (!found.empty()) return found;
  throw bad_input(fmt::format("it has no array '{}', only {}", request.name, list_of(all)));
}

Attribute choose(const Attributes& all, const ArrayRequest& request) {
  if (all.empty()) throw bad_input("it has no array on its points or cells");
  const Attributes scalars =
      those(candidates_among(all, request), [](const Attribute& one) { return one.is_scalar; });
  if (scalars.size() == 1) return scalars[0];

  if (scalars.size() == 2 && scalars[0].name == scalars[1].name) {
    for (const Attribute& twin : scalars) {
      if (request.size && static_cast<double>(twin.values.count) == volume(*request.size))
        return twin;
    }
    throw bad_input(fmt::format("it has {}; give the --size of one", list_of(scalars)));
  }
  throw bad_input(fmt::format("{}; it has {}. Choose one as FILE:ARRAY",
                              scalars.empty() ? "no scalar array is plainly the one meant"
                                              : "several arrays could be meant",
                              list_of(all)));
}

}  // namespace

std::string header_for(const FieldShape& shape, const std::string& array_name) {
  const GridGeometry& geometry = shape.geometry;
  Index3 points = shape.size;
  for (int axis = 0; geometry.on_cells && axis < (shape.flat ? 2 : 3); ++axis) ++points[axis];
  return fmt::format(
      "# vtk DataFile Version 3.0\nQuartet\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS {}\n"
      "ORIGIN {}\nSPACING {}\n{}_DATA {}\nSCALARS {} {} 1\nLOOKUP_TABLE default\n",
      fmt::join(points, " "), fmt::join(geometry.origin, " "), fmt::join(geometry.spacing, " "),
      geometry.on_cells ? "CELL" : "POINT", shape.size[0] * shape.size[1] * shape.size[2],
      array_name, name_of(shape.precision, precision_names));
}

FieldHeader read_header(std::string_view file, const ArrayRequest& request) {
  const Contents contents = list_contents(file);
  const Attribute array = choose(contents.attributes, request);
  const Values& values = array.values;
  if (looks_little_endian(file, values)) {
    throw bad_input(fmt::format(
        "'{}' has the wrong byte order: it looks little-endian, but binary VTK is big-endian",
        array.name));
  }
  const Lattice lattice = find_lattice(file, contents, array.on_cells);
  if (static_cast<double>(values.count) != volume(lattice.size())) {
    throw bad_input(fmt::format("'{}' has {} values, but its grid is {}", array.name, values.count,
                                fmt::join(lattice.size(), "x")));
  }

  FieldHeader header;
  header.size = lattice.size();
  header.flat = lattice.points[2] == 1;
  header.geometry = lattice.geometry;
  header.has_other_arrays = contents.attributes.size() > 1;
  header.encoding = values.encoding;
  header.is_text = values.is_text;
  if (!lattice.places.empty()) {
    const std::vector<double> unsorted = values.read(file);
    header.decoded_values.resize(values.count);
    for (Index i = 0; i < values.count; ++i) header.decoded_values[lattice.places[i]] = unsorted[i];
  } else if (values.is_text && values.is_colour) {
    header.decoded_values = values.read(file);
  }
  return header;
}

}  // namespace quartet::vtk
