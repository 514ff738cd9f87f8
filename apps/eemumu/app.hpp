#pragma once

#include <optional>

#include "apps/eemumu/options.hpp"
#include "apps/eemumu/problem.hpp"
#include "common/app.hpp"

namespace quartet::eemumu {

class Eemumu : public App {
 public:
  AppInfo info() const override;
  std::vector<std::string> translate(std::vector<std::string> arguments) override;
  void declare_options(CommandLine& command_line) override;
  Workload set_up(const Settings& settings, const World& world) override;
  Plan plan(const Config& config) const override;
  std::vector<Candidate> candidates(const Config& config) const override;
  std::string epilogue(const Record& record) const override;

 private:
  Plan plan_with(std::optional<Index> page, const Config& config) const;

  Options options_;
  std::optional<Problem> problem_;
};

}  // namespace quartet::eemumu
