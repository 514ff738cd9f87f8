#include "apps/eemumu/files/param_card.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <sstream>

#include "apps/eemumu/files/fortran_real.hpp"
#include "common/error.hpp"
#include "common/io/text_reader.hpp"
#include "common/options/parse.hpp"

namespace quartet::eemumu {
namespace {

using Words = std::vector<std::string>;

struct Entry {
  std::string_view block;
  int index;
  const char* name;
  double Model::*value;
  double least, most;
};

constexpr std::array<Entry, 4> entries{
    {{"sminputs", 1, "SMINPUTS 1 (1/alpha)", &Model::inverse_alpha, 1, 1e6},
     {"sminputs", 2, "SMINPUTS 2 (GF)", &Model::fermi_constant, 1e-15, 1e6},
     {"mass", 23, "MASS 23 (MZ)", &Model::z_mass, 1e-3, 1e5},
     {"decay", 23, "DECAY 23 (the Z's width)", &Model::z_width, 1e-6, 1e5}}};

Words words_of(const std::string& line) {
  std::istringstream stream(line.substr(0, line.find('#')));
  return {std::istream_iterator<std::string>(stream), {}};
}

/// `words` are the index and what follows it.
double value_of(const Entry& entry, const Words& words) {
  const std::string text = fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " "));
  const std::optional<double> value = to_fortran_real(text);
  if (!value) {
    throw bad_input(fmt::format("{} is '{}', which is not one number{}", entry.name, text,
                                lower_case(text) == "auto" ? "; no width is computed here" : ""));
  }
  if (*value < entry.least || *value > entry.most) {
    throw bad_input(fmt::format("{} is {}, which is not from {:g} to {:g}", entry.name, text,
                                entry.least, entry.most));
  }
  return *value;
}

void take_entry(std::string_view block, const Words& words, Model& model) {
  for (const Entry& entry : entries) {
    if (block != entry.block || words.empty() || to_real(words[0]) != entry.index) continue;
    const double value = value_of(entry, words);
    if (const double earlier = model.*entry.value; !std::isnan(earlier) && earlier != value) {
      throw bad_input(fmt::format("{} is given twice, as {} and {}", entry.name, earlier, value));
    }
    model.*entry.value = value;
  }
}

void require_physical(const Model& model, const std::string& path) {
  const auto refuse = [&](const std::string& cause) { throw bad_input(path + ": " + cause); };
  for (const Entry& entry : entries) {
    if (std::isnan(model.*entry.value)) refuse(fmt::format("{} is missing", entry.name));
  }
  const std::string inputs =
      fmt::format("{}, {} and {}", entries[0].name, entries[1].name, entries[2].name);
  if (model.mixing() > 0.25) refuse(inputs + " give no real W mass");
  if (std::abs(model.left()) > 4 * pi) refuse(inputs + " give the Z a coupling of over 4 pi");
  if (model.z_width >= model.z_mass) {
    refuse(fmt::format("{} is not below {}", entries[3].name, entries[2].name));
  }
}

/// `block` is the one that the line lies in, which a heading changes.
void take_line(const Words& words, std::string& block, Model& model) {
  if (words.empty()) return;
  const std::string keyword = lower_case(words[0]);
  if (keyword == "block") {
    block = words.size() > 1 ? lower_case(words[1]) : "";
  } else if (keyword == "decay") {
    block.clear();  // branching ratios follow
    take_entry(keyword, Words(words.begin() + 1, words.end()), model);
  } else {
    take_entry(block, words, model);
  }
}

}  // namespace

Model read_param_card(const std::string& path) {
  Model model{NAN, NAN, NAN, NAN};
  const File file = File::open_to_read(path);
  std::string block;
  Index line = 1;
  try {
    for (TextReader text(file); !text.at_end(); ++line) {
      take_line(words_of(text.line()), block, model);
    }
  } catch (const Error& error) {
    throw bad_input(fmt::format("{}, line {}: {}", path, line, error.what()));
  }
  require_physical(model, path);
  return model;
}

}  // namespace quartet::eemumu
