#include "apps/eemumu/original.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>

#include "apps/eemumu/results.hpp"
#include "apps/eemumu/variants/kernels.hpp"
#include "common/simd/widths.hpp"

namespace quartet::eemumu {
namespace {

constexpr const char* json_advice = "use --json FILE, which appends a record to that file";
constexpr const char* generator_advice =
    "use the default generator, Philox, with --seed and --space; or --common";
constexpr const char* rambo_advice = "RAMBO runs where the matrix elements do; use --space";

void refuse_missing_flag(const std::string& flag) {
  const std::map<std::string_view, const char*> advice{
      {"-j", json_advice},
      {"--curhst", generator_advice},
      {"--curdev", generator_advice},
      {"--hirhst", generator_advice},
      {"--hirdev", generator_advice},
      {"--rmbhst", rambo_advice},
      {"--rmbdev", rambo_advice},
      {"--bridge", "use --variant staged --page 1 for arrays by event, or --read for your own"},
      {"-d", "every run prints its checks, and -v its events"},
      {"--debug", "every run prints its checks, and -v its events"}};
  if (const auto found = advice.find(flag); found != advice.end()) {
    throw bad_input(fmt::format("madgraph4gpu's {} is not offered: {}", flag, found->second));
  }
}

/// The original's --json takes no value, so what follows it is one of its numbers or flags.
bool is_file_name(const std::string& text) {
  return text == "-" || (text.rfind('-', 0) != 0 && !to_real(text));
}

std::string rule(char mark) { return std::string(79, mark) + '\n'; }

template <class T>
std::string line(std::string_view label, const T& value) {
  return fmt::format("{:<27} = {}\n", label, value);
}

std::string single(double value, std::string_view unit) {
  return fmt::format("( {:.6e}{:16} )  {}", value, "", unit);
}

std::string with_error(double value, double error) {
  return fmt::format("( {:.6e} +- {:.6e} )  GeV^0", value, error);
}

std::string interval(double least, double most, std::string_view unit) {
  return fmt::format("[ {:.6e} ,  {:.6e} ]  {}", least, most, unit);
}

std::string set_up_lines(const Problem& problem, const Record& record) {
  const Config& config = record.config;
  const bool on_gpu = config.space.on_device;
  const char* const precision = config.precision == Precision::float64 ? "DOUBLE" : "FLOAT";
  const char* const generator = problem.options.common ? "COMMON" : "PHILOX";
  const Index page = property_named<Index>(record.tuning, "page");
  const std::string layout = fmt::format("AOSOA[{}]{}", page, page == 1 ? " == AOS" : "");
  const int lanes = simd::lanes_of(config.simd_bits, bytes_of(config.precision));
  std::string back_end = on_gpu ? config.space.name : "cpp";
  for (char& letter : back_end) letter = static_cast<char>(std::toupper(letter));
  return line("Process", "SIGMA_SM_EPEM_MUPMUM_" + back_end + " [Quartet]") +
         line("NumBlocksPerGrid", problem.blocks) +
         line("NumThreadsPerBlock", problem.threads_per_block) +
         line("NumIterations", problem.iterations()) + rule('-') +
         line("Workflow summary",
              fmt::format("{}:{}+{}+{}", config.space.name, precision, generator,
                          name_of(problem.source.phase_space, phase_space_names))) +
         line("FP precision", fmt::format("{} (NaN/abnormal={}, zero={})", precision,
                                          property_named<Index>(record.result, "abnormal"),
                                          property_named<Index>(record.result, "zeros"))) +
         line("Complex type", "QUARTET::COMPLEX") + line("RanNumb memory layout", layout) +
         line("Momenta memory layout", layout) +
         line("Internal loops fptype_sv",
              lanes == 1 ? std::string("SCALAR (no SIMD)")
                         : fmt::format("VECTOR[{}] ({}bit)", lanes, config.simd_bits)) +
         line("Random number generation",
              fmt::format("{} RANDOM {}", generator, on_gpu ? "DEVICE" : "HOST")) +
         (!on_gpu && !config.space.is_serial() ? line("OMP threads", config.threads) : "") +
         line("HelicityComb Good/Tot", "4/16");
}

KernelFigures figures_of(const Record& record, std::string_view name) {
  for (const KernelFigures& kernel : record.timing.kernels) {
    if (kernel.name == name) return kernel;
  }
  return {};
}

std::string time_lines(const Problem& problem, const Record& record) {
  const auto seconds = [&](const char* kernel) { return figures_of(record, kernel).seconds; };
  const double random = seconds(random_kernel);
  const double rambo = seconds(phase_space_kernel) + seconds(copy_momenta_kernel);
  const double kernel = seconds(matrix_element_kernel);
  const double elements = kernel + seconds(copy_values_kernel);
  const auto batches = static_cast<double>(figures_of(record, matrix_element_kernel).calls);
  const auto time = [](const char* label, double value) {
    return line(label, single(value, "sec"));
  };
  const auto extremes = [&](const char* label, const char* property) {
    const auto& range = property_named<std::vector<double>>(record.result, property);
    return line(label, interval(range[0], range[1], "sec"));
  };
  const auto rate = [&](const char* label, double value) {
    return line(label, single(record.items / value, "sec^-1"));
  };
  return line("NumberOfEntries", problem.iterations()) +
         time("TotalTime[Rnd+Rmb+ME] (123)", random + rambo + elements) +
         time("TotalTime[Rambo+ME]    (23)", rambo + elements) +
         time("TotalTime[RndNumGen]    (1)", random) + time("TotalTime[Rambo]        (2)", rambo) +
         time("TotalTime[MatrixElems]  (3)", elements) +
         time("MeanTimeInMatrixElems", elements / batches) +
         extremes("[Min,Max]TimeInMatrixElems", batch_seconds_properties[1]) +
         time("TotalTime[MECalcOnly]  (3a)", kernel) +
         time("MeanTimeInMECalcOnly", kernel / batches) +
         extremes("[Min,Max]TimeInMECalcOnly", batch_seconds_properties[0]) + rule('-') +
         line("TotalEventsComputed", problem.events) +
         rate("EvtsPerSec[Rnd+Rmb+ME](123)", random + rambo + elements) +
         rate("EvtsPerSec[Rmb+ME]     (23)", rambo + elements) +
         rate("EvtsPerSec[MatrixElems] (3)", elements) +
         rate("EvtsPerSec[MECalcOnly] (3a)", kernel);
}

/// The original's table of timers, without the steps that are not part of a solve here. As there,
/// the total of a phase takes the timers whose names start with its number.
std::string timer_lines(const Record& record) {
  const std::map<std::string_view, const char*> timers{
      {"1b GenRnGen", random_kernel},       {"2b RamboFin", phase_space_kernel},
      {"2d CpDTHmom", copy_momenta_kernel}, {"3a SigmaKin", matrix_element_kernel},
      {"3b CpDTHmes", copy_values_kernel},  {"4@ UpdtStat", statistics_kernel}};
  const auto row = [&](std::string_view name, std::initializer_list<std::string_view> phases) {
    double seconds = 0;
    for (const auto& [timer, kernel] : timers) {
      for (const std::string_view phase : phases) {
        if (timer.rfind(phase, 0) == 0) seconds += figures_of(record, kernel).seconds;
      }
    }
    return fmt::format("{:<11} : {:12.6f} sec\n", name, seconds);
  };
  std::string text;
  for (const auto& [timer, kernel] : timers) {
    if (figures_of(record, kernel).calls > 0) text += row(timer, {timer});
  }
  return text + row("TOTAL", {"1", "2", "3", "4"}) + row("TOTAL (123)", {"1", "2", "3"}) +
         row("TOTAL  (23)", {"2", "3"}) + row("TOTAL   (1)", {"1"}) + row("TOTAL   (2)", {"2"}) +
         row("TOTAL   (3)", {"3"}) + row("TOTAL  (3a)", {"3a"});
}

std::string statistics_lines(const Problem& problem, const Properties& result) {
  const auto real = [&](const char* name) { return property_named<double>(result, name); };
  // RAMBO gives every pair of massless particles this weight, and reports its logarithm.
  const double weight = std::log(pi / 2);
  return line("NumMatrixElems(notAbnormal)",
              problem.events - property_named<Index>(result, "abnormal")) +
         line("MeanMatrixElemValue", with_error(real("mean"), real("error"))) +
         line("[Min,Max]MatrixElemValue", interval(real("min"), real("max"), "GeV^0")) +
         line("StdDevMatrixElemValue", single(real("stddev"), "GeV^0")) +
         line("MeanWeight", with_error(weight, 0)) +
         line("[Min,Max]Weight", interval(weight, weight, "GeV^0")) +
         line("StdDevWeight", single(0, "GeV^0"));
}

}  // namespace

std::vector<std::string> translate_original(std::vector<std::string> arguments) {
  bool performance = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    refuse_missing_flag(flag);
    if (flag == "--json" && (i + 1 == arguments.size() || !is_file_name(arguments[i + 1]))) {
      throw bad_input(std::string("unlike madgraph4gpu's, --json needs a name: ") + json_advice);
    }
    performance |= flag == "-p" || flag == "--performance" || flag == "-pv" || flag == "-vp";
  }
  if (performance) arguments.insert(arguments.begin(), {"--variant", "staged"});
  return arguments;
}

std::string original_summary(const Problem& problem, const Record& record) {
  return "\n" + rule('*') + set_up_lines(problem, record) + rule('-') +
         time_lines(problem, record) + rule('*') + statistics_lines(problem, record.result) +
         rule('*') + timer_lines(record) + rule('*');
}

std::string original_parameters(const Model& model) {
  const auto parameter = [](const char* name, double value) {
    return fmt::format("{:>20} = {:.6e}\n", name, value);
  };
  return parameter("aEWM1", model.inverse_alpha) + parameter("mdl_Gf", model.fermi_constant) +
         parameter("mdl_MZ", model.z_mass) + parameter("mdl_WZ", model.z_width);
}

std::string original_event(const EvaluatedEvent& evaluated) {
  std::string text = "Momenta:\n";
  int number = 0;
  for (const Momentum<double>& p : evaluated.event.p) {
    text += fmt::format("{:4}{:14.6e}{:14.6e}{:14.6e}{:14.6e}\n", ++number, p.e, p.x, p.y, p.z);
  }
  return text + rule('-') + fmt::format(" Matrix element = {:.6g} GeV^0\n", evaluated.value) +
         rule('-');
}

}  // namespace quartet::eemumu
