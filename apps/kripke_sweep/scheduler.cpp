#include "apps/kripke_sweep/scheduler.hpp"

#include <algorithm>

namespace quartet::kripke_sweep {
namespace {

using Kind = Neighbour::Kind;

/// The unit that most ranks wait for goes first.
bool is_less_urgent(const Unit* a, const Unit* b) {
  return a->ranks_downwind != b->ranks_downwind ? a->ranks_downwind < b->ranks_downwind : a > b;
}

std::size_t bytes_in(const Span& values) { return values.count * sizeof(double); }

}  // namespace

Scheduler::Scheduler(const Problem& problem, const Partition& partition, Index batch_size)
    : units_(make_units(problem, partition)),
      lagged_(problem.is_lagged()),
      alone_(problem.world.size() == 1),
      batch_size_(alone_ || lagged_ ? units_.size() : batch_size),
      half_(static_cast<Index>(partition.face_values(problem))),
      waiting_for_(units_.size()) {
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    for (int axis = 0; axis < 3; ++axis) {
      if (units_[unit].faces[axis].upwind.kind == Kind::remote) expected_.emplace_back(unit, axis);
    }
  }
  arrived_.reserve(expected_.size());
  ready_.reserve(units_.size());
  batch_.reserve(units_.size());
}

void Scheduler::sweep(FaceMemory& faces, Meter& meter, const std::function<void(Batch&)>& run) {
  const auto exchange = [&](const auto& action) {
    if (alone_ && !lagged_) return action();
    meter.time(exchange_kernel, {}, action);
  };
  exchange([&] {
    if (lagged_) offset_ = previous_offset();
    post_receives(faces);
    if (lagged_) pass_on_lagged_faces(faces);
  });
  for (std::size_t done = 0; done < units_.size(); done += batch_.size()) {
    exchange([&] {
      take_arrivals(faces, false);
      while (ready_.empty()) take_arrivals(faces, true);
    });
    choose_batch();
    run(batch_);
    if (lagged_) continue;
    exchange([&] {
      for (const Unit* unit : batch_) {
        for (const Face& face : unit->faces) {
          if (face.downwind.kind == Kind::local) release(face.downwind.number);
          if (face.downwind.kind == Kind::remote) send(faces, face, offset_);
        }
      }
    });
  }
  exchange([&] {
    receives_.wait();
    sends_.wait();
  });
}

void Scheduler::post_receives(FaceMemory& faces) {
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    waiting_for_[unit] = 1;
    for (const Face& face : units_[unit].faces) {
      const Kind kind = face.upwind.kind;
      if (kind == Kind::remote || (kind == Kind::local && !lagged_)) ++waiting_for_[unit];
    }
    release(static_cast<Index>(unit));
  }
  for (const auto& [unit, axis] : expected_) {
    const Face& face = units_[unit].faces[axis];
    receives_.receive(faces.mailbox(current(face)), bytes_in(face.values),
                      static_cast<int>(face.upwind.number), face.tag);
  }
}

void Scheduler::take_arrivals(FaceMemory& faces, bool wait) {
  receives_.collect_finished(wait, arrived_);
  for (const std::size_t message : arrived_) {
    const auto [unit, axis] = expected_[message];
    faces.after_receive(current(units_[unit].faces[axis]));
    release(unit);
  }
}

void Scheduler::send(FaceMemory& faces, const Face& face, Index offset) {
  const Span values{offset + face.values.begin, face.values.count};
  faces.before_send(values);
  sends_.send(faces.mailbox(values), bytes_in(values), static_cast<int>(face.downwind.number),
              face.tag);
}

void Scheduler::pass_on_lagged_faces(FaceMemory& faces) {
  for (const Unit& unit : units_) {
    for (int axis = 0; axis < 3; ++axis) {
      const Face& face = unit.faces[axis];
      if (face.downwind.kind == Kind::remote) send(faces, face, previous_offset());
      if (face.downwind.kind != Kind::local) continue;
      faces.copy(previous_offset() + face.values.begin,
                 current(units_[face.downwind.number].faces[axis]));
    }
  }
}

void Scheduler::release(Index unit) {
  if (--waiting_for_[unit] > 0) return;
  ready_.push_back(&units_[unit]);
  std::push_heap(ready_.begin(), ready_.end(), is_less_urgent);
}

void Scheduler::choose_batch() {
  batch_.clear();
  while (!ready_.empty() && batch_.size() < batch_size_) {
    std::pop_heap(ready_.begin(), ready_.end(), is_less_urgent);
    batch_.push_back(ready_.back());
    ready_.pop_back();
  }
}

}  // namespace quartet::kripke_sweep
