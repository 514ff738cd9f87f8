#pragma once

// What the variants with plainly nested arrays share: the moments, the tables, the fixed source and
// the population.

#include <Kokkos_Core.hpp>

#include "apps/kripke_sweep/iteration.hpp"
#include "apps/kripke_sweep/variants/faces.hpp"
#include "apps/kripke_sweep/variants/nested.hpp"
#include "common/kokkos_ext/launch/shape.hpp"

namespace quartet::kripke_sweep {

/// The medium in a space's memory.
struct MediumView {
  const double* shares;  ///< by zone and material
  const double* totals;  ///< by material and group
  Index groups;

  QUARTET_INLINE double share(Index zone, int material) const {
    return shares[zone * material_count + material];
  }
  QUARTET_INLINE double total(Index group, Index zone) const {
    return share(zone, 0) * totals[group] + share(zone, 1) * totals[groups + group] +
           share(zone, 2) * totals[2 * groups + group];
  }
};

/// A unit as its kernel needs it. Positions count from the upwind corner.
template <Dimension Inner>
struct UnitView {
  Index first_direction;  ///< among all
  Index directions;
  Index first_group;
  Index groups;
  launch::Long3 extent;
  Index first_zone;
  launch::Long3 zone_step;
  Nested<Inner> x_face, y_face, z_face;

  QUARTET_INLINE Index zone(Index x, Index y, Index z) const {
    return first_zone + x * zone_step.x + y * zone_step.y + z * zone_step.z;
  }
  QUARTET_INLINE Index plane_count() const { return extent.x + extent.y + extent.z - 2; }

  /// `d` and `g` count within the unit.
  QUARTET_INLINE double solve(double source, const Streaming<double>& streaming, double total,
                              Index d, Index g, Index x, Index y, Index z) const {
    return solve_zone(source, streaming, total, x_face(d, g, y + extent.y * z),
                      y_face(d, g, x + extent.x * z), z_face(d, g, x + extent.x * y));
  }
};

template <Dimension Inner>
struct AddSource {
  Nested<Inner> source;
  MediumView medium;

  KOKKOS_FUNCTION void operator()(Index zone) const {
    if (medium.share(zone, 0) == 0) return;
    for (Index g = 0; g < medium.groups; ++g) source(0, g, zone) += medium.share(zone, 0);
  }
};

template <Dimension Inner>
struct CountPopulation {
  Nested<Inner> flux;
  Index groups;

  KOKKOS_FUNCTION void operator()(Index zone, double& population) const {
    double sum = 0;
    for (Index g = 0; g < groups; ++g) sum += flux(0, g, zone);
    population += sum;
  }
};

struct NestedChoice {
  Partition partition;
  Nesting nesting;
  bool padded;
  Index batch_size;
};

/// The moments, the scattering table and the table of harmonics.
inline double nested_bytes(const Problem& problem, const NestedChoice& choice) {
  const Nest moments = Nest::of(
      choice.nesting, {problem.moments(), problem.groups(), problem.local_zones()}, choice.padded);
  // Tables are made on the host, and then copied.
  const double tables =
      volume({material_count * problem.degrees(), problem.groups(), problem.groups()}) +
      volume({2, problem.moments() + 4, problem.direction_count() + 128});
  return 2 * sizeof(double) * (static_cast<double>(moments.size) + tables);
}

template <class Exec, Dimension Inner>
class NestedSolver : public SourceIteration {
 public:
  NestedSolver(const Exec& exec, const Problem& problem, const Config& config,
               const NestedChoice& choice)
      : SourceIteration(problem, choice.partition, choice.batch_size),
        exec_(exec),
        nesting_(choice.nesting),
        moment_nest_(Nest::of(
            nesting_, {problem.moments(), problem.groups(), problem.local_zones()}, choice.padded)),
        flux_(allocate_array<double>("kripke_sweep::flux_moments", moment_nest_.size, exec)),
        source_(allocate_array<double>("kripke_sweep::source_moments", moment_nest_.size, exec)),
        faces_(exec, scheduler_.value_count(), stages_messages(config) && problem.world.size() > 1),
        shares_(upload("kripke_sweep::shares", medium_.shares, exec)),
        totals_(upload("kripke_sweep::totals", medium_.cross_sections.totals(), exec)),
        transfers_(upload("kripke_sweep::transfers", transfer_table(), exec)),
        streaming_(upload("kripke_sweep::streaming", streaming_table(), exec)) {}

  HostMoments download() override {
    host_flux_ = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), flux_);
    HostMoments flux{
        host_flux_.data(), moment_nest_.stride[by_item], moment_nest_.stride[by_zone], {}};
    for (Index g = 0; g < problem_.groups(); ++g)
      flux.group_offsets.push_back(g * moment_nest_.stride[by_group]);
    return flux;
  }

 protected:
  FaceMemory& faces() override { return faces_; }
  void clear_flux() override { clear(flux_); }

  void clear(const Array<double, Exec>& array) const {
    Kokkos::parallel_for("kripke_sweep::clear", Range<Exec>(exec_, 0, array.size()),
                         ZeroFill<double>{array.data()});
  }

  Nested<Inner> flux() const { return {flux_.data(), moment_nest_}; }
  Nested<Inner> source() const { return {source_.data(), moment_nest_}; }
  MediumView medium() const {
    return {reinterpret_cast<const double*>(shares_.data()), totals_.data(), problem_.groups()};
  }

  double values_per_item() const {
    return static_cast<double>(problem_.groups() * problem_.local_zones());
  }
  double moment_bytes() const {
    return sizeof(double) * values_per_item() * static_cast<double>(problem_.moments());
  }

  void add_source(Meter& meter) const {
    meter.time(source_kernel, {0, static_cast<double>(shares_.size() * sizeof(PerMaterial))}, [&] {
      Kokkos::parallel_for("kripke_sweep::source", Range<Exec>(exec_, 0, problem_.local_zones()),
                           AddSource<Inner>{source(), medium()});
    });
  }

  double count_population(Meter& meter) const {
    double population = 0;
    meter.time(population_kernel, {values_per_item(), sizeof(double) * values_per_item()}, [&] {
      Kokkos::parallel_reduce("kripke_sweep::population",
                              Range<Exec>(exec_, 0, problem_.local_zones()),
                              CountPopulation<Inner>{flux(), problem_.groups()}, population);
    });
    return population;
  }

  void clear_vacuum_faces(const Unit& unit) const {
    for (const Face& face : unit.faces) {
      if (face.upwind.kind == Neighbour::Kind::vacuum)
        faces_.clear({scheduler_.offset() + face.values.begin, face.values.count});
    }
  }

  UnitView<Inner> view_of(const Unit& unit) const {
    const auto face = [&](int axis) {
      const Face& one = unit.faces[axis];
      return Nested<Inner>{faces_.data() + scheduler_.offset() + one.values.begin,
                           face_nest(unit, one)};
    };
    const Walk walk = walk_of(problem_, unit.octant, unit.zones);
    const Index3& extent = unit.zones.extent;
    return {unit.octant * problem_.per_octant() + unit.directions.begin,
            unit.directions.count,
            unit.groups.begin,
            unit.groups.count,
            {extent[0], extent[1], extent[2]},
            walk.first_zone,
            {walk.step[0], walk.step[1], walk.step[2]},
            face(0),
            face(1),
            face(2)};
  }

  Exec exec_;
  Nesting nesting_;
  Nest moment_nest_;
  Array<double, Exec> flux_;
  Array<double, Exec> source_;
  Faces<Exec> faces_;
  Array<PerMaterial, Exec> shares_;
  Array<double, Exec> totals_;
  Array<double, Exec> transfers_;  ///< by material, degree, origin and destination
  Array<Streaming<double>, Exec> streaming_;

 private:
  Nest face_nest(const Unit& unit, const Face& face) const {
    return Nest::of(nesting_, {unit.directions.count, unit.groups.count, face.cells});
  }

  std::vector<double> transfer_table() const {
    const Index groups = problem_.groups();
    std::vector<double> table;
    table.reserve(material_count * problem_.degrees() * groups * groups);
    for (int m = 0; m < material_count; ++m) {
      for (Index n = 0; n < problem_.degrees(); ++n) {
        for (Index i = 0; i < groups * groups; ++i)
          table.push_back(medium_.cross_sections.transfer(m, n, i / groups, i % groups));
      }
    }
    return table;
  }

  std::vector<Streaming<double>> streaming_table() const {
    std::vector<Streaming<double>> table;
    for (const Direction& direction : problem_.directions)
      table.push_back(problem_.streaming(direction));
    return table;
  }

  Kokkos::View<double*, Kokkos::HostSpace> host_flux_;
};

}  // namespace quartet::kripke_sweep
