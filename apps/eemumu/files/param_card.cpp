#include "apps/eemumu/files/param_card.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <sstream>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet::eemumu {
namespace {

using Words = std::vector<std::string>;

struct Entry {
  std::string_view block;
  int index;
  const char* name;
  std::array<double, 2> range;
};

constexpr Entry alpha_entry{"sminputs", 1, "SMINPUTS 1 (1/alpha)", {1e-6, 1e6}};
constexpr Entry fermi_entry{"sminputs", 2, "SMINPUTS 2 (GF)", {1e-15, 1e6}};
constexpr Entry input_z_mass_entry{"sminputs", 4, "SMINPUTS 4 (MZ)", {1e-3, 1e5}};
constexpr Entry z_mass_entry{"mass", 23, "MASS 23 (MZ)", {1e-3, 1e5}};
constexpr Entry w_mass_entry{"mass", 24, "MASS 24 (MW)", {1e-3, 1e5}};
constexpr Entry z_width_entry{"decay", 23, "DECAY 23 (the Z's width)", {1e-6, 1e5}};
constexpr std::array entries{alpha_entry,  fermi_entry,  input_z_mass_entry,
                             z_mass_entry, w_mass_entry, z_width_entry};

Words words_of(const std::string& line) {
  std::istringstream stream(line.substr(0, line.find('#')));
  return {std::istream_iterator<std::string>(stream), {}};
}

/// The text of the entries above. Each is judged only when asked for, since a card may hold
/// anything in one that has no effect.
class Card {
 public:
  Card(TextReader& text, std::string name) : name_(std::move(name)) {
    Index line = 1;
    try {
      for (std::string block; !text.at_end(); ++line) take(words_of(text.line()), line, block);
    } catch (const Error& error) {
      refuse(line, error.what());
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw bad_input(name_ + ": " + cause);
  }

  /// Returns nothing if the entry is missing.
  std::optional<double> value(const Entry& entry) const {
    std::optional<double> earlier;
    for (auto [at, end] = found_.equal_range(entry.name); at != end; ++at) {
      const auto& [line, text] = at->second;
      const std::optional<double> value = to_fortran_real(text);
      if (!value) {
        refuse(line, fmt::format("{} is '{}', which is not one number{}", entry.name, text,
                                 lower_case(text) == "auto" ? "; no width is computed here" : ""));
      }
      if (*value < entry.range[0] || *value > entry.range[1]) {
        refuse(line, fmt::format("{} is {}, which is not from {:g} to {:g}", entry.name, text,
                                 entry.range[0], entry.range[1]));
      }
      if (earlier && earlier != value) {
        refuse(line, fmt::format("{} is given twice, as {} and {}", entry.name, *earlier, *value));
      }
      earlier = value;
    }
    return earlier;
  }

  /// Whether the entry is this number, to the 7 digits of MadGraph's cards.
  bool holds(const Entry& entry, double number) const {
    const auto at = found_.find(entry.name);
    return at != found_.end() &&
           std::abs(to_fortran_real(at->second.text).value_or(0) - number) < 1e-6 * number;
  }

 private:
  struct Value {
    Index line;
    std::string text;
  };

  [[noreturn]] void refuse(Index line, const std::string& cause) const {
    throw bad_input(fmt::format("{}, line {}: {}", name_, line, cause));
  }

  /// `block` is the one that the line lies in, which a heading changes.
  void take(const Words& words, Index line, std::string& block) {
    if (words.empty()) return;
    const std::string keyword = lower_case(words[0]);
    if (keyword == "block") {
      block = words.size() > 1 ? lower_case(words[1]) : "";
    } else if (keyword == "decay") {
      block.clear();  // branching ratios follow
      take_entry(keyword, Words(words.begin() + 1, words.end()), line);
    } else {
      take_entry(block, words, line);
    }
  }

  /// `words` are the index and what follows it.
  void take_entry(std::string_view block, const Words& words, Index line) {
    for (const Entry& entry : entries) {
      if (block != entry.block || words.empty() || to_real(words[0]) != entry.index) continue;
      found_.emplace(
          entry.name,
          Value{line, fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " "))});
    }
  }

  std::string name_;
  std::multimap<std::string_view, Value> found_;  ///< by the entry's name
};

/// GF / alpha, which the masses fix at tree level.
double fermi_over_alpha(double w_mass, double z_mass) {
  const double weak_sine_squared = 1 - w_mass * w_mass / (z_mass * z_mass);
  return pi / (std::sqrt(2.0) * w_mass * w_mass * weak_sine_squared);
}

/// Model takes the weak angle that is below 45 degrees.
bool is_possible_w_mass(double w_mass, double z_mass) {
  return z_mass / std::sqrt(2.0) < w_mass && w_mass < z_mass;
}

/// Beside the Z's mass, a card gives two of alpha, GF and the W's mass.
void take_couplings(const Card& card, Model& model) {
  std::optional<double> inverse_alpha = card.value(alpha_entry);
  const std::optional<double> fermi = card.value(fermi_entry);
  // SMEFTsim's cards have the W's mass in that entry, or else alpha itself.
  if (inverse_alpha && card.holds(w_mass_entry, *inverse_alpha)) inverse_alpha.reset();
  if (inverse_alpha && *inverse_alpha < 1) inverse_alpha = 1 / *inverse_alpha;
  if (inverse_alpha && fermi) {
    model.inverse_alpha = *inverse_alpha;
    model.fermi_constant = *fermi;
    return;
  }
  if (!inverse_alpha && !fermi) {
    card.refuse(fmt::format("{} and {} are missing", alpha_entry.name, fermi_entry.name));
  }
  const std::optional<double> w_mass = card.value(w_mass_entry);
  if (!w_mass) {
    card.refuse(fmt::format("{} is missing, and so is {}, which could replace it",
                            (fermi ? alpha_entry : fermi_entry).name, w_mass_entry.name));
  }
  if (!is_possible_w_mass(*w_mass, model.z_mass)) {
    card.refuse(fmt::format("{} is {}, which is not between MZ/sqrt(2) and MZ = {}",
                            w_mass_entry.name, *w_mass, model.z_mass));
  }
  const double ratio = fermi_over_alpha(*w_mass, model.z_mass);
  model.inverse_alpha = inverse_alpha ? *inverse_alpha : ratio / *fermi;
  model.fermi_constant = fermi ? *fermi : ratio / *inverse_alpha;
}

void require_physical(const Card& card, const Model& model) {
  const std::string inputs = fmt::format("1/alpha = {:g}, GF = {:g} and MZ = {:g}",
                                         model.inverse_alpha, model.fermi_constant, model.z_mass);
  if (model.mixing() > 0.25 && is_possible_w_mass(model.inverse_alpha, model.z_mass)) {
    card.refuse(fmt::format(
        "SMINPUTS 1 is {}, which is not 1/alpha: with this GF and MZ, that is at least {:.4g}. If "
        "it is the W's mass, give the same number as MASS 24",
        model.inverse_alpha, 4 * model.mixing() * model.inverse_alpha));
  }
  if (model.mixing() > 0.25) card.refuse(inputs + " give no real W mass");
  if (std::abs(model.left()) > 4 * pi) card.refuse(inputs + " give the Z a coupling of over 4 pi");
  if (model.z_width >= model.z_mass) {
    card.refuse(fmt::format("{} is not below MZ = {}", z_width_entry.name, model.z_mass));
  }
}

}  // namespace

Model read_param_card(TextReader& text, const std::string& name) {
  const Card card(text, name);
  std::optional<double> z_mass = card.value(z_mass_entry);
  if (!z_mass) z_mass = card.value(input_z_mass_entry);
  if (!z_mass) {
    card.refuse(
        fmt::format("{} is missing, and so is {}", z_mass_entry.name, input_z_mass_entry.name));
  }
  const std::optional<double> z_width = card.value(z_width_entry);
  if (!z_width) card.refuse(fmt::format("{} is missing", z_width_entry.name));

  Model model;
  model.z_mass = *z_mass;
  model.z_width = *z_width;
  take_couplings(card, model);
  require_physical(card, model);
  return model;
}

std::string param_card_of(const Model& model) {
  return fmt::format(
      "BLOCK SMINPUTS\n  1 {} # 1/alpha\n  2 {} # GF\nBLOCK MASS\n  23 {} # MZ\nDECAY 23 {}\n",
      model.inverse_alpha, model.fermi_constant, model.z_mass, model.z_width);
}

}  // namespace quartet::eemumu
