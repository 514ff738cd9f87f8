#include <cmath>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/files/param_card.hpp"
#include "apps/eemumu/original.hpp"
#include "tests/apps/eemumu/samples.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::eemumu {
namespace {

using testing::require;

void parse_options(const std::string& input) {
  Options options;
  testing::parse_arguments(translate_original(testing::arguments_in(input)),
                           [&](CommandLine& line) { declare_options(line, options); });
  refuse_conflicts(options);
}

const testing::NamedTarget options("eemumu_options",
                                   {{"-pv 2 32 2 --common --json - --energy 91.2",
                                     "--scan 88:94:13 --events=1e6 --phase-space two-body"},
                                    parse_options});

void read_card(const std::string& text) {
  TextReader reader = reader_of(text);
  const Model model = read_param_card(reader, "card.dat");
  require(std::isfinite(model.left()) && model.z_width > 0, "a model is physical");
}

const testing::NamedTarget card(
    "param_card",
    {{plain_card, "Block sminputs\n 2 1.17e-5\n 4 91\nBlock mass\n 24 80\nDecay 23 2.5"},
     read_card});

void read_events(const std::string& text) {
  const auto read = [&](Index part, Index parts) {
    TextReader reader = reader_of(text);
    return read_les_houches(reader, "events.lhe", {}, part, parts);
  };
  const FileEvents all = read(0, 1);
  for (const Event<double>& event : all.share) {
    for (const auto& p : event.p)
      require(std::abs(std::hypot(p.x, p.y, p.z) / p.e - 1) < 1e-12, "all are massless");
  }
  const FileEvents odd = read(1, 2);
  require(odd.count == all.count && odd.share.size() == all.share.size() / 2, "ranks agree");
}

const testing::NamedTarget events(
    "les_houches",
    {{lhe_file(lhe_event(reference_points[0].event) + "<!-- <event> --><![CDATA[ < ]]>\n" +
                   replaced(lhe_event(reference_points[1].event), "</", "<wgt id='1'>2</wgt></"),
               lep_card)},
     read_events});

}  // namespace
}  // namespace quartet::eemumu
