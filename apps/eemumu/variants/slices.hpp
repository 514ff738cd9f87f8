#pragma once

// The fused chain over one slice of consecutive events: in tiles on a CPU, and in the registers of
// one thread on a GPU. A slice leaves its sums, and perhaps one event for the checks.

#include <algorithm>

#include "apps/eemumu/arithmetic.hpp"
#include "apps/eemumu/stages.hpp"

namespace quartet::eemumu {

/// Sums, and the launch that stored them. Those that an earlier launch left are not counted, so a
/// kernel that skips a slice loses its events, and fails the checks.
struct StampedSums {
  Sums sums;
  Index launch = 0;  ///< counted from 1

  QUARTET_INLINE void add_if_current(const StampedSums& other) {
    if (other.launch == launch) sums.add(other.sums);
  }
};

/// The events of one launch, from the job's first.
template <class Real>
struct Slices {
  Job<Real> job;
  Index events;
  int length;        ///< of all slices but the last
  int sample_every;  ///< slices
  Index launch;
  StampedSums* sums;
  EvaluatedEvent* samples;

  QUARTET_INLINE Index first_of(Index slice) const { return job.first_event + slice * length; }
  QUARTET_INLINE int length_of(Index slice) const {
    const Index left = events - slice * length;
    return left < length ? static_cast<int>(left) : length;
  }
  /// Which of its events the slice keeps, or -1. The place varies, so as to meet every lane.
  QUARTET_INLINE int sampled_in(Index slice) const {
    const auto number = static_cast<unsigned>(slice);
    if (number % sample_every != 0) return -1;
    return static_cast<int>(number / sample_every * 2654435761U % length_of(slice));
  }
  QUARTET_INLINE EvaluatedEvent& sample_of(Index slice) const {
    return samples[static_cast<int>(slice) / sample_every];
  }
};

/// A worker takes consecutive slices, so that it sets up one tile for them all.
template <class Real>
struct SlicesInTiles {
  Slices<Real> slices;
  Stages<Real> stages;
  Index slice_count;
  Index workers;

  void operator()(Index worker) const {
    Tile<Real> tile(stages, slices.job.source.phase_space);
    const Index end = share_begin(slice_count, workers, worker + 1);
    for (Index slice = share_begin(slice_count, workers, worker); slice < end; ++slice)
      take(slice, tile);
  }

  void take(Index slice, Tile<Real>& tile) const {
    Job<Real> job = slices.job;
    const int length = slices.length_of(slice);
    const int sampled = slices.sampled_in(slice);
    Sums sums;
    for (int done = 0; done < length; done += Tile<Real>::capacity) {
      const int count = std::min(Tile<Real>::capacity, length - done);
      job.first_event = slices.first_of(slice) + done;
      const Batch<Real>& batch = tile.fill(job, count);
      sums.add(stages.tally(batch, 0, count));
      if (done <= sampled && sampled < done + count) {
        slices.sample_of(slice) = batch.at(sampled - done);
      }
    }
    slices.sums[slice] = {sums, slices.launch};
  }
};

template <class Real, PhaseSpace Kind, class Stream>
struct SliceInRegisters {
  Slices<Real> slices;

  QUARTET_INLINE void operator()(Index slice) const {
    Stream stream(slices.job.source, slices.first_of(slice));
    const int length = slices.length_of(slice);
    const int sampled = slices.sampled_in(slice);
    Sums sums;
    for (int i = 0; i < length; ++i) {
      constexpr int count = uniforms_of(Kind);
      Real uniforms[count];
      stream.next(uniforms);
      const Event<Real> event = event_of<Kind>(uniforms, slices.job.beam_energy);
      const Real value = squared_matrix_element(event, slices.job.couplings);
      sums.add(value, event.p[2].z > 0);
      if (i == sampled) slices.sample_of(slice) = {converted<double>(event), value};
    }
    slices.sums[slice] = {sums, slices.launch};
  }
};

/// Adds the slices' sums up into a few, in a fixed order.
struct FoldSums {
  const StampedSums* sums;
  Index slices;
  Index launch;
  StampedSums* folded;
  Index groups;

  QUARTET_INLINE void operator()(Index group) const {
    StampedSums total{{}, launch};
    for (Index slice = group; slice < slices; slice += groups) total.add_if_current(sums[slice]);
    folded[group] = total;
  }
};

}  // namespace quartet::eemumu
