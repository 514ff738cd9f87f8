#pragma once

// What the variants share: the fields and their ghosts, the timers, validation and output.

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "apps/disk_fv/app.hpp"
#include "apps/disk_fv/arithmetic.hpp"
#include "apps/disk_fv/validation/validation.hpp"
#include "apps/disk_fv/variants/field_plan.hpp"
#include "apps/disk_fv/variants/ghost_exchange.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/harness/dispatch.hpp"

namespace quartet::disk_fv {

/// A variant derives from this class, calls allocate_fields() in its constructor, and writes
/// solve().
template <class Exec, class Real>
class FieldSolver : public Solver {
 public:
  using Field = Kokkos::View<Real*, typename Exec::memory_space>;

  void prepare() override {}

  void reset() override {
    // What an earlier solve left must not stand in for a store that this one misses.
    for (std::size_t i = 1; i < fields_.size(); ++i) Kokkos::deep_copy(fields_[i], Real(0));
    current_ = fields_[0];
    previous_ = fields_[1];
    const auto mirror = Kokkos::create_mirror_view(current_);
    const Interval rows = subdomain_.held_rows();
    Kokkos::parallel_for("disk_fv::start", Range<HostExec>(rows.begin, rows.end), [&](Index y) {
      const Row row = subdomain_.row(y);
      for (Index x = row.first; x < row.end; ++x) mirror(row.origin + x) = 1;
    });
    Kokkos::deep_copy(current_, mirror);
    if (problem_.scheme.is_rkl2()) Kokkos::deep_copy(fields_[2], current_);
  }

  Verdict validate() override {
    // This completes the rows that the rank shares with its neighbours.
    ghosts_.start(current_);
    ghosts_.finish();
    result_ = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), current_);
    return judge(problem_, subdomain_.reported_rows(), row_reader());
  }

  void write_output() override { problem_.write_output(subdomain_.reported_rows(), row_reader()); }

  /// Ends an RKL2 super-step, and starts the next. It is public because nvcc allows no
  /// KOKKOS_LAMBDA in other member functions.
  void blend_with_start(const Interval& positions) const {
    const Field start = fields_[2];
    const Field stage = current_;
    const auto b = static_cast<Real>(problem_.scheme.b);
    Kokkos::parallel_for(
        blend_kernel, Range<Exec>(positions.begin, positions.end),
        KOKKOS_LAMBDA(Index i) { start(i) = stage(i) = blend(b, start(i), stage(i)); });
  }

 protected:
  FieldSolver(const Problem& problem, const Config& config, Subdomain subdomain)
      : problem_(problem),
        subdomain_(std::move(subdomain)),
        // A time block of several RKL2 stages reads the ghosts of the previous stage too.
        fields_sent_(problem.scheme.is_rkl2() && subdomain_.depth() > 1 ? 2 : 1),
        ghosts_(subdomain_, fields_sent_, stages_messages(config)) {}

  /// A variant calls this after it has built its tables, so that their temporaries are gone.
  void allocate_fields(const Tuning& tuning, int spares = 0) {
    const Index size = subdomain_.size();
    for (int number = 0; number < count_fields(problem_.scheme) + spares; ++number) {
      const Field room = allocate_array<Real, Exec>("disk_fv::field_" + std::to_string(number),
                                                    size + page_bytes(tuning) / sizeof(Real));
      const Index first = bytes_to_skip(tuning, number, room.data()) / sizeof(Real);
      fields_.push_back(Kokkos::subview(room, std::pair{first, first + size}));
    }
  }

  /// The loop over time. `advance(time_block)` takes the steps between two exchanges of ghosts,
  /// and leaves the newest values in `current_`. With one row of ghosts, that is a single step.
  template <class Advance>
  void march(Meter& meter, const Advance& advance) {
    const Scheme& scheme = problem_.scheme;
    for (Index super_step = 0; super_step < scheme.super_steps; ++super_step) {
      const auto take_stages = [&] {
        for_each_time_block(scheme.stages, subdomain_.depth(), [&](Index done, Index depth) {
          advance(TimeBlock{done, depth});
          meter.report_progress(super_step * scheme.stages + done + depth, scheme.sweeps());
        });
      };
      if (queues_launches()) {
        queued_work_ = {};  // time_update adds to it, and the meter reads it afterwards
        meter.time(update_kernel, queued_work_, take_stages);
      } else {
        take_stages();
      }
      if (!scheme.is_rkl2()) continue;
      const Interval own = subdomain_.own_positions();
      meter.time(blend_kernel, work_of(own, {3, 4 * sizeof(Real)}), [&] { blend_with_start(own); });
    }
  }

  /// Calls `update()` as the row "update" of the kernel table, unless it has nothing to do.
  template <class Update>
  void time_update(Meter& meter, const Work& work, const Update& update) {
    if (work.flops == 0) return;
    if (!queues_launches()) return meter.time(update_kernel, work, update);
    update();
    queued_work_ = {queued_work_.flops + work.flops, queued_work_.bytes + work.bytes};
  }

  /// Sends the cells that other ranks need. The ghosts may not be read until finish_halo().
  void start_halo(Meter& meter) {
    if (problem_.world.size() == 1) return;
    meter.time(halo_kernel, {0, fields_sent_ * ghosts_.bytes()}, [&] {
      ghosts_.start(current_, 0);
      if (fields_sent_ == 2) ghosts_.start(previous_, 1);
    });
  }

  void finish_halo(Meter& meter) {
    if (problem_.world.size() > 1) meter.time(halo_kernel, {}, [&] { ghosts_.finish(); });
  }

  /// Calls `advance(part)` for each part, and exchanges the ghosts during the inner one.
  template <class Part, class Advance>
  void update_during_halo(Meter& meter, const Parts<Part>& parts, const Advance& advance) {
    start_halo(meter);
    advance(parts.inner);
    finish_halo(meter);
    advance(parts.below);
    advance(parts.above);
  }

  /// The traffic of a cell whose value is read from one field and written to another. A CPU first
  /// reads the cache line that it writes (write-allocate).
  static constexpr double field_bytes_per_cell = (runs_on_host<Exec> ? 3 : 2) * sizeof(Real);

  const Problem& problem_;
  const Subdomain subdomain_;
  /// The two that the steps alternate between, the start of RKL2's super-step, and any spares.
  std::vector<Field> fields_;
  Field current_;
  Field previous_;  ///< RKL2 reads the stage before from it; Euler only writes to it

 private:
  /// A timer's fences would stall a GPU between launches, so one timer spans them all.
  bool queues_launches() const { return !runs_on_host<Exec> && problem_.world.size() == 1; }

  RowReader row_reader() const {
    return [this](Index y, double* values) {
      const Row row = subdomain_.row(y);
      std::fill_n(values, problem_.disk.nz(), 0.0);
      for (Index x = row.first; x < row.end; ++x) values[x] = result_(row.origin + x);
    };
  }

  int fields_sent_;
  GhostExchange<Exec, Real> ghosts_;
  Work queued_work_;
  Kokkos::View<const Real*, Kokkos::HostSpace> result_;
};

}  // namespace quartet::disk_fv
