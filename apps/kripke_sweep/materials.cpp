#include "apps/kripke_sweep/materials.hpp"

#include <algorithm>
#include <cmath>

namespace quartet::kripke_sweep {
namespace {

constexpr int samples_per_axis = 4;

/// Inclusive bounds on |x|, |y| and |z|.
struct MaterialBox {
  Index3 least;
  Index3 most;
};

/// The source, and then the four legs of the duct.
constexpr std::array<MaterialBox, 5> regions{
    {{{0, 0, 0}, {source_half_width, source_half_width, source_half_width}},
     {{0, 0, 0}, {10, 60, 10}},
     {{0, 50, 0}, {40, 60, 10}},
     {{30, 50, 0}, {40, 60, 40}},
     {{30, 50, 30}, {40, 100, 40}}}};

/// The regions that reach each sample point of these zones along an axis. The distances are whole
/// numbers, and so exact.
std::vector<unsigned> regions_along(int axis, Index zones, Index first, Index count) {
  const Index unit = (samples_per_axis + 1) * zones;  // units of length in a cm
  std::vector<unsigned> masks;
  for (Index zone = first; zone < first + count; ++zone) {
    for (Index sample = 1; sample <= samples_per_axis; ++sample) {
      const Index distance =
          half_width[axis] * std::abs(2 * ((samples_per_axis + 1) * zone + sample) - unit);
      masks.push_back(regions_at(axis, static_cast<double>(distance), static_cast<double>(unit)));
    }
  }
  return masks;
}

PerMaterial shares_of(const unsigned* x, const unsigned* y, const unsigned* z) {
  constexpr int samples = samples_per_axis * samples_per_axis * samples_per_axis;
  PerMaterial shares{};
  for (int row = 0; row < samples / samples_per_axis; ++row) {
    const unsigned in_row = y[row % samples_per_axis] & z[row / samples_per_axis];
    if (in_row == 0) {
      shares[material_in(0)] += 1.0 * samples_per_axis / samples;
      continue;
    }
    for (int i = 0; i < samples_per_axis; ++i) shares[material_in(x[i] & in_row)] += 1.0 / samples;
  }
  return shares;
}

/// The dense table's shape: down-scattering is four times as likely as up-scattering.
double dense_transfer(Index from, Index to) {
  return (to >= from ? 1 : 0.25) / static_cast<double>(1 + std::abs(to - from));
}

}  // namespace

unsigned regions_at(int axis, double distance, double per_cm) {
  unsigned mask = 0;
  for (std::size_t r = 0; r < regions.size(); ++r) {
    if (regions[r].least[axis] * per_cm <= distance && distance <= regions[r].most[axis] * per_cm)
      mask |= 1U << r;
  }
  return mask;
}

std::set<double> material_edges(int axis) {
  std::set<double> edges;
  for (const MaterialBox& region : regions) {
    for (const Index edge : {region.least[axis], region.most[axis], half_width[axis]}) {
      if (edge > 0) edges.insert({static_cast<double>(-edge), static_cast<double>(edge)});
    }
  }
  return edges;
}

Index zone_holding(int axis, Index zones, double coordinate) {
  const auto half = static_cast<double>(half_width[axis]);
  return std::min(static_cast<Index>((coordinate + half) * static_cast<double>(zones) / (2 * half)),
                  zones - 1);
}

std::vector<PerMaterial> material_shares(const Index3& zones, const Box& block) {
  std::array<std::vector<unsigned>, 3> masks;
  for (int axis = 0; axis < 3; ++axis)
    masks[axis] = regions_along(axis, zones[axis], block.begin[axis], block.extent[axis]);
  std::vector<PerMaterial> shares;
  shares.reserve(static_cast<std::size_t>(volume(block.extent)));
  for (std::size_t z = 0; z < masks[2].size(); z += samples_per_axis) {
    for (std::size_t y = 0; y < masks[1].size(); y += samples_per_axis) {
      for (std::size_t x = 0; x < masks[0].size(); x += samples_per_axis) {
        shares.push_back(shares_of(&masks[0][x], &masks[1][y], &masks[2][z]));
      }
    }
  }
  return shares;
}

bool finds_source(const Index3& zones) {
  // The sample points nearest the centre are in the middle zone.
  return material_shares(zones, {{zones[0] / 2, zones[1] / 2, zones[2] / 2}, {1, 1, 1}})[0][0] > 0;
}

CrossSections::CrossSections(const Options& options)
    : groups_(options.groups), order_(scattering_order(options)), scattering_(options.sigs) {
  for (const double total : options.sigt) totals_.insert(totals_.end(), groups_, total);
  if (options.scattering != Scattering::dense) return;
  dense_sums_.resize(groups_);
  for (Index from = 0; from < groups_; ++from) {
    for (Index to = 0; to < groups_; ++to) dense_sums_[from] += dense_transfer(from, to);
  }
}

double CrossSections::transfer(int material, Index degree, Index from, Index to) const {
  if (degree > order_) return 0;
  return scattering_[material] * dense_legendre_moment(degree) * transfer_share(from, to);
}

std::vector<double> CrossSections::transfers(Index degrees) const {
  std::vector<double> table;
  table.reserve(material_count * degrees * groups_ * groups_);
  for (int m = 0; m < material_count; ++m) {
    for (Index n = 0; n < degrees; ++n) {
      for (Index i = 0; i < groups_ * groups_; ++i)
        table.push_back(transfer(m, n, i / groups_, i % groups_));
    }
  }
  return table;
}

double CrossSections::transfer_share(Index from, Index to) const {
  if (dense_sums_.empty()) return from == to ? 1 : 0;
  return dense_transfer(from, to) / dense_sums_[from];
}

}  // namespace quartet::kripke_sweep
