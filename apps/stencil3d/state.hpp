#pragma once

// A variant's fields as set-up and validation see them: on the host, a row at a time, in double.

#include <functional>
#include <string>
#include <vector>

#include "apps/stencil3d/coefficients.hpp"
#include "common/grid/host_field.hpp"

namespace quartet::stencil3d {

struct State {
  HostField current;
  HostField previous;
  HostField courant2;  ///< the wave's only
  Coefficients coefficients;
  /// Fills the ghosts that the Laplacian reads. Collective.
  std::function<void(const HostField&)> fill_ghosts;
};

using Row = std::vector<double>;

/// One thread's place among the rows of the block. A row that it returns is valid until the same
/// function is called again.
class RowCursor {
 public:
  RowCursor(const State& state, Index first_row, Index end_row);

  /// Moves to the next row, which the first call makes the first. False past the last.
  bool advance();
  Index y() const { return row_ % state_.current.layout.extent[1]; }
  Index z() const { return row_ / state_.current.layout.extent[1]; }

  Row& current() { return read(state_.current, current_); }
  Row& previous() { return read(state_.previous, previous_); }
  Row& courant2() { return read(state_.courant2, courant2_); }
  Row& row_of(const HostField& field) { return read(field, scratch_); }
  /// L of a field whose ghosts are filled; for heat, q L. It shares no loop with the kernels.
  Row& laplacian() { return apply_stencil(state_.current, laplacian_); }
  Row& previous_laplacian() { return apply_stencil(state_.previous, previous_laplacian_); }
  /// Room for a row, which row_of uses too.
  Row& scratch();

  void write(const HostField& field, const Row& row) const {
    field.write_row(y(), z(), row.data());
  }

 private:
  Row& read(const HostField& field, Row& row) const;
  Row& apply_stencil(const HostField& u, Row& result);

  const State& state_;
  Index row_;
  Index end_row_;
  Row current_, previous_, courant2_, laplacian_, previous_laplacian_, neighbour_, scratch_;
};

/// Shares the rows out among the host's threads, and calls `visit` once on each thread.
void with_row_cursors(const std::string& label, const State& state,
                      const std::function<void(RowCursor&)>& visit);

}  // namespace quartet::stencil3d
