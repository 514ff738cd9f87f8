#include "apps/eemumu/files/les_houches.hpp"

#include <HepMC3/LHEF.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "apps/eemumu/files/text_lines.hpp"
#include "common/error.hpp"
#include "common/io/staged_file.hpp"

namespace quartet::eemumu {
namespace {

// In our order of particles.
constexpr std::array<long, 4> particle_codes{-11, 11, -13, 13};
constexpr std::array<int, 4> statuses{-1, -1, 1, 1};
constexpr std::array<const char*, 4> particle_names{"e+", "e-", "mu+", "mu-"};

/// Relative to the energy. It lets numbers of 7 digits pass.
constexpr double shell_tolerance = 1e-6;
constexpr long most_particles = 10000;

/// The file as LHEF::Reader needs it: starting at its root tag, with plain line ends and exponents.
/// It also counts the events that open, because the reader drops a broken one in silence.
class TidyLines : public std::streambuf {
 public:
  explicit TidyLines(const std::string& path) : lines_(path) {
    while (!contains("<LesHouchesEvents")) {
      if (!lines_.next(line_)) throw bad_input(path + " has no <LesHouchesEvents> tag");
    }
    std::replace(line_.begin(), line_.end(), '\'', '"');
    offer();
  }

  Index take_opened() { return std::exchange(opened_, 0); }

 private:
  int_type underflow() override {
    if (!lines_.next(line_)) return traits_type::eof();
    std::size_t body = 0;  // where the text after a tag starts
    if (contains("<event>") || contains("<event ")) {
      ++opened_;
      count_follows_ = true;
      body = std::min(line_.find('>', line_.find("<event")), line_.size() - 1) + 1;
    }
    if (count_follows_ && line_.find_first_not_of(" \t", body) != std::string::npos) {
      count_follows_ = false;  // the reader would allocate for any count
      const long count = std::strtol(line_.c_str() + body, nullptr, 10);
      if (count < 0 || count > most_particles) {
        throw bad_input(fmt::format("it claims {} particles", count));
      }
    }
    if (!contains("<")) line_ = with_e_exponents(std::move(line_));
    offer();
    return traits_type::to_int_type(line_[0]);
  }

  bool contains(std::string_view text) const { return line_.find(text) != std::string::npos; }

  void offer() {
    line_ += '\n';
    setg(line_.data(), line_.data(), line_.data() + line_.size());
  }

  TextLines lines_;
  std::string line_;
  Index opened_ = 0;
  bool count_follows_ = false;
};

Event<double> external_particles(const LHEF::HEPEUP& record) {
  if (record.isGroup) throw bad_input("event groups are not supported");
  std::vector<long> incoming;
  std::vector<long> outgoing;
  std::array<int, 4> found{};
  Event<double> event{};
  for (int i = 0; i < record.NUP; ++i) {
    if (std::abs(record.ISTUP[i]) != 1) continue;
    (record.ISTUP[i] < 0 ? incoming : outgoing).push_back(record.IDUP[i]);
    for (int k = 0; k < 4; ++k) {
      if (record.IDUP[i] != particle_codes[k] || record.ISTUP[i] != statuses[k]) continue;
      const std::vector<double>& p = record.PUP[i];
      event.p[k] = {p[3], p[0], p[1], p[2]};
      ++found[k];
    }
  }
  if (found != std::array{1, 1, 1, 1} || incoming.size() + outgoing.size() != 4) {
    throw bad_input(fmt::format("it is {} > {}, not e+ e- > mu+ mu- (-11 11 > -13 13)",
                                fmt::join(incoming, " "), fmt::join(outgoing, " ")));
  }
  return event;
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

}  // namespace

void read_les_houches(const std::string& path,
                      const std::function<void(const Event<double>&)>& visit) {
  TidyLines lines(path);
  std::istream stream(&lines);
  stream.exceptions(std::ios::badbit);
  Index number = 0;
  try {
    LHEF::Reader reader(stream);
    if (!reader.heprup.eventfiles.empty())
      throw bad_input("it lists other files; read each of them");
    lines.take_opened();
    for (number = 1; reader.readEvent(); ++number) {
      const Event<double> event = external_particles(reader.hepeup);
      if (lines.take_opened() > 1) throw bad_input("its </event> is missing, or not on a new line");
      visit(put_on_shell(event));
      reader.outsideBlock.clear();
    }
    if (lines.take_opened() > 0) throw bad_input("it is cut off or malformed");
    if (reader.outsideBlock.find("</LesHouchesEvents>") == std::string::npos) {
      throw bad_input("the file ends here, without </LesHouchesEvents>");
    }
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw bad_input(number == 0 ? fmt::format("{}: {}", path, error.what())
                                : fmt::format("{}, event {}: {}", path, number, error.what()));
  }
  if (number == 1) throw bad_input(path + " has no events");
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

  LHEF::HEPEUP& record = state_->writer->hepeup;
  record.heprup = &run;
  record.resize(4);
  record.IDPRUP = 1;
  record.XWGTUP = 1;
  record.SCALUP = header.energy;
  record.AQEDUP = header.alpha;
  record.scales = LHEF::Scales(header.energy, 4);
  for (int k = 0; k < 4; ++k) {
    record.IDUP[k] = particle_codes[k];
    record.ISTUP[k] = statuses[k];
    if (statuses[k] > 0) record.MOTHUP[k] = {1, 2};
    record.SPINUP[k] = 9;  // unknown
  }
}

LesHouchesWriter::~LesHouchesWriter() = default;

void LesHouchesWriter::add(const Event<double>& event) {
  for (int k = 0; k < 4; ++k) {
    const Momentum<double>& p = event.p[k];
    state_->writer->hepeup.PUP[k] = {p.x, p.y, p.z, p.e, 0};
  }
  state_->writer->writeEvent();
  constexpr int block_bytes = 1 << 20;
  if (state_->text.tellp() > block_bytes) state_->flush();
}

void LesHouchesWriter::commit() {
  state_->writer.reset();  // closes the root tag
  state_->flush();
  state_->staged.commit();
}

}  // namespace quartet::eemumu
