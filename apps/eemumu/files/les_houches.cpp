#include "apps/eemumu/files/les_houches.hpp"

#include <HepMC3/LHEF.h>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <sstream>
#include <utility>

#include "apps/eemumu/files/massless.hpp"
#include "apps/eemumu/files/param_card.hpp"
#include "apps/eemumu/files/streams.hpp"
#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet::eemumu {
namespace {

// The PDG codes and the statuses of the e+, e-, mu+ and mu-, in that order.
constexpr std::array<int, 4> particle_codes{-11, 11, -13, 13};
constexpr std::array<int, 4> statuses{-1, -1, 1, 1};

constexpr int photon_code = 22;
constexpr int beam_status = -9;
constexpr double most_particles = 10000;

/// Steps over the name of the next tag outside comments, such as "/event". Empty at the end.
std::string_view next_tag(TextReader& text) {
  while (text.skip_past("<")) {
    if (text.accept("!--")) {
      text.skip_past("-->");
    } else if (text.accept("![CDATA[")) {
      text.skip_past("]]>");
    } else {
      const std::string_view name = text.take_while([](char letter) {
        return letter == '/' || std::isalnum(static_cast<unsigned char>(letter)) != 0;
      });
      if (!name.empty()) return name;
    }
  }
  return {};
}

/// Returns what follows "<slha", up to the closing tag. Comments in a card may hold any character.
std::string card_text(TextReader& text) {
  const std::string_view attributes = text.take_while([](char letter) { return letter != '>'; });
  if (!attributes.empty() && attributes.back() == '/') return "";
  text.accept(">");
  std::string card;
  while (!text.accept("</slha") && !text.accept("</SLHA")) {
    if (text.at_end()) throw bad_input("it ends before </slha>");
    if (text.accept("<![CDATA[") || text.accept("]]>")) continue;
    if (text.accept("<!--")) {
      text.skip_past("-->");
    } else if (text.accept("<") || text.accept("]")) {
      card += '?';  // part of no number
    } else {
      card += text.take_while([](char letter) { return letter != '<' && letter != ']'; });
    }
  }
  return card;
}

Model model_of(std::string card) {
  if (lower_case(card).find("block") == std::string::npos) return {};
  TextReader text([&] { return std::exchange(card, ""); });
  try {
    return read_param_card(text, "its <slha> card");
  } catch (const Error& error) {
    throw bad_input(fmt::format("{}; or give a card with --param-card", error.what()));
  }
}

/// Of all that comes before the events, only the card bears on their matrix elements.
Model read_heading(TextReader& text, const std::optional<Model>& chosen) {
  std::string card;
  for (std::string_view tag; (tag = next_tag(text)) != "/init";) {
    if (tag.empty()) throw bad_input("it ends before </init>");
    if (tag == "eventfile") throw bad_input("it lists other files; read each of them");
    if (!chosen && (tag == "slha" || tag == "SLHA")) card += card_text(text) + '\n';
  }
  return chosen ? *chosen : model_of(std::move(card));
}

std::string_view next_column(TextReader& text) {
  text.skip_while([](char letter) { return is_blank(letter); });
  const std::string_view column =
      text.take_while([](char letter) { return !is_blank(letter) && letter != '<'; });
  if (column.empty()) throw bad_input("it is cut off, or lacks some numbers");
  return column;
}

void skip_columns(TextReader& text, int count) {
  for (int i = 0; i < count; ++i) next_column(text);
}

double next_number(TextReader& text) {
  const std::string_view column = next_column(text);
  if (const auto value = to_fortran_real(column)) return *value;
  throw bad_input(fmt::format("cannot parse '{}' as a finite number", column.substr(0, 40)));
}

/// Reads the numbers that follow <event>.
Event<double> external_particles(TextReader& text) {
  const double particles = next_number(text);
  if (particles < 0 || particles > most_particles || particles != std::floor(particles)) {
    throw bad_input(fmt::format("it claims {} particles", particles));
  }
  skip_columns(text, 5);  // process, weight, scale and couplings
  std::vector<double> incoming;
  std::vector<double> outgoing;
  std::array<int, 4> found{};
  Event<double> event{};
  bool lists_beams = false;
  for (int i = 0; i < particles; ++i) {
    const double code = next_number(text);
    const double status = next_number(text);
    skip_columns(text, 4);  // mothers and colours
    Momentum<double> p{};
    for (double* part : {&p.x, &p.y, &p.z, &p.e}) *part = next_number(text);
    skip_columns(text, 3);  // mass, lifetime and spin
    lists_beams |= status == beam_status;
    if (std::abs(status) != 1) continue;
    (status < 0 ? incoming : outgoing).push_back(code);
    for (int k = 0; k < 4; ++k) {
      if (code != particle_codes[k] || status != statuses[k]) continue;
      event.p[k] = p;
      ++found[k];
    }
  }
  // With the beams come the photons that they radiated before the collision. Any that the muons
  // radiated will show as lost momentum.
  if (lists_beams) {
    outgoing.erase(std::remove(outgoing.begin(), outgoing.end(), photon_code), outgoing.end());
  }
  if (incoming.empty()) throw bad_input("it has no incoming particles, of status -1");
  if (found != std::array{1, 1, 1, 1} || incoming.size() + outgoing.size() != 4) {
    throw bad_input(fmt::format("it is {} > {}, not e+ e- > mu+ mu- (-11 11 > -13 13)",
                                fmt::join(incoming, " "), fmt::join(outgoing, " ")));
  }
  return event;
}

void skip_rest_of_event(TextReader& text) {
  for (std::string_view tag; (tag = next_tag(text)) != "/event";) {
    if (tag.empty() || tag == "event") throw bad_input("its </event> is missing");
  }
}

/// Files may have been joined, so another heading may follow the closing tag.
void read_events(TextReader& text, const std::optional<Model>& chosen, Index part, Index parts,
                 FileEvents& events) {
  bool closed = false;
  for (std::string_view tag; !(tag = next_tag(text)).empty();) {
    if (tag == "event") {
      closed = false;
      text.skip_past(">");
      if (events.count % parts == part) {
        events.share.push_back(project_to_massless(external_particles(text)));
      }
      skip_rest_of_event(text);
      ++events.count;
    } else if (tag == "/LesHouchesEvents") {
      closed = text.skip_past(">");
    } else if (tag == "LesHouchesEvents") {
      if (!std::exchange(closed, false)) break;
      if (read_heading(text, chosen) == events.model) continue;
      throw bad_input("a joined file with another card starts here; give one with --param-card");
    } else if (tag == "/event") {
      throw bad_input("its <event> is missing");
    } else if (tag == "eventgroup") {
      throw bad_input("event groups are not supported");
    }
  }
  if (!closed) throw bad_input("the file ends here, without </LesHouchesEvents>");
}

void write_particles(OutputStream& output, const Event<double>& event) {
  std::array<char, 1024> lines;  // a double takes at most 24 characters
  char* end = lines.data();
  for (int k = 0; k < 4; ++k) {
    const Momentum<double>& p = event.p[k];
    // The particles have no colour, mass or lifetime, and an unknown spin.
    end = fmt::format_to(end, FMT_COMPILE(" {} {} {} 0 0 {} {} {} {} 0 0 9\n"), particle_codes[k],
                         statuses[k], statuses[k] > 0 ? "1 2" : "0 0", p.x, p.y, p.z, p.e);
  }
  output.write(std::string_view(lines.data(), end - lines.data()));
}

}  // namespace

FileEvents read_les_houches(TextReader& text, const std::string& name,
                            const std::optional<Model>& chosen, Index part, Index parts) {
  FileEvents events;
  bool in_heading = true;
  try {
    if (!text.skip_past("<LesHouchesEvents")) throw bad_input("it has no <LesHouchesEvents> tag");
    events.model = read_heading(text, chosen);
    in_heading = false;
    read_events(text, chosen, part, parts, events);
  } catch (const Error& error) {
    const std::string place = in_heading ? "" : fmt::format(", event {}", events.count + 1);
    throw bad_input(fmt::format("{}{}: {}", name, place, error.what()));
  }
  if (events.count == 0) throw bad_input(name + " has no events");
  return events;
}

void write_les_houches(const std::string& path, const RunHeader& header,
                       const std::function<void(const EventSink&)>& produce) {
  OutputStream output(path);
  std::ostringstream text;
  {
    LHEF::Writer writer(text);  // its destructor writes the closing tag
    LHEF::HEPRUP& run = writer.heprup;
    run.dprec = std::numeric_limits<double>::max_digits10;
    run.IDBMUP = {particle_codes[0], particle_codes[1]};
    run.EBMUP = {header.energy / 2, header.energy / 2};
    run.IDWTUP = 3;  // all events weigh the same
    run.resize(1);
    run.XSECUP[0] = header.cross_section_pb;
    run.XERRUP[0] = header.error_pb;
    run.XMAXUP[0] = 1;
    run.LPRUP[0] = 1;
    writer.headerBlock() << "<slha>\n" << param_card_of(header.model) << "</slha>\n";
    writer.init();
    output.write(text.str());
    text.str("");
  }
  // The line gives the number of particles, the process, the weight, the scale, and two couplings.
  const std::string opening =
      fmt::format("<event>\n 4 1 1 {} {} 0\n", header.energy, 1 / header.model.inverse_alpha);
  produce([&](const Event<double>& event) {
    output.write(opening);
    write_particles(output, event);
    output.write("</event>\n");
  });
  output.write(text.str());
  output.commit();
}

}  // namespace quartet::eemumu
