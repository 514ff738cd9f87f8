#pragma once

#include <Kokkos_Core.hpp>
#include <utility>
#include <vector>

#include "common/kokkos_ext/memory.hpp"
#include "common/mpi/world.hpp"

namespace quartet {

/// Non-blocking messages between ranks' Views. Where MPI cannot use a GPU's memory, each message is
/// staged: it passes through a copy in pinned host memory.
template <class Value, class Exec>
class Exchange {
 public:
  using Values = Array<Value, Exec>;

  /// `staging_length` is the total length of the messages between two calls of wait(), or 0 to give
  /// MPI the Views themselves.
  Exchange(const Exec& exec, Index staging_length)
      : exec_(exec),
        staging_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "quartet::exchange::staging"),
                 staging_length) {}

  /// `values` must stay untouched until the message has finished.
  void send(const Values& values, int to_rank, int tag) {
    const Staged copy = take_staging(values);
    if (is_staged()) Kokkos::deep_copy(exec_, copy, values);
    exec_.fence();  // MPI does not wait for kernels
    messages_.send(is_staged() ? copy.data() : values.data(), bytes_in(values), to_rank, tag);
    arrivals_.emplace_back();
  }

  void receive(const Values& values, int from_rank, int tag) {
    const Staged copy = take_staging(values);
    exec_.fence();  // a kernel may still be reading what the message will overwrite
    messages_.receive(is_staged() ? copy.data() : values.data(), bytes_in(values), from_rank, tag);
    arrivals_.push_back(is_staged() ? Arrival{values, copy} : Arrival{});
  }

  /// Lists the messages that have finished since the last call, numbered in the order posted. If
  /// `wait_for_one`, there is at least one, unless none is pending.
  void collect_finished(bool wait_for_one, std::vector<std::size_t>& finished) {
    messages_.collect_finished(wait_for_one, finished);
    for (const std::size_t message : finished) deliver(arrivals_[message]);
  }

  /// Waits for all messages, and forgets them.
  void wait() {
    messages_.wait();
    for (Arrival& arrival : arrivals_) deliver(arrival);
    arrivals_.clear();
    staging_used_ = 0;
  }

 private:
  using Staged = Kokkos::View<Value*, PinnedSpace>;

  /// A staged message that has yet to be copied to its destination.
  struct Arrival {
    Values destination;
    Staged copy;
  };

  static std::size_t bytes_in(const Values& values) { return values.size() * sizeof(Value); }

  bool is_staged() const { return staging_.size() > 0; }

  Staged take_staging(const Values& values) {
    if (!is_staged()) return {};
    const std::size_t begin = std::exchange(staging_used_, staging_used_ + values.size());
    if (staging_used_ > staging_.size()) throw std::logic_error("the staging buffer is too short");
    return Kokkos::subview(staging_, std::pair{begin, staging_used_});
  }

  void deliver(Arrival& arrival) const {
    if (arrival.copy.size() > 0) Kokkos::deep_copy(exec_, arrival.destination, arrival.copy);
    arrival = {};
  }

  Exec exec_;
  Staged staging_;
  std::size_t staging_used_ = 0;
  std::vector<Arrival> arrivals_;  ///< one for each message, in the order posted
  Messages messages_;
};

}  // namespace quartet
