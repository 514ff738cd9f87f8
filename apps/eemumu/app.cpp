#include "apps/eemumu/app.hpp"

#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"

namespace quartet::eemumu {

Eemumu::Eemumu()
    : StandardApp(
          {"eemumu", "Monte Carlo events and matrix elements for e+ e- to mu+ mu-.", "events/s"},
          variants()) {}

std::vector<std::string> Eemumu::translate(std::vector<std::string> arguments) {
  return translate_original(std::move(arguments));
}

std::string Eemumu::epilogue(const Record& record) const {
  if (!options().scan.empty()) return scan_table(record.result);
  return options().performance ? original_summary(problem(), record) : "";
}

Workload Eemumu::workload() const {
  const Options& named = problem().options;
  return {problem().properties(),
          static_cast<double>(problem().events) * static_cast<double>(problem().energies.size()),
          {named.card_path, named.lhe_path, named.read_path, named.values_path}};
}

}  // namespace quartet::eemumu
