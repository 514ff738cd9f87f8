#pragma once

// The KBA (Koch, Baker and Alcouffe) sweep over blocks and ranks: a unit runs as soon as its upwind
// faces have arrived, and sends its downwind faces at once.

#include <algorithm>
#include <functional>

#include "apps/kripke_sweep/iteration.hpp"
#include "common/kokkos_ext/exchange.hpp"

namespace quartet::kripke_sweep {

/// Owns the angular flux on the faces of all units, in one array, and decides which units run next.
/// Block Jacobi reads the faces of the sweep before, so its array has two halves, used in turn.
template <class Exec>
class Scheduler {
 public:
  /// On several ranks at most `units_at_once` run together, so that no rank downwind waits long.
  Scheduler(const Problem& problem, const Config& config, const Partition& partition,
            Index units_at_once)
      : units_(make_units(problem, partition)),
        lagged_(problem.is_lagged()),
        alone_(problem.world.size() == 1),
        units_at_once_(alone_ || lagged_ ? units_.size() : units_at_once),
        half_(static_cast<Index>(partition.face_values(problem))),
        // Opposite octants cross the same sides, so a rank sends as many values as it receives.
        receives_(Exec(), stages_messages(config) ? received_values(units_) : 0),
        sends_(Exec(), stages_messages(config) ? received_values(units_) : 0) {
    ready_.reserve(units_.size());
    running_.reserve(units_.size());
  }

  Index unit_count() const { return static_cast<Index>(units_.size()); }

  /// Returns to the state before the first sweep.
  void reset() const {
    if (lagged_) Kokkos::deep_copy(Exec(), values_, 0.0);
  }

  /// The values of a face in the present sweep.
  Array<double, Exec> values_of(const Face& face) const { return part(face, offset_); }

  /// No particles enter from the vacuum around the box.
  void clear_inflow(const Unit& unit) const {
    for (const Face& face : unit.faces) {
      if (face.upwind.kind == Kind::vacuum) Kokkos::deep_copy(Exec(), values_of(face), 0.0);
    }
  }

  /// Calls `run` until every unit has been swept. `run` must first clear the units' inflow from the
  /// vacuum, and may reorder them.
  void sweep(Meter& meter, const std::function<void(ReadyUnits&)>& run) {
    const auto exchange = [&](const auto& action) {
      if (alone_ && !lagged_) return action();
      meter.time(exchange_kernel, {}, action);
    };
    exchange([&] { start_sweep(); });
    for (std::size_t done = 0; done < units_.size(); done += running_.size()) {
      exchange([&] { choose_running(); });
      run(running_);
      if (lagged_) continue;
      exchange([&] {
        for (const Unit* unit : running_) hand_on(*unit, offset_);
      });
    }
    exchange([&] {
      receives_.wait();
      sends_.wait();
    });
  }

 private:
  using Kind = Neighbour::Kind;

  /// The unit that most ranks wait for goes first.
  static bool is_less_urgent(const Unit* a, const Unit* b) {
    return a->ranks_downwind != b->ranks_downwind ? a->ranks_downwind < b->ranks_downwind : a > b;
  }

  /// The View does not own its memory, so any thread may ask for one at little cost.
  Array<double, Exec> part(const Face& face, Index offset) const {
    return Array<double, Exec>(values_.data() + offset + face.values.begin, face.values.size());
  }

  void start_sweep() {
    if (lagged_) offset_ = half_ - offset_;
    receivers_.clear();
    for (Index unit = 0; unit < unit_count(); ++unit) {
      waiting_for_[unit] = 1;
      for (const Face& face : units_[unit].faces) {
        if (face.upwind.kind != Kind::vacuum) ++waiting_for_[unit];
        if (face.upwind.kind != Kind::remote) continue;
        receives_.receive(values_of(face), face.upwind.number, face.tag);
        receivers_.push_back(unit);
      }
      release(unit);
    }
    if (!lagged_) return;
    for (const Unit& unit : units_) hand_on(unit, half_ - offset_);
  }

  /// Gives a unit's outflow, from the half of the array at `offset`, to its neighbours downwind.
  void hand_on(const Unit& unit, Index offset) {
    for (int axis = 0; axis < 3; ++axis) {
      const Face& face = unit.faces[axis];
      const auto [kind, number] = face.downwind;
      if (kind == Kind::remote) sends_.send(part(face, offset), number, face.tag);
      if (kind != Kind::local) continue;
      if (lagged_)
        Kokkos::deep_copy(Exec(), values_of(units_[number].faces[axis]), part(face, offset));
      release(number);
    }
  }

  /// Notes that a unit has one thing less to wait for.
  void release(Index unit) {
    if (--waiting_for_[unit] > 0) return;
    ready_.push_back(&units_[unit]);
    std::push_heap(ready_.begin(), ready_.end(), is_less_urgent);
  }

  /// Takes the faces that have arrived, and waits for more only while no unit is ready.
  void choose_running() {
    do {
      receives_.collect_finished(ready_.empty(), arrived_);
      for (const std::size_t message : arrived_) release(receivers_[message]);
    } while (ready_.empty());
    running_.clear();
    while (!ready_.empty() && running_.size() < units_at_once_) {
      std::pop_heap(ready_.begin(), ready_.end(), is_less_urgent);
      running_.push_back(ready_.back());
      ready_.pop_back();
    }
  }

  std::vector<Unit> units_;
  bool lagged_;
  bool alone_;
  std::size_t units_at_once_;
  Index half_;
  Index offset_ = 0;  ///< where the half of the present sweep starts
  Array<double, Exec> values_ =
      allocate_array<double, Exec>("kripke_sweep::faces", half_*(lagged_ ? 2 : 1));
  Exchange<double, Exec> receives_;
  Exchange<double, Exec> sends_;
  /// The number of faces that each unit still lacks.
  std::vector<int> waiting_for_ = std::vector<int>(units_.size());
  std::vector<Index> receivers_;  ///< the unit of each posted receive
  std::vector<std::size_t> arrived_;
  ReadyUnits ready_;  ///< a heap, with the most urgent unit on top
  ReadyUnits running_;
};

}  // namespace quartet::kripke_sweep
