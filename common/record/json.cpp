#include "common/record/json.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet {
namespace {

constexpr double unknown = NAN;  // written as null

Json as_json(const Properties& properties) {
  Json object = Json::object();
  for (const auto& [name, property] : properties)
    object[name] = std::visit([](const auto& value) { return Json(value); }, property);
  return object;
}

/// Writes a count as an integer, unless it is too large for one.
Json as_count(double count) { return count < 9e18 ? Json(std::llround(count)) : Json(count); }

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

// The rest is for reading. The keys of nlohmann::json are sorted, and quicker to parse.
using Stored = nlohmann::json;

/// Returns null for an absent key. A loop over null does nothing, so absent lists read as empty.
const Stored& part_of(const Stored& object, const char* key) {
  static const Stored absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

double number_in(const Stored& object, const char* key, double if_null = 0) {
  const Stored& number = part_of(object, key);
  return number.is_null() ? if_null : number.get<double>();
}

/// The count is limited, so that the product of two cannot overflow.
Index count_in(const Stored& object, const char* key, double least, double most = 1e9) {
  return static_cast<Index>(std::clamp(number_in(object, key), least, most));
}

template <class Enum, class Names>
Enum choice_in(const Stored& object, const char* key, const Names& names) {
  const std::string name = object.at(key);
  return static_cast<Enum>(parse_choice(name, {names.begin(), names.end()}));
}

/// Dumping JSON is recursive, so a deep value would overflow the stack.
void require_shallow(const Stored& value, int levels_left = 8) {
  if (levels_left == 0) throw bad_input("it is nested too deeply");
  if (!value.is_structured()) return;
  for (const Stored& part : value) require_shallow(part, levels_left - 1);
}

bool is_index(const Stored& value) {
  return value.is_number_integer() && value.get<double>() < 0x1p63;
}

/// A value of a type that no app writes is kept as JSON text.
Property property_from(const Stored& value) {
  const auto is_list_of = [&](const auto& test) {
    return value.is_array() && std::all_of(value.begin(), value.end(), test);
  };
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_float()) return value.get<double>();
  if (is_index(value)) return value.get<Index>();
  if (value.size() == 3 && is_list_of(is_index)) return value.get<Index3>();
  if (is_list_of(std::mem_fn(&Stored::is_number))) return value.get<std::vector<double>>();
  require_shallow(value);
  return value.dump();
}

Properties properties_from(const Stored& object) {
  Properties properties;
  properties.reserve(object.size());
  for (const auto& [name, value] : object.items())
    properties.emplace_back(name, property_from(value));
  return properties;
}

Timing timing_from(const Stored& json) {
  const Stored& seconds = part_of(json, "seconds");
  Timing timing;
  for (const double sample : part_of(seconds, "samples")) {
    if (sample <= 0) throw bad_input("a sample is not positive");
    timing.samples.push_back(sample);
  }
  timing.communication = number_in(seconds, "communication");
  timing.allocations = count_in(json, "timed_allocations", 0, 1e18);
  for (const Stored& stored : part_of(json, "kernels")) {
    KernelFigures& kernel = timing.kernels.emplace_back();
    kernel.name = stored.at("name");
    kernel.calls = count_in(stored, "calls", 0, 1e18);
    kernel.seconds = number_in(stored, "seconds");
    kernel.mean_seconds = kernel.seconds / number_in(stored, "imbalance", 1);
    kernel.flops = number_in(stored, "flops");
    kernel.bytes = number_in(stored, "bytes");
  }
  return timing;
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
  json["checks"] = Json::array();
  for (const auto& [name, error, tolerance] : record.checks)
    json["checks"].push_back({{"name", name}, {"error", error}, {"tolerance", tolerance}});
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

Record record_from(const Stored& json) {
  if (!part_of(json, "format").is_number()) throw bad_input("it has no format number");
  Record record;
  record.app = json.at("app");
  record.config.variant = json.at("variant");
  record.config.space = {json.at("space"), part_of(json, "environment").contains("gpu")};
  record.config.precision = choice_in<Precision>(json, "precision", precision_names);
  record.config.simd_bits = static_cast<int>(count_in(json, "simd", 0));
  record.config.threads = static_cast<int>(count_in(json, "threads", 1));
  record.ranks = static_cast<int>(count_in(json, "ranks", 1));
  record.problem = properties_from(json.at("problem"));
  record.tuning = properties_from(part_of(json, "tuning"));
  record.status = choice_in<Status>(json, "status", status_names);
  record.baseline = json.value("baseline", "");
  record.grow = count_in(json, "grow", 1);
  if (json.contains("grow")) record.grown_from = json.value("grown_from", "");
  record.reason = json.value("reason", "");
  for (const Stored& check : part_of(json, "checks")) {
    record.checks.push_back({check.at("name"), number_in(check, "error", unknown),
                             number_in(check, "tolerance", unknown)});
  }
  record.timing = timing_from(json);
  const Stored& rate = part_of(json, "rate");
  if (record.ran() || rate.contains("unit")) record.rate_unit = rate.at("unit");
  if (record.ran()) record.items = number_in(rate, "value") * record.seconds();
  record.result = properties_from(part_of(json, "result"));
  record.peak_bytes = count_in(json, "peak_bytes", 0, 1e18);
  const Stored& limits = part_of(json, "ceilings");
  const Ceilings ceilings{number_in(limits, "flops_per_second"),
                          number_in(limits, "bytes_per_second"), number_in(limits, "cache_bytes")};
  if (ceilings.flops_per_second > 0 && ceilings.bytes_per_second > 0) record.ceilings = ceilings;
  for (const Stored& trial : part_of(json, "autotune")) {
    record.autotune.push_back({trial.at("flags"), number_in(trial, "seconds"),
                               choice_in<Status>(trial, "status", status_names)});
  }
  for (const Stored& caution : part_of(json, "cautions")) record.cautions.push_back(caution);
  record.environment = properties_from(part_of(json, "environment"));
  return record;
}

std::string as_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace quartet
