#pragma once

#include <optional>

#include "apps/disk_fv/options.hpp"
#include "apps/disk_fv/problem.hpp"
#include "common/app.hpp"

namespace quartet::disk_fv {

class DiskFv : public App {
 public:
  AppInfo info() const override;
  void declare_options(CommandLine& command_line) override;
  Workload set_up(const Settings& settings, const World& world) override;
  Plan plan(const Config& config) const override;
  std::vector<Candidate> candidates(const Config& config) const override;
  std::string epilogue(const Record& record) const override;

 private:
  Plan plan_with(const Tuning& tuning, const Config& config) const;

  Options options_;
  std::optional<Problem> problem_;
};

}  // namespace quartet::disk_fv
