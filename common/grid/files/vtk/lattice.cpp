#include "common/grid/files/vtk/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"

namespace quartet::vtk {
namespace {

/// How far, in spacings, the rounding of a coordinate may have moved a point.
constexpr double slack = 0.01;

Error no_grid(const std::string& cause) {
  return bad_input(cause + "; resample it to a regular grid, as ParaView's Resample To Image does");
}

std::vector<double> read_list(std::string_view file, const Contents& contents,
                              const std::string& keyword) {
  const auto found = contents.mesh.find(keyword);
  if (found == contents.mesh.end() || found->second.count == 0)
    throw bad_input(fmt::format("its {} has no {}", contents.dataset, keyword));
  std::vector<double> list = found->second.read(file);
  if (std::all_of(list.begin(), list.end(), [](double value) { return std::abs(value) < 1e300; }))
    return list;
  throw bad_input(fmt::format("its {} are not all finite", keyword));
}

/// Sets one axis of the lattice from the coordinates of its planes.
void fit_axis(const std::vector<double>& planes, int axis, Lattice& lattice) {
  const auto count = static_cast<Index>(planes.size());
  const double spacing =
      count == 1 ? 1 : (planes.back() - planes[0]) / static_cast<double>(count - 1);
  for (Index i = 0; i < count; ++i) {
    const double offset = planes[i] - planes[0] - static_cast<double>(i) * spacing;
    if (std::abs(offset) < slack * std::abs(spacing)) continue;
    throw no_grid(fmt::format(
        "the spacing of its points along {} is uneven, or was rounded by saving as ASCII",
        "xyz"[axis]));
  }
  lattice.points[axis] = count;
  lattice.geometry.origin[axis] = planes[0];
  lattice.geometry.spacing[axis] = spacing;
}

/// The distinct coordinates along an axis, in order.
std::vector<double> planes_of(const std::vector<double>& xyz, int axis) {
  std::vector<double> planes;
  for (std::size_t i = axis; i < xyz.size(); i += 3) planes.push_back(xyz[i]);
  std::sort(planes.begin(), planes.end());
  double widest_gap = 0;
  for (std::size_t i = 1; i < planes.size(); ++i)
    widest_gap = std::max(widest_gap, planes[i] - planes[i - 1]);
  const auto same = [&](double a, double b) { return std::abs(b - a) <= slack * widest_gap; };
  planes.erase(std::unique(planes.begin(), planes.end(), same), planes.end());
  return planes;
}

/// Fits the lattice to the file's points, and returns each point's indices in it.
std::vector<Index3> fit_points(const std::vector<double>& xyz, Lattice& lattice) {
  std::vector<Index3> indices(xyz.size() / 3);
  for (int axis = 0; axis < 3; ++axis) {
    fit_axis(planes_of(xyz, axis), axis, lattice);
    for (std::size_t i = 0; i < indices.size(); ++i) {
      indices[i][axis] = std::llround((xyz[3 * i + axis] - lattice.geometry.origin[axis]) /
                                      lattice.geometry.spacing[axis]);
    }
  }
  return indices;
}

/// Collects the cells' indices in the lattice. A cell has the indices of its lowest corner.
class Cells {
 public:
  Cells(const std::vector<Index3>& points, const Lattice& lattice)
      : points_(points), lattice_(lattice) {}

  /// Adds a cell, given the numbers of its points.
  void add(const double* begin, const double* end) {
    Index3 least = lattice_.points;
    Index3 most{};
    for (const double* number = begin; number < end; ++number) {
      if (*number < 0 || *number >= static_cast<double>(points_.size()))
        throw bad_input(fmt::format("a cell names the point {}, which it lacks", *number));
      for (int axis = 0; axis < 3; ++axis) {
        const Index index = points_[static_cast<std::size_t>(*number)][axis];
        least[axis] = std::min(least[axis], index);
        most[axis] = std::max(most[axis], index);
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (most[axis] - least[axis] != std::min<Index>(lattice_.points[axis] - 1, 1))
        throw no_grid("its cells are not the boxes between neighbouring points");
    }
    indices.push_back(least);
  }

  /// Adds the cell whose points are the `length` numbers of the list from `first` on.
  void add(const std::vector<double>& list, double first, double length) {
    if (first < 0 || length < 1 || first + length > static_cast<double>(list.size()))
      throw bad_input("its list of cells is damaged");
    const double* const begin = &list[static_cast<std::size_t>(first)];
    add(begin, begin + static_cast<Index>(length));
  }

  std::vector<Index3> indices;

 private:
  const std::vector<Index3>& points_;
  const Lattice& lattice_;
};

/// A structured grid's cells are implied; two opposite corners fix each.
void add_implied_cells(const Index3& points, Cells& cells) {
  const Index3 size = Lattice{points, {{}, {}, true}, {}}.size();
  const Index3 stride{1, points[0], points[0] * points[1]};
  Index diagonal = 0;
  for (int axis = 0; axis < 3; ++axis) diagonal += points[axis] > 1 ? stride[axis] : 0;
  for (Index cell = 0; cell < size[0] * size[1] * size[2]; ++cell) {
    const Index first = cell % size[0] + stride[1] * (cell / size[0] % size[1]) +
                        stride[2] * (cell / size[0] / size[1]);
    const std::array corners{static_cast<double>(first), static_cast<double>(first + diagonal)};
    cells.add(corners.begin(), corners.end());
  }
}

void add_listed_cells(std::string_view file, const Contents& contents, Cells& cells) {
  if (contents.mesh.count("offsets") > 0) {
    const std::vector<double> offsets = read_list(file, contents, "offsets");
    const std::vector<double> list = read_list(file, contents, "connectivity");
    for (std::size_t i = 1; i < offsets.size(); ++i)
      cells.add(list, offsets[i - 1], offsets[i] - offsets[i - 1]);
    return;
  }
  // Each cell's points follow their count.
  const std::vector<double> list = read_list(file, contents, "cells");
  for (std::size_t at = 0; at < list.size(); at += 1 + static_cast<std::size_t>(list[at]))
    cells.add(list, static_cast<double>(at + 1), list[at]);
}

std::vector<Index> places_of(const std::vector<Index3>& indices, const Index3& size) {
  if (static_cast<double>(indices.size()) != volume(size))
    throw no_grid("it does not fill a box with one value at each place");
  std::vector<Index> places;
  std::vector<bool> taken(indices.size());
  for (const auto& [x, y, z] : indices) {
    places.push_back(x + size[0] * (y + size[1] * z));
    if (taken[places.back()]) throw no_grid("it has two values at one place");
    taken[places.back()] = true;
  }
  return places;
}

const Index3& dimensions_of(const Contents& contents) {
  if (contents.dimensions && volume(*contents.dimensions) > 0) return *contents.dimensions;
  throw bad_input("it has no DIMENSIONS of 1 or more");
}

void fit_image(const Contents& contents, Lattice& lattice) {
  lattice.points = dimensions_of(contents);
  auto& [origin, spacing, on_cells] = lattice.geometry;
  for (int axis = 0; axis < 3; ++axis)
    origin[axis] += static_cast<double>(contents.first_point[axis]) * spacing[axis];
}

void fit_mesh(std::string_view file, const Contents& contents, Lattice& lattice) {
  const std::vector<Index3> points = fit_points(read_list(file, contents, "points"), lattice);
  const bool on_cells = lattice.geometry.on_cells;
  Cells cells(points, lattice);
  if (on_cells && contents.dataset != "structured_grid") {
    add_listed_cells(file, contents, cells);
  } else if (on_cells && volume(dimensions_of(contents)) == static_cast<double>(points.size())) {
    add_implied_cells(dimensions_of(contents), cells);
  }
  lattice.places = places_of(on_cells ? cells.indices : points, lattice.size());
}

}  // namespace

Index3 Lattice::size() const {
  Index3 values = points;
  for (Index& count : values) count -= geometry.on_cells && count > 1 ? 1 : 0;
  return values;
}

Lattice find_lattice(std::string_view file, const Contents& contents, bool on_cells) {
  Lattice lattice{{}, contents.geometry, {}};
  lattice.geometry.on_cells = on_cells;
  if (contents.dataset == "structured_points") {
    fit_image(contents, lattice);
  } else if (contents.dataset == "rectilinear_grid") {
    for (int axis = 0; axis < 3; ++axis)
      fit_axis(read_list(file, contents, "xyz"[axis] + std::string("_coordinates")), axis, lattice);
  } else {
    fit_mesh(file, contents, lattice);
  }
  return lattice;
}

}  // namespace quartet::vtk
