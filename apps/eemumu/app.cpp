#include "apps/eemumu/app.hpp"

#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"
#include "apps/eemumu/variants/variants.hpp"
#include "common/simd/widths.hpp"

namespace quartet::eemumu {

AppInfo Eemumu::info() const {
  const std::vector<Space> all{Space::serial, Space::openmp, Space::cuda};
  return {"eemumu",
          "Monte Carlo events and matrix elements for e+ e- to mu+ mu-.",
          "events/s",
          {{"staged", "madgraph4gpu's phases, each over a batch in memory", all, true},
           {"tuned", "the same steps fused, in L1 or in registers", all, true}},
          {Precision::float64, Precision::float32}};
}

std::vector<std::string> Eemumu::translate(std::vector<std::string> arguments) {
  return translate_original(std::move(arguments));
}

void Eemumu::declare_options(CommandLine& command_line) {
  eemumu::declare_options(command_line, options_);
}

Workload Eemumu::set_up(const Settings& settings, const World& world) {
  const Problem& problem = problem_.emplace(options_, settings, world);
  return {problem.facts(),
          static_cast<double>(problem.events) * static_cast<double>(problem.energies.size()),
          {options_.card_path, options_.lhe_path, options_.read_path, options_.values_path}};
}

Plan Eemumu::plan(const Config& config) const { return plan_with(options_.page, config); }

std::vector<Candidate> Eemumu::candidates(const Config& config) const {
  std::vector<Candidate> found;
  if (config.variant != "staged" || options_.page) return found;
  for (const Index page : {1, 4, 8, 16, 32, 128, 1024}) {
    found.push_back({"--page " + std::to_string(page),
                     [this, page, config] { return plan_with(page, config); }});
  }
  return found;
}

std::string Eemumu::epilogue(const Record& record) const {
  if (!options_.scan.empty()) return scan_table(record.result);
  return options_.performance ? original_summary(*problem_, record) : "";
}

Plan Eemumu::plan_with(std::optional<Index> page, const Config& config) const {
  refuse_inert_tuning(options_, config);
  const int host_bits = config.space == Space::cuda ? simd::widest_bits : config.simd_bits;
  const bool fused = config.variant == "tuned" && !problem_->reads_events();
  const Method method{config,
                      stages_of(host_bits, fused ? Events::generated_in_tiles : Events::any), page};
  return fused ? plan_tuned(*problem_, method) : plan_staged(*problem_, method);
}

}  // namespace quartet::eemumu
