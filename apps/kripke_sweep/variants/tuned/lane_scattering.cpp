#include "apps/kripke_sweep/variants/tuned/lane_scattering.hpp"

#include <algorithm>

#include "common/simd/vector.hpp"

namespace quartet::kripke_sweep {
namespace {

/// The sums that stay in registers are those of this many columns, in a panel of a few chunks.
constexpr int tile_columns = 6;
constexpr int chunks_per_panel(int simd_bits) { return has_many_registers(simd_bits) ? 4 : 2; }

/// Columns are packed this many at a time, and stay in L2 while all the panels are multiplied.
constexpr int packed_columns = 16 * tile_columns;

/// An odd number of vectors is never a multiple of 4 KiB, so that the columns of a tile do not
/// share a cache set.
Index column_stride(const Lanes& lanes) { return (lanes.chunks | 1) * lanes.width; }

Index matrix_size(const Lanes& lanes) { return lanes.groups * lanes.chunks * lanes.width; }

template <int Bits>
class Products {
  using Vector = simd::Vector<double, Bits>;
  static constexpr Index width = simd::lanes<Vector>;

 public:
  Products(const LaneScattering& job, double* workspace)
      : job_(job), lanes_(job.lanes), packed_(workspace) {}

  void run(const Interval& zones) {
    for (int m = 0; m < material_count; ++m) {
      for (Index n = 0; n < job_.problem.degrees(); ++n) {
        matrix_ = job_.arrays.table + (m * job_.problem.degrees() + n) * matrix_size(lanes_);
        for (Index zone = zones.begin; zone < zones.end; ++zone) {
          const PerMaterial& shares = job_.medium.shares[zone];
          if (shares[m] == 0) continue;
          const auto absent = [](double share) { return share == 0; };
          const bool is_first = std::all_of(shares.begin(), shares.begin() + m, absent);
          const bool is_last = std::all_of(shares.begin() + m + 1, shares.end(), absent);
          for (Index a = n * n; a < (n + 1) * (n + 1); ++a)
            pack(zone * lanes_.zone_stride + a * width, shares[m], is_first, is_last);
        }
        multiply();
      }
    }
  }

 private:
  struct Column {
    double* source;
    bool is_first;  ///< a zone's first material sets the source, and the others add to it
  };

  void pack(Index position, double share, bool is_first, bool is_last) {
    double* const column = packed_ + count_ * column_stride(lanes_);
    double* flux = job_.arrays.flux + position;
    const Index stride = lanes_.chunk_stride;
    for (Index chunk = 0, chunks = lanes_.chunks; chunk < chunks; ++chunk, flux += stride) {
      simd::store(column + chunk * width, share * simd::load<Vector>(flux));
      if (is_last) simd::store(flux, Vector(0.0));
    }
    columns_[count_++] = {job_.arrays.source + position, is_first};
    if (count_ == packed_columns) multiply();
  }

  void multiply() {
    for (Index chunk = 0; chunk < lanes_.chunks; chunk += chunks_per_panel(Bits))
      multiply_panel(chunk);
    count_ = 0;
  }

  template <int Chunks = chunks_per_panel(Bits)>
  void multiply_panel(Index first_chunk) const {
    if constexpr (Chunks > 1) {
      if (lanes_.chunks - first_chunk < Chunks) return multiply_panel<Chunks - 1>(first_chunk);
    }
    for (int column = 0; column < count_; column += tile_columns)
      multiply_tile<Chunks>(first_chunk, column);
  }

  /// The columns past the last hold old values, whose products are dropped.
  template <int Chunks>
  void multiply_tile(Index first_chunk, int first_column) const {
    const Index stride = column_stride(lanes_);
    const Index chunk_stride = lanes_.chunk_stride;
    const double* const columns = packed_ + first_column * stride;
    const double* row = matrix_ + first_chunk * width * lanes_.groups;
    const int stored = std::min(tile_columns, count_ - first_column);
    Vector sums[tile_columns * Chunks];
    QUARTET_UNROLL
    for (int i = 0; i < tile_columns * Chunks; ++i) {
      sums[i] = Vector(0.0);
      if (i / Chunks < stored)
        __builtin_prefetch(
            columns_[first_column + i / Chunks].source + (first_chunk + i % Chunks) * chunk_stride,
            1);
    }
    for (Index origin = 0, end = lanes_.groups; origin < end; ++origin, row += Chunks * width) {
      Vector transfers[Chunks];
      QUARTET_UNROLL
      for (int i = 0; i < Chunks; ++i) transfers[i] = simd::load<Vector>(row + i * width);
      QUARTET_UNROLL
      for (int i = 0; i < tile_columns * Chunks; ++i) {
        sums[i] = simd::multiply_add(transfers[i % Chunks],
                                     Vector(columns[i / Chunks * stride + origin]), sums[i]);
      }
    }
    QUARTET_UNROLL
    for (int i = 0; i < tile_columns * Chunks; ++i) {
      if (i / Chunks >= stored) break;
      const Column& column = columns_[first_column + i / Chunks];
      double* const source = column.source + (first_chunk + i % Chunks) * chunk_stride;
      simd::store(source, column.is_first ? sums[i] : sums[i] + simd::load<Vector>(source));
    }
  }

  const LaneScattering& job_;
  const Lanes lanes_;
  double* packed_;
  const double* matrix_ = nullptr;
  Column columns_[packed_columns] = {};
  int count_ = 0;
};

template <Index Groups>
void scatter_few_groups(const LaneScattering& job, const Interval& zones) {
  const Index moments = job.problem.moments();
  const Index stride = job.lanes.zone_stride;
  std::fill_n(job.arrays.source + zones.begin * stride, zones.size() * stride, 0.0);
  for (Index zone = zones.begin; zone < zones.end; ++zone) {
    const double* const __restrict__ flux = job.arrays.flux + zone * stride;
    double* const __restrict__ source = job.arrays.source + zone * stride;
    for (int m = 0; m < material_count; ++m) {
      const double share = job.medium.shares[zone][m];
      const double* const __restrict__ table = job.arrays.table + m * moments * Groups * Groups;
      for (Index a = 0; share > 0 && a < moments; ++a) {
        for (Index from = 0; from < Groups; ++from) {
          const double scattered = share * flux[a * Groups + from];
          for (Index to = 0; to < Groups; ++to)
            source[a * Groups + to] += table[(a * Groups + from) * Groups + to] * scattered;
        }
      }
    }
  }
  std::fill_n(job.arrays.flux + zones.begin * stride, zones.size() * stride, 0.0);
}

void fill_table_of_few_groups(const LaneScattering& job) {
  const Index size = job.lanes.chunk_groups;
  double* entry = job.arrays.table;
  for (int material = 0; material < material_count; ++material) {
    for (Index n = 0; n < job.problem.degrees(); ++n) {
      for (Index i = 0; i < (2 * n + 1) * size * size; ++i) {
        const Index from = i / size % size;
        const Index to = i % size;
        *entry++ = std::max(from, to) < job.lanes.groups
                       ? job.medium.cross_sections.transfer(material, n, from, to)
                       : 0;
      }
    }
  }
}

}  // namespace

Index LaneScattering::table_size(const Problem& problem, const Lanes& lanes) {
  if (lanes.has_few_groups())
    return material_count * problem.moments() * lanes.chunk_groups * lanes.chunk_groups;
  return material_count * problem.degrees() * matrix_size(lanes);
}

Index LaneScattering::workspace_size(const Lanes& lanes) {
  return packed_columns * column_stride(lanes);
}

// The zones are few enough to stay in L2 from one degree to the next. With many groups, reading the
// table costs more than reading the zones, and so more zones share each reading of it.
Index LaneScattering::zones_at_once(const Lanes& lanes) {
  constexpr Index fewest_zones = 48;
  return std::max(lanes.groups, fewest_zones);
}

void LaneScattering::fill_table() const {
  if (lanes.has_few_groups()) return fill_table_of_few_groups(*this);
  const Index panel = chunks_per_panel(lanes.bits) * lanes.width;
  const Index all = lanes.chunks * lanes.width;
  double* entry = arrays.table;
  for (Index matrix = 0; matrix < material_count * problem.degrees(); ++matrix) {
    const auto material = static_cast<int>(matrix / problem.degrees());
    for (Index first = 0; first < all; first += panel) {
      for (Index from = 0; from < lanes.groups; ++from) {
        for (Index to = first; to < std::min(first + panel, all); ++to) {
          *entry++ = to < lanes.groups ? medium.cross_sections.transfer(
                                             material, matrix % problem.degrees(), from, to)
                                       : 0;
        }
      }
    }
  }
}

void LaneScattering::run(const Interval& zones, double* workspace) const {
  if (lanes.has_few_groups()) {
    with_chunk_groups<4>(lanes.chunk_groups, [&](auto groups) {
      scatter_few_groups<decltype(groups)::value>(*this, zones);
    });
  } else {
    simd::with_width(lanes.bits, [&](auto bits) {
      Products<decltype(bits)::value>(*this, workspace).run(zones);
    });
  }
  for (Index zone = zones.begin; zone < zones.end; ++zone) {
    const double share = medium.shares[zone][0];
    for (Index g = 0; share > 0 && g < lanes.groups; ++g)
      arrays.source[lanes.position_of(g) + zone * lanes.zone_stride] += share;
  }
}

}  // namespace quartet::kripke_sweep
