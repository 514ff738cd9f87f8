#include "apps/eemumu/files/output.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/files/streams.hpp"
#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"
#include "apps/eemumu/validation/checks.hpp"
#include "apps/eemumu/variants/stages.hpp"

namespace quartet::eemumu {
namespace {

using Visitor = std::function<void(Index number, const EvaluatedEvent& event)>;

void for_each_event(const Problem& problem, Precision precision, const Visitor& visit) {
  with_real(precision, [&](auto real) {
    using Real = decltype(real);
    const Stages<Real> stages = stages_of<Real>(simd::widest_bits, Input::tiles);
    Tile<Real> tile(stages, simd::widest_bits, problem.job<Real>(0));
    for (Index first = 0, count = 0; first < problem.events; first += count) {
      count = std::min<Index>(Tile<Real>::capacity, problem.events - first);
      const Batch<Real>& batch = tile.fill(first, count);
      for (int i = 0; i < count; ++i) visit(first + i, batch.at(i));
    }
  });
}

void show(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) == EOF) fail_to_write("standard output");
}

/// Keeps each event with a probability of its value over the exact maximum ("hit or miss").
void write_unweighted(const Problem& problem, Precision precision, const Properties& results) {
  const double energy = problem.energies[0];
  const double ceiling = Exact(problem.model, energy * energy).max();
  const RunHeader header{energy, property_named<double>(results, "cross_section_pb"),
                         property_named<double>(results, "cross_section_error_pb"), problem.model};
  Index kept = 0;
  write_les_houches(problem.options.lhe_path, header, [&](const EventSink& write) {
    for_each_event(problem, precision, [&](Index number, const EvaluatedEvent& event) {
      const std::uint32_t word = philox_block(problem.source.seed, number, unweighting_block).v[0];
      if (uniform_of<double>(word) * ceiling >= event.value) return;
      write(event.event);
      ++kept;
    });
  });
  show(fmt::format("wrote {} unweighted event{} to {}, from {} generated\n", kept,
                   kept == 1 ? "" : "s", problem.options.lhe_path, problem.events));
}

void write_values(const Problem& problem, const std::vector<double>& values) {
  const World& world = problem.world;
  std::vector<double> all(problem.events);
  for (Index i = 0; i < problem.here.end; ++i) all[i * world.size() + world.rank()] = values[i];
  world.reduce(Reduction::sum, all);
  world.together([&] {
    if (!world.is_root()) return;
    OutputStream output(problem.options.values_path);
    output.write("event,me2\n");
    for (std::size_t i = 0; i < all.size(); ++i) {
      output.write(fmt::format("{},{:.16e}\n", i + 1, all[i]));
    }
    output.commit();
  });
}

}  // namespace

void write_files(const Problem& problem, Precision precision, const std::vector<Sums>& sums,
                 const std::vector<double>& file_values) {
  if (!problem.options.values_path.empty()) write_values(problem, file_values);
  const Properties results = results_of(problem, sum_over_ranks(sums, problem.world));
  problem.world.together([&] {
    if (!problem.world.is_root()) return;
    if (problem.options.verbose) {
      show(original_parameters(problem.model));
      for_each_event(problem, precision,
                     [](Index, const auto& event) { show(original_event(event)); });
    }
    if (!problem.options.lhe_path.empty()) write_unweighted(problem, precision, results);
  });
}

}  // namespace quartet::eemumu
