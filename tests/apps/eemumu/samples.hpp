#pragma once

// Small input files.

#include <fmt/format.h>

#include <array>
#include <string>
#include <utility>

#include "apps/eemumu/files/text_reader.hpp"
#include "tests/apps/eemumu/reference_points.hpp"

namespace quartet::eemumu {

inline constexpr const char* plain_card = R"(BLOCK MASS
  23 9.118800e+01 # MZ
  25 1.250000e+02
BLOCK SMINPUTS
  1 1.325070e+02
  2 1.166390e-05
  3 1.180000e-01
DECAY 23 2.441404e+00
DECAY 24 2.047600e+00
)";

inline constexpr const char* lep_card = R"(Block SMINPUTS
 1 127.9
 2 1.16637e-5
Block MASS
 23 91.1876
DECAY 23 2.4952
)";

/// Replaces every occurrence.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// With the particles in that order, after an intermediate Z.
inline std::string lhe_event(const Event<double>& event,
                             const std::array<int, 4>& order = {0, 1, 2, 3}) {
  constexpr std::array<const char*, 4> kinds{"-11 -1", "11 -1", "-13 1", "13 1"};
  std::string text = "<event>\n5 1 1.0 91.0 0.0075 0.118\n23 2 1 2 0 0 0 0 0 91 91 0 9\n";
  for (const int k : order) {
    const Momentum<double>& p = event.p[k];
    text += fmt::format("{} 0 0 0 0 {:.16e} {:.16e} {:.16e} {:.16e} 0 0 9\n", kinds[k], p.x, p.y,
                        p.z, p.e);
  }
  return text + "</event>\n";
}

inline std::string lhe_file(const std::string& events, const std::string& card = "") {
  return "<LesHouchesEvents version=\"3.0\">\n" +
         (card.empty() ? "" : "<header>\n<slha>\n" + card + "</slha>\n</header>\n") +
         "<init>\n-11 11 750 750 0 0 0 0 3 1\n1 0 1 1\n</init>\n" + events +
         "</LesHouchesEvents>\n";
}

inline TextReader reader_of(const std::string& text) {
  return TextReader([rest = text]() mutable { return std::exchange(rest, ""); });
}

inline std::string reference_lhe_file() {
  std::string events;
  for (const EvaluatedEvent& point : reference_points) events += lhe_event(point.event);
  return lhe_file(events);
}

}  // namespace quartet::eemumu
