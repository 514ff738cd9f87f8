#pragma once

// The stages of the chain as SIMD loops on a CPU, with one event in each lane. `staged` takes a
// large batch through each in turn, and `tuned` a tile that stays in L1. These loops work on
// pointers, and are compiled without Kokkos.

#include <algorithm>
#include <limits>

#include "apps/eemumu/arithmetic.hpp"
#include "common/base/interval.hpp"
#include "common/kokkos_ext/launch/shape.hpp"
#include "common/machine/model.hpp"
#include "common/simd/widths.hpp"

namespace quartet::eemumu {

/// Each page holds the first component of all its events, then the second, and so on.
template <class Real>
struct Pages {
  Real* data;
  launch::Divisor page;  ///< the events in one page
  int components;

  QUARTET_INLINE Real& operator()(int event, int component) const {
    const Index page_start = page.quotient_of(event) * page.value();
    return data[page_start * (components - 1) + event + Index{component} * page.value()];
  }
};

/// The arrays between the stages. Each is aligned to, and has room for, whole vectors.
template <class Real>
struct Batch {
  Batch(int page, int uniforms_per_event, Real* uniforms_at, Real* momenta_at, Real* values_at)
      : uniforms{uniforms_at, launch::Divisor(page), uniforms_per_event},
        momenta{momenta_at, launch::Divisor(page), event_components},
        values(values_at) {}

  EvaluatedEvent at(int i) const {
    EvaluatedEvent evaluated{{}, values[i]};
    QUARTET_UNROLL
    for (int k = 0; k < event_components; ++k) evaluated.event[k] = momenta(i, k);
    return evaluated;
  }

  void put(int i, Event<double> event) const {
    for (int k = 0; k < event_components; ++k) momenta(i, k) = event[k];
  }

  Pages<Real> uniforms;
  Pages<Real> momenta;
  Real* values;
  int prefetch_end = 0;  ///< the momenta of the events before this one are fetched ahead of time
};

/// Each works on an interval of a batch's events that starts at a whole vector.
template <class Real>
struct Stages {
  using Stage = void (*)(const Job<Real>& job, const Batch<Real>& batch, Interval events);

  Stage draw;
  Stage generate;
  Stage evaluate;
  Sums (*tally)(const Batch<Real>& batch, Interval events);
};

/// What the stages may take for granted about their batches.
enum class Input {
  any_pages,     ///< nothing
  vector_pages,  ///< that a page is one vector
  tiles          ///< that, and that all events have the job's beams
};

/// The stages at one of the built vector widths.
template <class Real>
Stages<Real> stages_of(int simd_bits, Input input);

/// A batch on the stack that is small enough to stay in the L1 cache.
template <class Real>
class Tile {
 public:
  /// An event takes 25 numbers. Allowing 32 leaves some room, and makes this a power of two.
  static constexpr int capacity = MachineModel::smallest_level1_bytes / (32 * sizeof(Real));

  /// Whatever no stage computes stays NaN, and fails the checks.
  Tile(const Stages<Real>& stages, int simd_bits, const Job<Real>& job)
      : stages_(stages),
        job_(job),
        batch_(simd::lanes_of(simd_bits, sizeof(Real)), uniforms_of(job.source.phase_space),
               uniforms_, momenta_, values_) {
    std::fill(std::begin(uniforms_), std::end(uniforms_), nan);
    std::fill(std::begin(momenta_), std::end(momenta_), nan);
    std::fill(std::begin(values_), std::end(values_), nan);
  }
  Tile(const Tile&) = delete;
  Tile& operator=(const Tile&) = delete;

  /// Makes and evaluates `count` events from number `first` on. `count` is `capacity` at most.
  const Batch<Real>& fill(Index first, Index count) {
    // A stage that stops early must leave a NaN, and not the numbers of the tile before.
    batch_.uniforms(count - 1, 0) = batch_.momenta(count - 1, antimuon_z) = values_[count - 1] =
        nan;
    job_.first_event = first;
    stages_.draw(job_, batch_, {0, count});
    stages_.generate(job_, batch_, {0, count});
    stages_.evaluate(job_, batch_, {0, count});
    return batch_;
  }

 private:
  static constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();

  alignas(64) Real uniforms_[capacity * most_uniforms];
  alignas(64) Real momenta_[capacity * event_components];
  alignas(64) Real values_[capacity];
  const Stages<Real>& stages_;
  Job<Real> job_;
  Batch<Real> batch_;
};

}  // namespace quartet::eemumu
