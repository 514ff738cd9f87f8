#pragma once

// A batch of events in a space's memory, and the launch of each stage over it.

#include <Kokkos_Core.hpp>

#include "apps/eemumu/arithmetic.hpp"
#include "apps/eemumu/validation.hpp"
#include "apps/eemumu/variants/variants.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::eemumu {

// The stages on a GPU, with a thread per event.

template <class Real, PhaseSpace Kind, class Stream>
struct DrawEvent {
  Job<Real> job;
  Batch<Real> batch;

  KOKKOS_FUNCTION void operator()(Index event) const {
    constexpr int count = uniforms_of(Kind);
    Real uniforms[count];
    Stream(job.source, job.first_event + event).next(uniforms);
    const Column<Real> column = batch.uniforms[event];
    QUARTET_UNROLL
    for (int k = 0; k < count; ++k) column.put(k, uniforms[k]);
  }
};

template <class Real, PhaseSpace Kind>
struct GenerateEvent {
  Job<Real> job;
  Batch<Real> batch;

  KOKKOS_FUNCTION void operator()(Index event) const {
    write_event(batch.momenta[event], event_from<Kind>(batch.uniforms[event], job.beam_energy));
  }
};

template <class Real>
struct EvaluateEvent {
  Job<Real> job;
  Batch<Real> batch;

  KOKKOS_FUNCTION void operator()(Index event) const {
    batch.values[event] = squared_matrix_element(read_event(batch.momenta[event]), job.couplings);
  }
};

/// The sizes of a batch's arrays.
struct BatchShape {
  Index events;
  Index page;
  int uniforms;  ///< per event

  /// CPU threads take whole chunks, which are whole SIMD batches.
  static constexpr int chunk = 256;

  Index chunks() const { return ceil_div(events, chunk); }
  Index padded() const { return ceil_div(chunks() * chunk, page) * page; }
  double bytes(int word) const {
    return static_cast<double>(padded()) * (uniforms + event_components + 1) * word +
           static_cast<double>(chunks()) * (sizeof(Sums) + sizeof(Errors));
  }
};

/// `AsGpu` selects a GPU's kernels, and its copies to and from the host. Tests set it on a CPU.
template <class Real, class Exec, bool AsGpu>
class BatchArrays {
 public:
  BatchArrays(const BatchShape& shape, const Stages<Real>& stages)
      : stages_(stages),
        uniforms_(allocate_array<Real, Exec>("eemumu::uniforms", shape.padded() * shape.uniforms)),
        momenta_(allocate_array<Real, Exec>("eemumu::momenta", shape.padded() * event_components)),
        values_(allocate_array<Real, Exec>("eemumu::values", shape.padded())),
        host_momenta_("eemumu::host_momenta", AsGpu ? momenta_.size() : 0),
        host_values_("eemumu::host_values", AsGpu ? values_.size() : 0),
        chunk_sums_("eemumu::chunk_sums", shape.chunks()),
        chunk_errors_("eemumu::chunk_errors", shape.chunks()),
        batch_{{uniforms_.data(), launch::Divisor(shape.page), shape.uniforms},
               {momenta_.data(), launch::Divisor(shape.page), event_components},
               values_.data(),
               static_cast<int>(shape.events)},
        host_(batch_) {
    if constexpr (AsGpu) {
      host_.momenta.data = host_momenta_.data();
      host_.values = host_values_.data();
    }
  }

  const Batch<Real>& on_host() const { return host_; }

  void draw(const Job<Real>& job, int count) const {
    constexpr const char* label = "eemumu::staged::random_numbers";
    if constexpr (AsGpu) {
      with_source(job.source, [&](auto kind, auto tag) {
        using Kernel = DrawEvent<Real, decltype(kind)::value, typename decltype(tag)::Type>;
        Kokkos::parallel_for(label, Range<Exec>(0, count), Kernel{job, batch_});
      });
    } else {
      run_stage(label, stages_.draw, job, count);
    }
  }

  void generate(const Job<Real>& job, int count) const {
    constexpr const char* label = "eemumu::staged::phase_space";
    if constexpr (AsGpu) {
      with_phase_space(job.source.phase_space, [&](auto kind) {
        using Kernel = GenerateEvent<Real, decltype(kind)::value>;
        Kokkos::parallel_for(label, Range<Exec>(0, count), Kernel{job, batch_});
      });
    } else {
      run_stage(label, stages_.generate, job, count);
    }
  }

  void evaluate(const Job<Real>& job, int count) const {
    constexpr const char* label = "eemumu::staged::matrix_elements";
    if constexpr (AsGpu) {
      Kokkos::parallel_for(label, Range<Exec>(0, count), EvaluateEvent<Real>{job, batch_});
    } else {
      run_stage(label, stages_.evaluate, job, count);
    }
  }

  // Only with AsGpu.
  void momenta_to_device() const { Kokkos::deep_copy(momenta_, host_momenta_); }
  void momenta_to_host() const { Kokkos::deep_copy(host_momenta_, momenta_); }
  void values_to_host() const { Kokkos::deep_copy(host_values_, values_); }

  /// So that a stage that does too little cannot pass on what an earlier solve left.
  void spoil(bool momenta_too) const {
    constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();
    Kokkos::deep_copy(uniforms_, nan);
    if (momenta_too) {
      Kokkos::deep_copy(momenta_, nan);
      Kokkos::deep_copy(host_momenta_, nan);
    }
    Kokkos::deep_copy(values_, nan);
    Kokkos::deep_copy(host_values_, nan);
    Kokkos::deep_copy(chunk_sums_, Sums{});
  }

  /// The same for any number of threads.
  Sums tally(int count) const {
    const Index chunks = for_chunks(
        "eemumu::staged::statistics", count,
        [&](Index i, int begin, int end) { chunk_sums_(i) = stages_.tally(host_, begin, end); });
    Sums sums;
    for (Index i = 0; i < chunks; ++i) sums.add(chunk_sums_(i));
    return sums;
  }

  /// Compares all events with the closed form, and what tally() left with a plain loop's sums.
  Errors judge(const Model& model, int count) const {
    const Index chunks =
        for_chunks("eemumu::staged::check", count, [&](Index i, int begin, int end) {
          EventJudge events(model);
          Sums sums;
          for (int event = begin; event < end; ++event) {
            const EvaluatedEvent evaluated = host_.at(event);
            events.judge(evaluated);
            sums.add(evaluated.value, evaluated.event.p[2].z > 0);
          }
          chunk_errors_(i) = {events.worst(), difference(chunk_sums_(i), sums)};
        });
    Errors errors;
    for (Index i = 0; i < chunks; ++i) errors.add(chunk_errors_(i));
    return errors;
  }

 private:
  using Host = std::conditional_t<runs_on_host<Exec>, Exec, Kokkos::DefaultHostExecutionSpace>;

  /// Returns how many there were.
  template <class Body>
  static Index for_chunks(const char* label, int count, const Body& body) {
    const Index chunks = ceil_div(count, BatchShape::chunk);
    Kokkos::parallel_for(label, Range<Host>(0, chunks), [&](Index i) {
      const int begin = static_cast<int>(i) * BatchShape::chunk;
      body(i, begin, std::min(begin + BatchShape::chunk, count));
    });
    Host().fence();
    return chunks;
  }

  void run_stage(const char* label, typename Stages<Real>::Stage stage, const Job<Real>& job,
                 int count) const {
    for_chunks(label, count,
               [&](Index /*i*/, int begin, int end) { stage(job, batch_, begin, end); });
  }

  Stages<Real> stages_;
  Array<Real, Exec> uniforms_, momenta_, values_;
  Kokkos::View<Real*, PinnedSpace> host_momenta_, host_values_;
  Kokkos::View<Sums*, Kokkos::HostSpace> chunk_sums_;
  Kokkos::View<Errors*, Kokkos::HostSpace> chunk_errors_;
  Batch<Real> batch_;
  Batch<Real> host_;
};

}  // namespace quartet::eemumu
