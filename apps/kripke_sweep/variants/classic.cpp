// Kripke's separate kernels. Each has one body, which computes a strip of results along whichever
// dimension has stride 1: up to 32 on a CPU, and one per thread on a GPU.
#include "apps/kripke_sweep/variants/stored_solver.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {
namespace {

template <Dimension Inner>
struct Strip {
  Index first[3];

  QUARTET_INLINE Index item(int i) const { return first[by_item] + (Inner == by_item ? i : 0); }
  QUARTET_INLINE Index group(int i) const { return first[by_group] + (Inner == by_group ? i : 0); }
  QUARTET_INLINE Index zone(int i) const { return first[by_zone] + (Inner == by_zone ? i : 0); }
};

/// L or L+: to(item) = sum over k of table(k, item) from(k), in every group and zone.
template <Dimension Inner>
struct Transform {
  static constexpr Dimension reusing = by_item;  ///< results along it read the same values
  const double* table;
  Nested<Inner> from;
  Nested<Inner> to;

  template <int Width>
  QUARTET_INLINE void compute(const Strip<Inner>& at) const {
    double sums[Width] = {};
    for (Index k = 0; k < from.nest.extent[by_item]; ++k) {
      const double* const row = table + k * to.nest.extent[by_item];
#pragma omp simd
      for (int i = 0; i < Width; ++i) sums[i] += row[at.item(i)] * from(k, at.group(i), at.zone(i));
    }
    for (int i = 0; i < Width; ++i) to(at.item(i), at.group(i), at.zone(i)) = sums[i];
  }
};

template <Dimension Inner>
struct Scatter {
  static constexpr Dimension reusing = by_group;
  const double* transfers;
  const Index* degree_offsets;  ///< in a material's transfers, by moment
  Index material_stride;
  MediumView medium;
  Nested<Inner> from;
  Nested<Inner> to;

  template <int Width>
  QUARTET_INLINE void compute(const Strip<Inner>& at) const {
    double mixed[Width] = {};
    for (int m = 0; m < material_count; ++m) {
      double present = 0;
      for (int i = 0; i < Width && (i == 0 || Inner == by_zone); ++i)
        present += medium.share(at.zone(i), m);
      if (present == 0) continue;
      double sums[Width] = {};
      for (Index origin = 0; origin < medium.groups; ++origin) {
        const double* const row = transfers + m * material_stride + origin * medium.groups;
        QUARTET_UNROLL
        for (int i = 0; i < Width; ++i)
          sums[i] +=
              row[degree_offsets[at.item(i)] + at.group(i)] * from(at.item(i), origin, at.zone(i));
      }
      for (int i = 0; i < Width; ++i) mixed[i] += medium.share(at.zone(i), m) * sums[i];
    }
    for (int i = 0; i < Width; ++i) to(at.item(i), at.group(i), at.zone(i)) = mixed[i];
  }
};

/// Gives a body all the strips of its result. On a CPU, an index is a task that runs along the
/// dimension that reuses the values it has loaded.
template <Dimension Inner, class Body, bool OnHost>
struct ForEachStrip {
  static constexpr Index width = OnHost ? 32 : 1;
  Body body;
  Dimension order[3];

  KOKKOS_FUNCTION Index tasks_along(Dimension dimension) const {
    if (OnHost && dimension == Body::reusing) return 1;
    const Index extent = body.to.nest.extent[dimension];
    return dimension == Inner ? (extent + width - 1) / width : extent;
  }

  KOKKOS_FUNCTION void operator()(Index index) const {
    Index place[3];
    for (int i = 2; i >= 0; --i) {
      place[i] = index % tasks_along(order[i]) * (i == 2 ? width : 1);
      index /= tasks_along(order[i]);
    }
    Strip<Inner> at{};
    for (int d = 0; d < 3; ++d)
      at.first[d] = order[0] == d ? place[0] : (order[1] == d ? place[1] : place[2]);
    if constexpr (OnHost) {
      const Index step = Body::reusing == Inner ? width : 1;
      for (Index& i = at.first[Body::reusing]; i < body.to.nest.extent[Body::reusing]; i += step)
        compute_up_to_width(at);
    } else {
      body.template compute<1>(at);
    }
  }

  QUARTET_INLINE void compute_up_to_width(Strip<Inner> at) const {
    Index& i = at.first[Inner];
    const Index end = body.to.nest.extent[Inner];
    if (i + width <= end) return body.template compute<width>(at);
    for (; i + 8 <= end; i += 8) body.template compute<8>(at);
    for (; i < end; ++i) body.template compute<1>(at);
  }
};

template <class Exec, Dimension Inner>
class ClassicSolver final : public StoredSolver<Exec, Inner> {
 public:
  ClassicSolver(const Exec& exec, const Problem& problem, const Config& config,
                const NestedChoice& choice)
      : StoredSolver<Exec, Inner>(exec, problem, config, choice) {
    std::vector<Index> offsets;
    for (Index n = 0; n < problem.degrees(); ++n)
      offsets.insert(offsets.end(), 2 * n + 1, n * problem.groups() * problem.groups());
    degree_offsets_ = upload("kripke_sweep::degree_offsets", offsets, exec);
    // A strip along zones computes every material that any of its zones has.
    const auto& shares = this->medium_.shares;
    const std::size_t width = Inner == by_zone && runs_on_host<Exec> ? 32 : 1;
    for (std::size_t first = 0; first < shares.size(); first += width) {
      const auto begin = shares.begin() + first;
      const auto end = begin + std::min(width, shares.size() - first);
      for (int m = 0; m < material_count; ++m) {
        if (std::any_of(begin, end, [m](const PerMaterial& zone) { return zone[m] > 0; }))
          scattered_zones_ += end - begin;
      }
    }
  }

 private:
  template <class Body>
  void for_each_strip(const char* label, const Body& body) const {
    const auto order = order_of(this->nesting_);
    const ForEachStrip<Inner, Body, runs_on_host<Exec>> kernel{body,
                                                               {order[0], order[1], order[2]}};
    const Index tasks =
        kernel.tasks_along(by_item) * kernel.tasks_along(by_group) * kernel.tasks_along(by_zone);
    Kokkos::parallel_for(label, Range<Exec>(this->exec_, 0, tasks), kernel);
  }

  void scatter() override {
    const auto material_stride = static_cast<Index>(this->transfers_.size()) / material_count;
    for_each_strip("kripke_sweep::classic::scattering",
                   Scatter<Inner>{this->transfers_.data(), degree_offsets_.data(), material_stride,
                                  this->medium(), this->flux(), this->source()});
  }

  void moments_to_directions() override {
    for_each_strip(
        "kripke_sweep::classic::L_plus",
        Transform<Inner>{this->to_directions_.data(), this->source(), this->angular_source()});
  }

  void directions_to_moments() override {
    for_each_strip("kripke_sweep::classic::L",
                   Transform<Inner>{this->to_moments_.data(), this->angular_flux(), this->flux()});
  }

  Work scattering_work() const override {
    const Problem& problem = this->problem_;
    return {2 * volume({scattered_zones_, problem.moments(), problem.groups() * problem.groups()}),
            (runs_on_host<Exec> ? 3 : 2) * this->moment_bytes()};
  }

  Array<Index, Exec> degree_offsets_;
  Index scattered_zones_ = 0;
};

template <class Exec>
std::unique_ptr<Solver> make_solver(const Exec& exec, const Problem& problem, const Config& config,
                                    const NestedChoice& choice) {
  return with_inner(choice.nesting, [&](auto inner) -> std::unique_ptr<Solver> {
    return std::make_unique<ClassicSolver<Exec, decltype(inner)::value>>(exec, problem, config,
                                                                         choice);
  });
}

}  // namespace

Plan plan_classic(const Problem& problem, const Config& config, const Tuning& tuning) {
  const NestedChoice choice{Partition::of(problem, tuning, problem.groups(), problem.per_octant()),
                            tuning.nesting.value_or(Nesting::dgz), true, config.threads};
  Plan plan = start_stored_plan(problem, choice);
  plan.allocate = [&problem, config, choice] {
    return with_space(config.space,
                      [&](auto exec) { return make_solver(exec, problem, config, choice); });
  };
  return plan;
}

}  // namespace quartet::kripke_sweep
