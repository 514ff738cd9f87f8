#pragma once

#include <functional>
#include <vector>

#include "apps/kripke_sweep/units.hpp"
#include "common/kokkos_ext/meter.hpp"

namespace quartet::kripke_sweep {

/// The array of all faces, in the memory of some space.
class FaceMemory {
 public:
  virtual ~FaceMemory() = default;

  virtual void clear() = 0;
  virtual void copy(Index from, const Span& to) = 0;
  /// Where MPI may read or write these values.
  virtual double* mailbox(const Span& values) = 0;
  virtual void before_send(const Span& values) = 0;
  virtual void after_receive(const Span& values) = 0;
};

using Batch = std::vector<const Unit*>;

/// Runs each unit as soon as its upwind faces have arrived, and passes its own on at once. Under
/// block Jacobi the faces are those of the sweep before, so the array has two halves in turn.
class Scheduler {
 public:
  /// On several ranks a batch has at most `batch_size` units, so that no rank downwind waits long.
  Scheduler(const Problem& problem, const Partition& partition, Index batch_size);

  const std::vector<Unit>& units() const { return units_; }
  /// In the array of all faces, with both halves.
  Index value_count() const { return half_ * (lagged_ ? 2 : 1); }
  /// What to add to a Face's position, in this sweep.
  Index offset() const { return offset_; }

  /// `run` sweeps independent units, and clears their vacuum faces first. It may reorder the batch.
  void sweep(FaceMemory& faces, Meter& meter, const std::function<void(Batch&)>& run);

 private:
  Index previous_offset() const { return half_ - offset_; }
  Span current(const Face& face) const { return {offset_ + face.values.begin, face.values.count}; }
  void post_receives(FaceMemory& faces);
  void take_arrivals(FaceMemory& faces, bool wait);
  void send(FaceMemory& faces, const Face& face, Index offset);
  void pass_on_lagged_faces(FaceMemory& faces);
  void release(Index unit);
  void choose_batch();

  std::vector<Unit> units_;
  bool lagged_;
  bool alone_;
  std::size_t batch_size_;
  Index half_;
  Index offset_ = 0;
  std::vector<int> waiting_for_;
  std::vector<std::pair<Index, int>> expected_;  ///< the unit and axis of each posted receive
  std::vector<std::size_t> arrived_;
  Batch ready_;  ///< a heap
  Batch batch_;
  Messages receives_;
  Messages sends_;
};

inline constexpr const char* exchange_kernel = "face exchange";

}  // namespace quartet::kripke_sweep
