#include "apps/disk_fv/field_solver.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <deque>

#include "apps/disk_fv/arithmetic.hpp"
#include "apps/disk_fv/segment_halo.hpp"
#include "apps/disk_fv/validation.hpp"
#include "common/grid/files/field_file.hpp"
#include "common/grid/time_blocks.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::disk_fv {
namespace {

/// Where --align and --offset put the fields: field n starts at align + n offset, modulo a period.
struct Addresses {
  Index align;
  Index offset;

  Index period() const {
    Index bytes = 4096;
    while (bytes <= std::max(align, offset)) bytes *= 2;
    return bytes;
  }

  template <class Real>
  Real* place(Index number, Real* room) const {
    const auto address = static_cast<Index>(reinterpret_cast<std::uintptr_t>(room));
    return room + floor_mod(align + number * offset - address, period()) / sizeof(Real);
  }
};

int count_fields(const Scheme& scheme, bool spares) {
  return 2 + (scheme.is_rkl2() ? 1 : 0) + (spares ? 2 : 0);
}

template <class Real>
struct Blend {
  Real b;
  Real* start;
  Real* stage;

  KOKKOS_FUNCTION void operator()(Index i) const {
    start[i] = stage[i] = blend(b, start[i], stage[i]);
  }
};

template <class Real, class Exec>
class FieldSolver final : public Solver {
 public:
  FieldSolver(const Exec& exec, const Problem& problem, const Config& config,
              const Addresses& addresses, const Method<Real>& method)
      : exec_(exec),
        problem_(problem),
        layout_(method.layout),
        own_(layout_.positions_of(layout_.own_cells())),
        stepper_(method.make_stepper(layout_)) {
    const auto new_field = [&] {
      const auto number = static_cast<Index>(arrays_.size());
      arrays_.push_back(allocate_array<Real>("disk_fv::field_" + std::to_string(number),
                                             layout_.size() + addresses.period() / sizeof(Real),
                                             exec));
      return addresses.place(number, arrays_.back().data());
    };
    first_fields_.current = new_field();
    first_fields_.previous = new_field();
    if (problem.scheme.is_rkl2()) start_ = new_field();
    if (method.needs_spares) {
      for (Real*& spare : first_fields_.spares) spare = new_field();
    }
    // A pass of several stages reads the ghosts of the previous stage too.
    const int halos = problem.scheme.is_rkl2() && layout_.depth() > 1 ? 2 : 1;
    for (int tag = 0; tag < halos; ++tag) {
      halos_.emplace_back(exec, layout_.exchange(), stages_messages(config), tag);
    }
  }

  void prepare() override {}

  void reset() override {
    fields_ = first_fields_;
    // What an earlier solve left must not stand in for a store that this one misses.
    for (Real* const field : {fields_.previous, fields_.spares[0], fields_.spares[1]}) {
      if (field != nullptr) Kokkos::deep_copy(view_of(field), Real(0));
    }
    const auto host = Kokkos::create_mirror_view(view_of(fields_.current));
    const Interval rows = layout_.held_rows();
    for_host_chunks("disk_fv::start", rows.size(), [&](Index begin, Index end) {
      for (Index y = rows.begin + begin; y < rows.begin + end; ++y) {
        const Row& row = layout_.row(y);
        std::fill_n(host.data() + (row.origin + row.first), row.end - row.first, Real(1));
      }
    });
    Kokkos::deep_copy(view_of(fields_.current), host);
    if (start_ != nullptr) Kokkos::deep_copy(view_of(start_), view_of(fields_.current));
  }

  void solve(Meter& meter) override {
    for (Index super_step = 0; super_step < problem_.scheme.super_steps; ++super_step) {
      if (runs_on_host<Exec> || problem_.world.size() > 1) {
        take_passes(super_step, meter, [&](const Pass& pass) { take_timed(pass, meter); });
      } else {
        queue_passes(super_step, meter);
      }
      if (problem_.scheme.is_rkl2()) end_super_step(meter);
    }
  }

  Verdict validate() override {
    // Completes the rows that this rank shares.
    halos_[0].start(fields_.current);
    halos_[0].finish(fields_.current);
    result_ = Kokkos::create_mirror_view(view_of(fields_.current));
    Kokkos::deep_copy(result_, view_of(fields_.current));
    return judge(problem_, layout_.reported_rows(),
                 [&](Index y, double* row) { read_row(y, row); });
  }

  void write_output() override {
    if (problem_.output_path.empty()) return;
    const Index nz = problem_.disk.nz();
    const Interval rows = layout_.reported_rows();
    const double width = 1 / static_cast<double>(nz);
    write_field(problem_.world, problem_.output_path, "u",
                {{nz, nz, 1}, problem_.precision, {{}, {width, width, 1}, true}, true},
                {{0, rows.begin, 0}, {nz, rows.size(), 1}},
                [&](Index y, Index /*z*/, double* row) { read_row(rows.begin + y, row); });
  }

 private:
  Array<Real, Exec> view_of(Real* field) const { return Array<Real, Exec>(field, layout_.size()); }

  void read_row(Index y, double* values) const {
    const Row& row = layout_.row(y);
    std::fill_n(values, problem_.disk.nz(), 0.0);
    std::copy_n(result_.data() + (row.origin + row.first), row.end - row.first, values + row.first);
  }

  template <class Take>
  void take_passes(Index super_step, Meter& meter, const Take& take) {
    const Scheme& scheme = problem_.scheme;
    for_each_time_block(scheme.stages, layout_.depth(), [&](Index done, Index depth) {
      take(Pass{done, depth});
      stepper_->end_pass({done, depth}, fields_, meter);
      meter.report_progress(super_step * scheme.stages + done + depth, scheme.sweeps());
    });
  }

  void take_timed(const Pass& pass, Meter& meter) {
    const auto advance = [&](Part part) {
      meter.time(update_kernel, stepper_->work(part, pass.depth),
                 [&] { stepper_->advance(part, pass, fields_); });
    };
    Real* const exchanged[] = {fields_.current, fields_.previous};
    for (std::size_t i = 0; i < halos_.size() && problem_.world.size() > 1; ++i) {
      meter.time(halo_kernel, halos_[i].work(), [&] { halos_[i].start(exchanged[i]); });
    }
    advance(Part::inner);
    if (problem_.world.size() == 1) return;
    for (std::size_t i = 0; i < halos_.size(); ++i) {
      meter.time(halo_kernel, {}, [&] { halos_[i].finish(exchanged[i]); });
    }
    advance(Part::outer);
  }

  /// A timer's fences would stall a GPU between launches, so one timer spans them all.
  void queue_passes(Index super_step, Meter& meter) {
    const Index stages = problem_.scheme.stages;
    const Index passes = ceil_div(stages, layout_.depth());
    const auto deep = static_cast<double>(stages % passes);
    const double shallow = static_cast<double>(passes) - deep;
    const Work each = stepper_->work(Part::inner, stages / passes);
    const Work each_deep = deep > 0 ? stepper_->work(Part::inner, stages / passes + 1) : Work{};
    const Work work{shallow * each.flops + deep * each_deep.flops,
                    shallow * each.bytes + deep * each_deep.bytes};
    meter.time(update_kernel, work, [&] {
      take_passes(super_step, meter,
                  [&](const Pass& pass) { stepper_->advance(Part::inner, pass, fields_); });
    });
  }

  void end_super_step(Meter& meter) {
    const auto values = static_cast<double>(own_.size());
    meter.time(blend_kernel, {3 * values, 4 * sizeof(Real) * values}, [&] {
      Kokkos::parallel_for(
          "disk_fv::blend", Range<Exec>(exec_, own_.begin, own_.end),
          Blend<Real>{static_cast<Real>(problem_.scheme.b), start_, fields_.current});
    });
  }

  Exec exec_;
  const Problem& problem_;
  Layout layout_;
  Interval own_;
  std::unique_ptr<Stepper<Real>> stepper_;
  std::vector<Array<Real, Exec>> arrays_;
  Fields<Real> first_fields_;
  Fields<Real> fields_;
  Real* start_ = nullptr;  ///< of the super-step
  std::deque<SegmentHalo<Real, Exec>> halos_;
  typename Array<Real, Exec>::host_mirror_type result_;
};

}  // namespace

template <class Real>
Plan plan_solver(const Problem& problem, const Config& config, const Tuning& tuning,
                 const Method<Real>& method) {
  const Addresses addresses{tuning.align, tuning.offset};
  const auto bytes_in = [](Index values) { return static_cast<double>(values) * sizeof(Real); };
  Plan plan;
  plan.tuning = {{"align", tuning.align}, {"offset", tuning.offset}};
  plan.kernels = {{update_kernel}, {copy_kernel}, {blend_kernel}, {halo_kernel, true}};
  plan.bytes = count_fields(problem.scheme, method.needs_spares) *
                   (bytes_in(method.layout.size()) + static_cast<double>(addresses.period())) +
               2 * bytes_in(method.layout.exchange().length()) + method.stepper_bytes +
               validation_bytes(problem, method.layout.reported_rows(), config.threads);
  plan.allocate = [&problem, config, addresses, method] {
    return with_space(config.space, [&](auto exec) -> std::unique_ptr<Solver> {
      return std::make_unique<FieldSolver<Real, decltype(exec)>>(exec, problem, config, addresses,
                                                                 method);
    });
  };
  return plan;
}

template Plan plan_solver(const Problem&, const Config&, const Tuning&, const Method<float>&);
template Plan plan_solver(const Problem&, const Config&, const Tuning&, const Method<double>&);

}  // namespace quartet::disk_fv
