#include "common/record/json.hpp"

#include <cmath>
#include <limits>

namespace quartet {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

Json as_json(const Properties& properties) {
  Json object = Json::object();
  for (const auto& [name, property] : properties) {
    object[name] = std::visit([](const auto& value) { return Json(value); }, property);
  }
  return object;
}

/// Writes a count as an integer, unless it is too large for one.
Json as_count(double count) { return count < 9e18 ? Json(std::llround(count)) : Json(count); }

Json checks_of(const Record& record) {
  Json checks = Json::array();
  for (const Check& check : record.checks) {
    checks.push_back(
        {{"name", check.name}, {"error", check.error}, {"tolerance", check.tolerance}});
  }
  return checks;
}

Json seconds_of(const Record& record) {
  const auto at = [&](double fraction) {
    return record.ran() ? quantile(record.timing.samples, fraction) : unknown;
  };
  return {{"median", at(0.5)},
          {"min", at(0)},
          {"max", at(1)},
          {"communication", record.ran() ? record.timing.communication : unknown},
          {"samples", record.timing.samples}};
}

Json kernels_of(const Record& record) {
  Json kernels = Json::array();
  for (const KernelFigures& kernel : record.timing.kernels) {
    kernels.push_back({{"name", kernel.name},
                       {"calls", kernel.calls},
                       {"seconds", kernel.seconds},
                       {"flops", as_count(kernel.flops)},
                       {"bytes", as_count(kernel.bytes)},
                       {"imbalance", kernel.seconds / kernel.mean_seconds}});
    if (record.ceilings) kernels.back()["ceiling_share"] = record.share_of_ceiling(kernel);
  }
  return kernels;
}

}  // namespace

Json as_json(const Record& record) {
  Json json = {{"format", record_format},
               {"app", record.app},
               {"variant", record.config.variant},
               {"space", record.config.space.name},
               {"precision", name_of(record.config.precision, precision_names)},
               {"simd", record.config.simd_bits},
               {"threads", record.config.threads},
               {"ranks", record.ranks},
               {"problem", as_json(record.problem)},
               {"tuning", as_json(record.tuning)},
               {"status", name_of(record.status, status_names)}};
  json["baseline"] = record.baseline;
  if (record.grown_from) {
    json["grow"] = record.grow;
    json["grown_from"] = *record.grown_from;
  }
  if (!record.reason.empty()) json["reason"] = record.reason;
  json["checks"] = checks_of(record);
  json["seconds"] = seconds_of(record);
  json["rate"] = {{"value", record.ran() ? record.rate() : unknown}, {"unit", record.rate_unit}};
  json["kernels"] = kernels_of(record);
  json["result"] = as_json(record.result);
  json["peak_bytes"] = record.peak_bytes;
  json["timed_allocations"] = record.timing.allocations;
  if (record.ceilings) {
    json["ceilings"] = {{"flops_per_second", record.ceilings->flops_per_second},
                        {"bytes_per_second", record.ceilings->bytes_per_second},
                        {"cache_bytes", as_count(record.ceilings->cache_bytes)}};
  }
  for (const Trial& trial : record.autotune) {
    json["autotune"].push_back({{"flags", trial.flags},
                                {"seconds", trial.seconds},
                                {"status", name_of(trial.status, status_names)}});
  }
  json["cautions"] = record.cautions;
  json["environment"] = as_json(record.environment);
  return json;
}

std::string as_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace quartet
