#pragma once

// The chain of steps on a CPU. `staged` takes a large batch through each in turn, and `tuned` a
// tile that stays in L1.

#include <algorithm>
#include <limits>
#include <tuple>

#include "apps/eemumu/layout.hpp"
#include "apps/eemumu/random.hpp"
#include "apps/eemumu/sums.hpp"

namespace quartet::eemumu {

/// What a batch is to be filled with.
template <class Real>
struct Job {
  Source source;
  Real beam_energy;
  Couplings<Real> couplings;
  Index first_event;  ///< the number of the batch's first
};

/// Each works on the events from `begin`, which starts a SIMD batch, to `end`.
template <class Real>
struct Stages {
  using Stage = void (*)(const Job<Real>& job, const Batch<Real>& batch, int begin, int end);

  int lanes;
  Stage draw;
  Stage generate;
  Stage evaluate;
  Sums (*tally)(const Batch<Real>& batch, int begin, int end);
};

using StagesByPrecision = std::tuple<Stages<double>, Stages<float>>;

/// What `evaluate` may take for granted.
enum class Events { any, generated_in_tiles };

/// For a built SIMD width.
StagesByPrecision stages_of(int simd_bits, Events events = Events::any);

/// Room for as many events as fit in any L1 cache.
template <class Real>
class Tile {
 public:
  static constexpr int capacity = 1024 / sizeof(Real);

  Tile(const Stages<Real>& stages, PhaseSpace kind)
      : stages_(stages),
        batch_{{uniforms_, launch::Divisor(stages.lanes), uniforms_of(kind)},
               {momenta_, launch::Divisor(stages.lanes), event_components},
               values_} {
    // So that what no stage ever computes fails the checks.
    std::fill(std::begin(uniforms_), std::end(uniforms_), nan);
    std::fill(std::begin(momenta_), std::end(momenta_), nan);
    std::fill(std::begin(values_), std::end(values_), nan);
  }
  Tile(const Tile&) = delete;
  Tile& operator=(const Tile&) = delete;

  /// Makes and evaluates `count` events.
  const Batch<Real>& fill(const Job<Real>& job, int count) {
    // A stage that stops early leaves a NaN, and not just the last tile's numbers.
    batch_.uniforms[count - 1].put(0, nan);
    batch_.momenta[count - 1].put(antimuon_z, nan);
    values_[count - 1] = nan;
    stages_.draw(job, batch_, 0, count);
    stages_.generate(job, batch_, 0, count);
    stages_.evaluate(job, batch_, 0, count);
    return batch_;
  }

 private:
  static constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();

  alignas(64) Real uniforms_[capacity * most_uniforms];
  alignas(64) Real momenta_[capacity * event_components];
  alignas(64) Real values_[capacity];
  const Stages<Real>& stages_;
  Batch<Real> batch_;
};

}  // namespace quartet::eemumu
