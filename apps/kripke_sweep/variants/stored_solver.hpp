#pragma once

// The variants that store the angular flux and its source, and sweep them in a kernel of their own.

#include <algorithm>

#include "apps/kripke_sweep/variants/nested_solver.hpp"

namespace quartet::kripke_sweep {

template <Dimension Inner>
struct StoredSweep {
  Nested<Inner> angular_source;
  Nested<Inner> angular_flux;
  MediumView medium;
  const Streaming<double>* streaming;
  UnitView<Inner> unit;

  QUARTET_INLINE void solve(Index d, Index g, Index x, Index y, Index z) const {
    const Index direction = unit.first_direction + d;
    const Index group = unit.first_group + g;
    const Index zone = unit.zone(x, y, z);
    angular_flux(direction, group, zone) =
        unit.solve(angular_source(direction, group, zone), streaming[direction],
                   medium.total(group, zone), d, g, x, y, z);
  }

  /// On a CPU, a task is a direction or group, or both, and the inner dimension is the inner loop.
  Index task_count() const {
    return (Inner == by_item ? 1 : unit.directions) * (Inner == by_group ? 1 : unit.groups);
  }

  void run_task(Index task) const {
    const Index inner_count =
        Inner == by_zone ? 1 : (Inner == by_item ? unit.directions : unit.groups);
    const Index d = Inner == by_zone ? task / unit.groups : task;
    const Index g = Inner == by_zone ? task % unit.groups : task;
    for (Index z = 0; z < unit.extent.z; ++z) {
      for (Index y = 0; y < unit.extent.y; ++y) {
        for (Index x = 0; x < unit.extent.x; ++x) {
#pragma omp simd
          for (Index i = 0; i < inner_count; ++i)
            solve(Inner == by_item ? i : d, Inner == by_group ? i : g, x, y, z);
        }
      }
    }
  }
};

/// On a GPU, the zones of a diagonal plane are independent too. Threads follow the inner dimension.
template <Dimension Inner>
struct StoredPlane {
  StoredSweep<Inner> sweep;
  Index plane;

  Index size() const {
    return sweep.unit.directions * sweep.unit.groups * sweep.unit.extent.y * sweep.unit.extent.z;
  }

  KOKKOS_FUNCTION void operator()(Index index) const {
    const UnitView<Inner>& unit = sweep.unit;
    const Index extents[3] = {unit.directions, unit.groups, unit.extent.y * unit.extent.z};
    Index at[3];
    for (int i = 0; i < 3; ++i) {
      at[(Inner + i) % 3] = index % extents[(Inner + i) % 3];
      index /= extents[(Inner + i) % 3];
    }
    const Index y = at[by_zone] % unit.extent.y;
    const Index z = at[by_zone] / unit.extent.y;
    const Index x = plane - y - z;
    if (x >= 0 && x < unit.extent.x) sweep.solve(at[by_item], at[by_group], x, y, z);
  }
};

inline Nest angular_nest(const Problem& problem, const NestedChoice& choice) {
  return Nest::of(choice.nesting,
                  {problem.direction_count(), problem.groups(), problem.local_zones()},
                  choice.padded);
}

template <class Exec, Dimension Inner>
class StoredSolver : public NestedSolver<Exec, Inner> {
 public:
  StoredSolver(const Exec& exec, const Problem& problem, const Config& config,
               const NestedChoice& choice)
      : NestedSolver<Exec, Inner>(exec, problem, config, choice),
        by_planes_(config.space.on_device),
        angular_nest_(angular_nest(problem, choice)),
        angular_source_(
            allocate_array<double>("kripke_sweep::angular_source", angular_nest_.size, exec)),
        angular_flux_(
            allocate_array<double>("kripke_sweep::angular_flux", angular_nest_.size, exec)) {
    const Index directions = problem.direction_count();
    std::vector<double> to_moments;
    std::vector<double> to_directions(problem.moments() * directions);
    for (Index d = 0; d < directions; ++d) {
      const std::vector<double> values = harmonics(problem.directions[d], problem.options.legendre);
      for (Index a = 0; a < problem.moments(); ++a) {
        to_moments.push_back(problem.directions[d].weight * values[a] / (4 * M_PI));
        to_directions[a * directions + d] = values[a];
      }
    }
    to_moments_ = upload("kripke_sweep::L", to_moments, exec);
    to_directions_ = upload("kripke_sweep::L_plus", to_directions, exec);
  }

 protected:
  virtual void scatter() = 0;
  virtual void moments_to_directions() = 0;
  virtual void directions_to_moments() = 0;
  virtual Work scattering_work() const = 0;

  Nested<Inner> angular_source() const { return {angular_source_.data(), angular_nest_}; }
  Nested<Inner> angular_flux() const { return {angular_flux_.data(), angular_nest_}; }

  Array<double, Exec> to_moments_;     ///< by direction and moment
  Array<double, Exec> to_directions_;  ///< by moment and direction

 private:
  /// A CPU's store first reads its cache line.
  static constexpr double moves_per_store = runs_on_host<Exec> ? 2 : 1;

  Work transform_work(double values_read, double values_written) const {
    return {2 * values_read * values_written * this->values_per_item(),
            (values_read + moves_per_store * values_written) * this->values_per_item() *
                sizeof(double)};
  }

  void before_sweep(Meter& meter) override {
    const Problem& problem = this->problem_;
    meter.time(scattering_kernel, scattering_work(), [&] { scatter(); });
    this->add_source(meter);
    meter.time(to_directions_kernel, transform_work(problem.moments(), problem.direction_count()),
               [&] { moments_to_directions(); });
  }

  void sweep(Batch& batch, Meter& meter) override {
    double values = 0;
    for (const Unit* unit : batch)
      values += volume(unit->zones.extent) *
                static_cast<double>(unit->groups.count * unit->directions.count);
    meter.time(sweep_kernel,
               {flops_per_zone * values, (1 + moves_per_store) * sizeof(double) * values}, [&] {
                 for (const Unit* unit : batch) this->clear_vacuum_faces(*unit);
                 if constexpr (runs_on_host<Exec>) {
                   if (!by_planes_) return sweep_by_tasks(batch);
                 }
                 for (const Unit* unit : batch) {
                   StoredPlane<Inner> kernel{kernel_of(*unit), 0};
                   for (; kernel.plane < kernel.sweep.unit.plane_count(); ++kernel.plane) {
                     Kokkos::parallel_for("kripke_sweep::sweep",
                                          Range<Exec>(this->exec_, 0, kernel.size()), kernel);
                   }
                 }
               });
  }

  void sweep_by_tasks(const Batch& batch) const {
    Index tasks = 0;
    for (const Unit* unit : batch) tasks = std::max(tasks, kernel_of(*unit).task_count());
    const auto run = [&](Index index) {
      const StoredSweep<Inner> kernel = kernel_of(*batch[index / tasks]);
      if (index % tasks < kernel.task_count()) kernel.run_task(index % tasks);
    };
    Kokkos::parallel_for("kripke_sweep::sweep", Range<Exec>(this->exec_, 0, tasks * batch.size()),
                         run);
  }

  double after_sweep(Meter& meter) override {
    const Problem& problem = this->problem_;
    meter.time(to_moments_kernel, transform_work(problem.direction_count(), problem.moments()),
               [&] { directions_to_moments(); });
    return this->count_population(meter);
  }

  StoredSweep<Inner> kernel_of(const Unit& unit) const {
    return {angular_source(), angular_flux(), this->medium(), this->streaming_.data(),
            this->view_of(unit)};
  }

  bool by_planes_;
  Nest angular_nest_;
  Array<double, Exec> angular_source_;
  Array<double, Exec> angular_flux_;
};

inline Plan start_stored_plan(const Problem& problem, const NestedChoice& choice) {
  Plan plan = start_plan(problem, choice.partition);
  plan.bytes += nested_bytes(problem, choice) +
                2 * sizeof(double) * static_cast<double>(angular_nest(problem, choice).size);
  plan.tuning.emplace_back("layout", name_of(choice.nesting, nesting_names));
  return plan;
}

}  // namespace quartet::kripke_sweep
