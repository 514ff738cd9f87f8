#include "apps/disk_fv/variants/subdomain.hpp"

#include <algorithm>

namespace quartet::disk_fv {
namespace {

Parts<Interval> split_around(Interval inner, const Interval& whole) {
  if (inner.empty()) inner = {whole.end, whole.end};
  return {{whole.begin, inner.begin}, inner, {inner.end, whole.end}};
}

}  // namespace

Index length_of(const std::vector<Segment>& segments) {
  Index length = 0;
  for (const Segment& segment : segments) length += segment.positions.size();
  return length;
}

Subdomain::Subdomain(const Disk& disk, int rank, int ranks, Index depth, Index lanes)
    : disk_(&disk),
      rank_(rank),
      ranks_(ranks),
      depth_(depth),
      first_row_(held_rows().begin - 1),
      size_(std::max<Index>(lanes, 1)) {
  const Interval held = held_rows();
  for (Index y = first_row_; y <= held.end; ++y) {
    const Interval span = disk.span(y);
    Interval stored = held.contains(y) ? span : Interval{};
    if (lanes > 0) {
      // The row covers what its neighbours read, and then a vector of zeros that the next shares.
      const Index first = std::min({disk.span(y - 1).begin, span.begin, disk.span(y + 1).begin});
      stored = {first / lanes * lanes, (ceil_div(disk.nz() - first, lanes) + 1) * lanes};
    }
    rows_.push_back(
        {size_ - stored.begin, static_cast<int>(span.begin), static_cast<int>(span.end)});
    size_ += stored.size();
  }
}

Interval Subdomain::rows_held_by(int rank) const {
  return disk_->rows_of(disk_->block(rank, ranks_)).widened(depth_).within(disk_->rows());
}

Interval Subdomain::reported_rows() const {
  return {disk_->row_of(own_cells().begin - 1) + 1, own_rows().end};
}

Interval Subdomain::inner_rows(Index steps) const {
  const Interval own = own_rows();
  return {own.begin + (is_cut_below() ? 1 + steps : 0), own.end - (is_cut_above() ? 1 + steps : 0)};
}

Parts<Interval> Subdomain::split_rows() const {
  return split_around(inner_rows(depth_), own_rows());
}

Parts<Interval> Subdomain::split_positions() const {
  return split_around(positions_of(disk_->cells_in(inner_rows(1))), own_positions());
}

Interval Subdomain::positions_of(const Interval& cells) const {
  if (cells.empty()) return {};
  const auto position = [&](Index cell) {
    const Index y = disk_->row_of(cell);
    return row(y).origin + row(y).first + cell - disk_->cells_in({y, y + 1}).begin;
  };
  return {position(cells.begin), position(cells.end - 1) + 1};
}

std::vector<Segment> Subdomain::segments(bool outgoing) const {
  std::vector<Segment> segments;
  for (int peer = 0; peer < ranks_; ++peer) {
    const Interval owned = disk_->block(outgoing ? rank_ : peer, ranks_);
    const Interval cells = owned.within(disk_->cells_in(rows_held_by(outgoing ? peer : rank_)));
    if (peer != rank_ && !cells.empty()) segments.push_back({peer, positions_of(cells)});
  }
  return segments;
}

}  // namespace quartet::disk_fv
