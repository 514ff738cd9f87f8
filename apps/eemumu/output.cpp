#include "apps/eemumu/output.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <iterator>
#include <utility>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"
#include "apps/eemumu/validation.hpp"
#include "common/io/staged_file.hpp"

namespace quartet::eemumu {
namespace {

constexpr std::size_t block_bytes = 1 << 20;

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

void print_events(const Problem& problem, const Method& method) {
  const auto show = [](const std::string& text) {
    if (std::fputs(text.c_str(), stdout) == EOF) fail_to_write("standard output");
  };
  show(original_parameters(problem.model));
  for_each_event(problem, method, [&](Index /*number*/, const EvaluatedEvent& event) {
    show(original_event(event));
  });
}

/// Hit or miss, under the exact maximum.
void write_unweighted(const Problem& problem, const Method& method, const Facts& results) {
  const double energy = problem.energies[0];
  const double ceiling = Exact(problem.model, energy * energy).max();
  LesHouchesWriter writer(
      problem.options.lhe_path,
      {energy, fact_named<double>(results, "cross_section_pb"),
       fact_named<double>(results, "cross_section_error_pb"), 1 / problem.model.inverse_alpha});
  for_each_event(problem, method, [&](Index number, const EvaluatedEvent& event) {
    const std::uint32_t word = philox_block(problem.source.seed, number, unweighting_block).v[0];
    if (uniform_of<double>(word) * ceiling < event.value) writer.add(event.event);
  });
  writer.commit();
}

}  // namespace

void write_events(const Problem& problem, const Method& method, const std::vector<Sums>& sums) {
  const Facts results = results_of(problem, sum_over_ranks(sums, problem.world));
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
    StagedFile staged(problem.options.values_path);
    std::string text = "event,me2\n";
    for (std::size_t i = 0; i < all.size(); ++i) {
      fmt::format_to(std::back_inserter(text), "{},{:.16e}\n", i + 1, all[i]);
      if (text.size() > block_bytes) staged.file().write(std::exchange(text, ""));
    }
    staged.file().write(text);
    staged.commit();
  });
}

}  // namespace quartet::eemumu
