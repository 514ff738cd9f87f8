#include "common/harness/information.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/vendor.hpp"
#include "common/machine/cpu.hpp"
#include "common/record/build_info.hpp"
#include "common/record/json.hpp"
#include "common/record/report.hpp"
#include "common/simd/widths.hpp"

namespace quartet {
namespace {

using Names = std::vector<std::string>;

Names names_of_built(Where where) {
  Names names;
  for (const Space& space : built_spaces()) {
    if (space.is_in(where)) names.push_back(space.name);
  }
  return names;
}

Names precisions_of(const AppInfo& info) {
  Names names;
  for (const Precision precision : info.precisions) {
    names.push_back(name_of(precision, precision_names));
  }
  return names;
}

}  // namespace

Properties build_properties() {
  using std::string;
  return {{"version", string(build_info::version)},
          {"commit", string(build_info::commit)},
          {"compiler", string(build_info::compiler)},
          {"build_type", string(build_info::build_type)},
          {"flags", string(build_info::flags)},
          {"kokkos", kokkos_version()},
          {"mpi", World::library()}};
}

std::string version_text(const AppInfo& info) {
  std::vector<Names> rows;
  for (const auto& [name, property] : build_properties())
    rows.push_back({name, std::get<std::string>(property)});
  return fmt::format("{} (Quartet) {}\n{}", info.name, build_info::version, format_table(rows, 2));
}

std::string list_text(const AppInfo& info) {
  Names widths;
  for (const int bits : simd::built_widths()) {
    widths.push_back(bits == 0 ? "scalar" : std::to_string(bits));
  }
  std::vector<Names> variants;
  for (const VariantInfo& variant : info.variants) {
    const Names spaces = names_of_built(variant.where);
    variants.push_back({variant.name, fmt::format("{}", fmt::join(spaces, ",")), variant.summary});
  }
  return fmt::format("spaces: {}\nprecisions: {}\nsimd: {}\nvariants:\n{}",
                     fmt::join(names_of_built(Where::anywhere), " "),
                     fmt::join(precisions_of(info), " "), fmt::join(widths, " "),
                     format_table(variants, 3));
}

std::string list_json(const AppInfo& info) {
  Json json = {{"app", info.name},
               {"spaces", names_of_built(Where::anywhere)},
               {"device_spaces", names_of_built(Where::device)},
               {"known_spaces", space_names},
               {"precisions", precisions_of(info)},
               {"simd", simd::built_widths()},
               {"cores", physical_cores()}};
  for (const VariantInfo& variant : info.variants) {
    json["variants"].push_back(variant.name);
    json["variant_spaces"][variant.name] = names_of_built(variant.where);
  }
  return as_text(json) + '\n';
}

}  // namespace quartet
