#include "apps/disk_fv/validation/reference.hpp"

namespace quartet::disk_fv {
namespace {

/// The cells in some of the octant's rows that mirror a cell in `field_rows`. A row of the field
/// folds onto a row of the octant up to the diagonal, and onto a column from there on.
RaggedRows images_of(const Interval& field_rows, const Octant& octant, const Interval& rows) {
  const Interval lines = octant.folded(field_rows);
  return {rows, [&](Index y) {
            return lines.contains(y) ? octant.columns(y) : octant.columns(y).within(lines);
          }};
}

void pack(const RaggedRows& storage, const std::vector<double>& field, const RaggedRows& wanted,
          double* to) {
  for (Index y = wanted.rows().begin; y < wanted.rows().end; ++y) {
    const Interval columns = wanted.columns(y);
    if (columns.empty()) continue;
    std::copy_n(&field[storage.position({columns.begin, y})], columns.size(),
                to + wanted.start_of(y));
  }
}

}  // namespace

Reference::Reference(const Problem& problem, const Interval& rows)
    : solver_(problem), images_(images_of(rows, solver_.octant(), solver_.octant().rows())) {
  const World& world = problem.world;
  std::vector<double> first_rows(world.size() + 1);
  first_rows[world.rank() + 1] = static_cast<double>(rows.end);
  world.reduce(Reduction::sum, first_rows);
  const std::vector<double> field = solver_.solve();
  std::vector<double> outgoing;
  world.together([&] {
    outgoing.resize(field.size());
    values_.resize(images_.size());
  });

  // A rank sends to one peer at a time, so that it needs only one buffer.
  for (int shift = 0; shift < world.size(); ++shift) {
    const int to = (world.rank() + shift) % world.size();
    const int from = (world.rank() + world.size() - shift) % world.size();
    const Interval their_rows{static_cast<Index>(first_rows[to]),
                              static_cast<Index>(first_rows[to + 1])};
    const RaggedRows wanted =
        images_of(their_rows, solver_.octant(), solver_.rows_of(world.rank()));
    const Interval arriving = images_.positions_of(solver_.rows_of(from));
    double* const destination = values_.data() + arriving.begin;
    pack(solver_.storage(), field, wanted, shift == 0 ? destination : outgoing.data());
    if (shift == 0) continue;
    Messages messages;
    messages.receive(destination, arriving.size() * sizeof(double), from, 0);
    messages.send(outgoing.data(), wanted.size() * sizeof(double), to, 0);
    messages.wait();
  }
}

double Reference::bytes(const Problem& problem, const Interval& rows) {
  const OctantSolver solver(problem);
  const Index field = solver.storage().size();
  const Index images = images_of(rows, solver.octant(), solver.octant().rows()).size();
  const Index while_solving = OctantSolver::fields * field;
  const Index while_sending = 2 * field + images;
  return sizeof(double) * static_cast<double>(std::max(while_solving, while_sending));
}

}  // namespace quartet::disk_fv
