#pragma once

#include <string>
#include <vector>

#include "common/harness/app.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Times an app's candidate tunings of one variant.
class Autotuner {
 public:
  /// Keeps the candidates that can run and that differ. Throws if there is none. Collective.
  Autotuner(const App& app, const Config& config, const World& world);

  /// Puts the ranking in the record, and returns the plan of the quickest. A candidate that fails
  /// its checks is returned instead, so that the failure is not missed.
  const Plan& rank(const Settings& settings, const World& world, Record& record) const;

 private:
  struct Entry {
    std::string flags;
    Plan plan;
  };
  std::vector<Entry> entries_;
};

}  // namespace quartet
