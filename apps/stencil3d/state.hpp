#pragma once

// A variant's fields as set-up and validation see them: on the host, a row at a time, in double.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "apps/stencil3d/host_field.hpp"
#include "apps/stencil3d/problem.hpp"

namespace quartet::stencil3d {

struct State {
  const Problem& problem;
  HostField current{};
  HostField previous{};
  HostField courant2{};  ///< only the wave has it
  /// Fills the ghosts that the Laplacian reads. Collective.
  std::function<void(const HostField&)> fill_ghosts{};
};

using Row = std::vector<double>;

/// Reads the fields at one row of the block. A Row that it returns stays valid until the same
/// function is called again.
class RowCursor {
 public:
  static constexpr int rows = 7;  ///< how many Rows it holds

  explicit RowCursor(const State& state) : state_(state) {}

  Row& current() { return read(state_.current, current_); }
  Row& previous() { return read(state_.previous, previous_); }
  Row& courant2() { return read(state_.courant2, courant2_); }
  Row& row_of(const HostField& field) { return read(field, scratch_); }
  /// L(u), or for heat q L(u), if the ghosts are filled. It shares no loop with the kernels.
  Row& laplacian() { return apply_stencil(state_.current, laplacian_); }
  Row& previous_laplacian() { return apply_stencil(state_.previous, previous_laplacian_); }
  /// Gives room for a row, the same that row_of uses.
  Row& scratch() { return sized(scratch_); }

  void write(const HostField& field, const Row& row) const { field.write_row(y, z, row.data()); }

  Index y = 0;
  Index z = 0;

 private:
  Row& sized(Row& row) const;
  Row& read(const HostField& field, Row& row) const;
  Row& apply_stencil(const HostField& u, Row& result);

  const State& state_;
  Row current_, previous_, courant2_, laplacian_, previous_laplacian_, neighbour_, scratch_;
};

/// Calls `visit` for every row of the block, on all the host's threads.
void for_each_row(const std::string& label, const State& state,
                  const std::function<void(RowCursor&)>& visit);

/// Returns `count` sums over the rows of all ranks. `add_row` adds one row's part to each.
using AddRow = std::function<void(RowCursor&, long double* sums)>;
std::vector<double> sum_over_rows(const State& state, int count, const AddRow& add_row);

/// Returns the largest `value_of` any row of any rank, and the first row that has it. Rows are
/// numbered through the whole grid, y fastest. No value may be NaN, which a maximum would drop.
std::pair<double, Index> max_over_rows(const State& state,
                                       const std::function<double(RowCursor&)>& value_of);

/// Gives each row of this rank's block to its argument, as FieldReader::read does.
using ReadRows = std::function<void(const RowAccess&)>;

/// Returns the least and the largest value that `read` gives on any rank, and lets `inspect` see
/// every row as well.
std::pair<double, double> range_of(const Problem& problem, const ReadRows& read,
                                   const RowAccess& inspect);

}  // namespace quartet::stencil3d
