#include "apps/eemumu/output.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/files/streams.hpp"
#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"
#include "apps/eemumu/validation.hpp"

namespace quartet::eemumu {
namespace {

using Visitor = std::function<void(Index number, const EvaluatedEvent& event)>;

void for_each_event(const Problem& problem, const Method& method, const Visitor& visit) {
  with_real(method.config.precision, [&](auto real) {
    using Real = decltype(real);
    Tile<Real> tile(std::get<Stages<Real>>(method.stages), problem.source.phase_space);
    for (Job<Real> job = problem.job<Real>(0); job.first_event < problem.events;) {
      const auto count =
          static_cast<int>(std::min<Index>(Tile<Real>::capacity, problem.events - job.first_event));
      const Batch<Real>& batch = tile.fill(job, count);
      for (int i = 0; i < count; ++i) visit(job.first_event + i, batch.at(i));
      job.first_event += count;
    }
  });
}

void show(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) == EOF) fail_to_write("standard output");
}

void print_events(const Problem& problem, const Method& method) {
  show(original_parameters(problem.model));
  for_each_event(problem, method, [&](Index /*number*/, const EvaluatedEvent& event) {
    show(original_event(event));
  });
}

/// Hit or miss, under the exact maximum.
void write_unweighted(const Problem& problem, const Method& method, const Properties& results) {
  const double energy = problem.energies[0];
  const double ceiling = Exact(problem.model, energy * energy).max();
  LesHouchesWriter writer(
      problem.options.lhe_path,
      {energy, property_named<double>(results, "cross_section_pb"),
       property_named<double>(results, "cross_section_error_pb"), problem.model});
  Index kept = 0;
  for_each_event(problem, method, [&](Index number, const EvaluatedEvent& event) {
    const std::uint32_t word = philox_block(problem.source.seed, number, unweighting_block).v[0];
    if (uniform_of<double>(word) * ceiling >= event.value) return;
    writer.add(event.event);
    ++kept;
  });
  writer.commit();
  show(fmt::format("wrote {} unweighted event{} to {}, from {} generated\n", kept,
                   kept == 1 ? "" : "s", problem.options.lhe_path, problem.events));
}

}  // namespace

void write_events(const Problem& problem, const Method& method, const std::vector<Sums>& sums) {
  const Properties results = results_of(problem, sum_over_ranks(sums, problem.world));
  problem.world.together([&] {
    if (!problem.world.is_root()) return;
    if (problem.options.verbose) print_events(problem, method);
    if (!problem.options.lhe_path.empty()) write_unweighted(problem, method, results);
  });
}

void write_values(const Problem& problem, const std::vector<double>& values) {
  if (problem.options.values_path.empty()) return;
  const World& world = problem.world;
  std::vector<double> all(problem.events);
  for (std::size_t i = 0; i < values.size(); ++i) all[i * world.size() + world.rank()] = values[i];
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

}  // namespace quartet::eemumu
