#include "apps/disk_fv/layout.hpp"

namespace quartet::disk_fv {

Layout::Layout(const Disk& disk, int rank, int ranks, Index depth, Index lanes)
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
      // What the rows on both sides read, and a vector of zeros that the next row shares.
      const Index first = std::min({disk.span(y - 1).begin, span.begin, disk.span(y + 1).begin});
      stored = {first / lanes * lanes, (ceil_div(disk.nz() - first, lanes) + 1) * lanes};
    }
    rows_.push_back(
        {size_ - stored.begin, static_cast<int>(span.begin), static_cast<int>(span.end)});
    size_ += stored.size();
  }
}

Interval Layout::rows_held_by(int rank) const {
  return disk_->rows_of(disk_->block(rank, ranks_)).widened(depth_).within(disk_->rows());
}

Interval Layout::reported_rows() const {
  return {disk_->row_of(own_cells().begin - 1) + 1, own_rows().end};
}

Interval Layout::inner_rows(Index steps) const {
  const Interval own = own_rows();
  return {own.begin + (is_cut_below() ? 1 + steps : 0), own.end - (is_cut_above() ? 1 + steps : 0)};
}

Interval Layout::positions_of(const Interval& cells) const {
  if (cells.empty()) return {};
  const auto position = [&](Index cell) {
    const Index y = disk_->row_of(cell);
    return row(y).origin + row(y).first + cell - disk_->cells_in({y, y + 1}).begin;
  };
  return {position(cells.begin), position(cells.end - 1) + 1};
}

Segments Layout::exchange() const {
  Segments segments;
  for (int peer = 0; peer < ranks_; ++peer) {
    if (peer == rank_) continue;
    const auto add = [&](std::vector<Segment>& list, int owner, int holder) {
      const Interval at =
          positions_of(disk_->block(owner, ranks_).within(disk_->cells_in(rows_held_by(holder))));
      if (!at.empty()) list.push_back({peer, at.begin, at.size()});
    };
    add(segments.sends, rank_, peer);
    add(segments.receives, peer, rank_);
  }
  return segments;
}

}  // namespace quartet::disk_fv
