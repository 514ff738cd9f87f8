#include "apps/kripke_sweep/validation/mirror.hpp"

#include <algorithm>

#include "common/base/interval.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::kripke_sweep {
namespace {

/// Whether a harmonic changes its sign in the mirror across an axis.
bool is_odd(Index degree, Index order, int axis) {
  const bool is_sine = order < 0;
  if (axis == 1) return is_sine;
  return (axis == 0 ? order + (is_sine ? 1 : 0) : degree + order) % 2 != 0;
}

/// This rank's moments as lines of zones along an axis.
class Lines {
 public:
  Lines(const Problem& problem, int axis, Index order, std::vector<double>& moments)
      : moments_(moments),
        width_(static_cast<Index>(moments.size()) / problem.local_zones()),
        length_(problem.block.extent[axis]),
        count_(problem.local_zones() / length_) {
    for (int below = 0; below < axis; ++below) stride_ *= problem.block.extent[below];
    for (Index group = 0; group < width_ / moment_count(order); ++group) {
      for (Index n = 0; n <= order; ++n) {
        for (Index m = -n; m <= n; ++m) signs_.push_back(is_odd(n, m, axis) ? -1 : 1);
      }
    }
  }

  /// Adds the mirror images of places that have them in the same interval.
  void fold(const Interval& places) {
    for_each({places.begin, places.begin + ceil_div(places.size(), 2)},
             [&](Index line, Index i, double* own) {
               double* const image = at(line, places.end - 1 - i);
               for (Index v = 0; v < width_; ++v) {
                 own[v] += signs_[v] * image[v];
                 image[v] = signs_[v] * own[v];
               }
             });
  }

  /// Adds the mirror images of places that have them on another rank.
  void exchange_and_add(const Interval& places, int rank) {
    std::vector<double> sent(count_ * places.size() * width_);
    std::vector<double> received(sent.size());
    for_each(places, [&](Index line, Index i, const double* own) {
      std::copy_n(own, width_, &sent[((line + 1) * places.size() - 1 - i) * width_]);
    });
    Messages messages;
    messages.receive(received.data(), received.size() * sizeof(double), rank, 0);
    messages.send(sent.data(), sent.size() * sizeof(double), rank, 0);
    messages.wait();
    for_each(places, [&](Index line, Index i, double* own) {
      const double* const image = &received[(line * places.size() + i) * width_];
      for (Index v = 0; v < width_; ++v) own[v] += signs_[v] * image[v];
    });
  }

 private:
  double* at(Index line, Index place) {
    return &moments_[((line / stride_ * length_ + place) * stride_ + line % stride_) * width_];
  }

  template <class Visit>
  void for_each(const Interval& places, const Visit& visit) {
    for_host_chunks("kripke_sweep::validation::mirror", count_, [&](Index begin, Index end) {
      for (Index line = begin; line < end; ++line) {
        for (Index i = 0; i < places.size(); ++i) visit(line, i, at(line, places.begin + i));
      }
    });
  }

  std::vector<double>& moments_;
  Index width_;  ///< the values of one zone
  Index length_;
  Index count_;
  Index stride_ = 1;
  std::vector<double> signs_;
};

}  // namespace

void add_mirror_image(const Problem& problem, int axis, Index order, std::vector<double>& moments) {
  const Decomposition& grid = problem.grid;
  const Interval own{problem.block.begin[axis],
                     problem.block.begin[axis] + problem.block.extent[axis]};
  Lines lines(problem, axis, order, moments);
  for (Index part = 0; part < grid.procs[axis]; ++part) {
    const Interval mirrored = own.within(
        {grid.size[axis] - grid.begin(axis, part + 1), grid.size[axis] - grid.begin(axis, part)});
    if (mirrored.empty()) continue;
    const Interval mirrored_in_part{mirrored.begin - own.begin, mirrored.end - own.begin};
    if (part == grid.own_part(axis)) {
      lines.fold(mirrored_in_part);
    } else {
      lines.exchange_and_add(mirrored_in_part, grid.rank_at(axis, part));
    }
  }
}

}  // namespace quartet::kripke_sweep
