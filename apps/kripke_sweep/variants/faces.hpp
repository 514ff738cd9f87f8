#pragma once

#include <Kokkos_Core.hpp>

#include "apps/kripke_sweep/scheduler.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::kripke_sweep {

template <class T>
struct ZeroFill {
  T* data;
  KOKKOS_FUNCTION void operator()(Index i) const { data[i] = T{}; }
};

/// If `staged`, MPI sees only a pinned copy on the host.
template <class Exec>
class Faces final : public FaceMemory {
 public:
  Faces(const Exec& exec, Index count, bool staged)
      : exec_(exec),
        values_(allocate_array<double>("kripke_sweep::faces", count, exec)),
        staging_(Kokkos::view_alloc(Kokkos::WithoutInitializing, "kripke_sweep::face_staging"),
                 staged ? count : 0) {}

  double* data() const { return values_.data(); }

  void clear(const Span& values) const { Kokkos::deep_copy(exec_, part(values_, values), 0.0); }

  void clear() override { clear({0, static_cast<Index>(values_.size())}); }

  void copy(Index from, const Span& to) override {
    Kokkos::deep_copy(exec_, part(values_, to), part(values_, {from, to.count}));
    exec_.fence();
  }

  double* mailbox(const Span& values) override {
    return (is_staged() ? staging_.data() : data()) + values.begin;
  }

  void before_send(const Span& values) override {
    if (is_staged()) Kokkos::deep_copy(exec_, part(staging_, values), part(values_, values));
    exec_.fence();
  }

  void after_receive(const Span& values) override {
    if (is_staged()) Kokkos::deep_copy(exec_, part(values_, values), part(staging_, values));
  }

 private:
  bool is_staged() const { return staging_.size() > 0; }

  template <class View>
  static auto part(const View& view, const Span& values) {
    return Kokkos::subview(view, std::pair{values.begin, values.end()});
  }

  Exec exec_;
  Array<double, Exec> values_;
  Kokkos::View<double*, PinnedSpace> staging_;
};

}  // namespace quartet::kripke_sweep
