#include "common/base/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "common/base/error.hpp"

namespace quartet {

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : parser_(std::make_unique<CLI::App>(summary, program)) {
  parser_->set_help_flag();  // --help is an ordinary flag, so that one rank answers it
  parser_->allow_extras();   // reported below, in the order typed
  parser_->get_formatter()->column_width(34);
}

CommandLine::~CommandLine() = default;

void CommandLine::add(const std::string& name, const std::string& value_name,
                      const std::string& help, std::function<void(const std::string&)> store) {
  const auto store_or_explain = [name, store = std::move(store)](const std::string& text) {
    naming_errors(name, [&] { store(text); });
  };
  parser_->add_option_function<std::string>(name, store_or_explain, help)
      ->type_name(value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->group(group_);
}

void CommandLine::add_flag(const std::string& name, const std::string& help, bool& target) {
  parser_->add_flag(name, target, help)->group(group_);
}

void CommandLine::add_file(const std::string& name, const std::string& help, std::string& target) {
  add(name, "FILE", help, [&target](const std::string& text) {
    // The second case is a forgotten name, which would swallow the next option.
    if (text.empty() || text.rfind("--", 0) == 0) {
      throw bad_input(fmt::format("expected a file name, not '{}'", text));
    }
    target = text;
  });
}

void CommandLine::add_positionals(const std::string& name, const std::string& help,
                                  std::vector<std::string>& target) {
  parser_->add_option(name, target, help)->type_name("");
}

void CommandLine::parse(const std::vector<std::string>& arguments) {
  try {
    parser_->parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    throw bad_input(error.what());
  }
  if (const auto unknown = parser_->remaining(); !unknown.empty()) {
    throw bad_input(fmt::format("unknown argument '{}'; --help lists the options", unknown[0]));
  }
}

bool CommandLine::was_given(const std::string& option) const {
  const std::size_t gap = option.find(' ');
  const auto& values = parser_->get_option(option.substr(0, gap))->results();
  if (values.empty()) return false;
  return gap == std::string::npos || lower_case(values.back()) == option.substr(gap + 1);
}

std::string CommandLine::help() const { return parser_->help(); }

std::string CommandLine::alternatives(const std::vector<std::string_view>& names) {
  return fmt::format("{}", fmt::join(names, "|"));
}

}  // namespace quartet
