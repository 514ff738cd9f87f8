#include "apps/eemumu/files/les_houches.hpp"

#include <HepMC3/LHEF.h>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "apps/eemumu/files/fortran_real.hpp"
#include "common/error.hpp"
#include "common/io/staged_file.hpp"
#include "common/io/text_reader.hpp"

namespace quartet::eemumu {
namespace {

// In our order of particles.
constexpr std::array<int, 4> particle_codes{-11, 11, -13, 13};
constexpr std::array<int, 4> statuses{-1, -1, 1, 1};
constexpr std::array<const char*, 4> particle_names{"e+", "e-", "mu+", "mu-"};

/// Relative to the energy. It lets numbers of 7 digits pass.
constexpr double shell_tolerance = 1e-6;
constexpr double most_particles = 10000;
constexpr int block_bytes = 1 << 20;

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

/// Nothing before the events bears on their matrix elements.
void skip_heading(TextReader& text) {
  for (std::string_view tag; (tag = next_tag(text)) != "/init";) {
    if (tag.empty()) throw bad_input("it ends before </init>");
    if (tag == "eventfile") throw bad_input("it lists other files; read each of them");
  }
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
  for (int i = 0; i < particles; ++i) {
    const double code = next_number(text);
    const double status = next_number(text);
    skip_columns(text, 4);  // mothers and colours
    Momentum<double> p{};
    for (double* part : {&p.x, &p.y, &p.z, &p.e}) *part = next_number(text);
    skip_columns(text, 3);  // mass, lifetime and spin
    if (std::abs(status) != 1) continue;
    (status < 0 ? incoming : outgoing).push_back(code);
    for (int k = 0; k < 4; ++k) {
      if (code != particle_codes[k] || status != statuses[k]) continue;
      event.p[k] = p;
      ++found[k];
    }
  }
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

Event<double> put_on_shell(Event<double> event) {
  auto& p = event.p;
  for (int k = 0; k < 4; ++k) {
    const double length = std::hypot(p[k].x, p[k].y, p[k].z);
    if (!(p[k].e > 0 && std::abs(p[k].e - length) <= shell_tolerance * p[k].e)) {
      throw bad_input(fmt::format("the {} is off the massless shell: E = {:.9g}, but |p| = {:.9g}",
                                  particle_names[k], p[k].e, length));
    }
    p[k].e = length;
  }
  using M = Momentum<double>;
  const double total = p[0].e + p[1].e;
  for (const auto part : {&M::e, &M::x, &M::y, &M::z}) {
    const double lost = std::abs(p[0].*part + p[1].*part - p[2].*part - p[3].*part);
    if (lost <= 2 * shell_tolerance * total) continue;
    throw bad_input(fmt::format("four-momentum is not conserved, by {:.3g} GeV", lost));
  }
  const double s = 2 * (p[0].e * p[1].e - p[0].x * p[1].x - p[0].y * p[1].y - p[0].z * p[1].z);
  if (!(s >= (1 - shell_tolerance) * least_energy * least_energy &&
        total <= (1 + shell_tolerance) * most_energy)) {
    throw bad_input(
        fmt::format("its energy is not from {:g} to {:g} GeV", least_energy, most_energy));
  }
  return event;
}

/// Files may have been joined, so another heading may follow the closing tag.
void read_events(TextReader& text, Index part, Index parts, FileEvents& events) {
  bool closed = false;
  for (std::string_view tag; !(tag = next_tag(text)).empty();) {
    if (tag == "event") {
      closed = false;
      text.skip_past(">");
      if (events.count % parts == part) {
        events.share.push_back(put_on_shell(external_particles(text)));
      }
      skip_rest_of_event(text);
      ++events.count;
    } else if (tag == "/LesHouchesEvents") {
      closed = text.skip_past(">");
    } else if (tag == "LesHouchesEvents") {
      if (!std::exchange(closed, false)) break;
      skip_heading(text);
    } else if (tag == "/event") {
      throw bad_input("its <event> is missing");
    } else if (tag == "eventgroup") {
      throw bad_input("event groups are not supported");
    }
  }
  if (!closed) throw bad_input("the file ends here, without </LesHouchesEvents>");
}

}  // namespace

FileEvents read_les_houches(const std::string& path, Index part, Index parts) {
  const File file = File::open_to_read(path);
  FileEvents events;
  bool in_heading = true;
  try {
    TextReader text(file);
    if (!text.skip_past("<LesHouchesEvents")) throw bad_input("it has no <LesHouchesEvents> tag");
    skip_heading(text);
    in_heading = false;
    read_events(text, part, parts, events);
  } catch (const Error& error) {
    const std::string place = in_heading ? "" : fmt::format(", event {}", events.count + 1);
    throw bad_input(fmt::format("{}{}: {}", path, place, error.what()));
  }
  if (events.count == 0) throw bad_input(path + " has no events");
  return events;
}

struct LesHouchesWriter::State {
  explicit State(const std::string& path) : staged(path) {}

  void flush() {
    staged.file().write(text.str());
    text.str("");
  }

  StagedFile staged;
  std::ostringstream text;
  std::optional<LHEF::Writer> writer{std::in_place, text};
  std::string event_opening;
};

LesHouchesWriter::LesHouchesWriter(const std::string& path, const RunHeader& header)
    : state_(std::make_unique<State>(path)) {
  LHEF::HEPRUP& run = state_->writer->heprup;
  run.dprec = std::numeric_limits<double>::max_digits10;
  run.IDBMUP = {particle_codes[0], particle_codes[1]};
  run.EBMUP = {header.energy / 2, header.energy / 2};
  run.IDWTUP = 3;  // all events weigh the same
  run.resize(1);
  run.XSECUP[0] = header.cross_section_pb;
  run.XERRUP[0] = header.error_pb;
  run.XMAXUP[0] = 1;
  run.LPRUP[0] = 1;
  state_->writer->init();
  // Particles, process, weight, scale, and the couplings of QED and QCD.
  state_->event_opening = fmt::format("<event>\n 4 1 1 {} {} 0\n", header.energy, header.alpha);
}

LesHouchesWriter::~LesHouchesWriter() = default;

void LesHouchesWriter::add(const Event<double>& event) {
  std::array<char, 1024> lines;  // a double takes at most 24 characters
  char* end = lines.data();
  for (int k = 0; k < 4; ++k) {
    const Momentum<double>& p = event.p[k];
    // No colour, mass or lifetime, and an unknown spin.
    end = fmt::format_to(end, FMT_COMPILE(" {} {} {} 0 0 {} {} {} {} 0 0 9\n"), particle_codes[k],
                         statuses[k], statuses[k] > 0 ? "1 2" : "0 0", p.x, p.y, p.z, p.e);
  }
  state_->text << state_->event_opening << std::string_view(lines.data(), end - lines.data())
               << "</event>\n";
  if (state_->text.tellp() > block_bytes) state_->flush();
}

void LesHouchesWriter::commit() {
  state_->writer.reset();  // closes the root tag
  state_->flush();
  state_->staged.commit();
}

}  // namespace quartet::eemumu
