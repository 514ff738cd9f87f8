#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/index.hpp"
#include "common/base/parse.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace quartet {

/// Declares and parses options. It hides CLI11, which takes seconds to compile in every file.
/// A target may be a plain value or a std::optional, and must outlive parse().
class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& summary);
  ~CommandLine();

  /// Lists the options that are declared from here on under this heading in the help.
  void start_group(std::string heading) { group_ = std::move(heading); }

  /// Declares an option with one value. If `store` throws an Error, the option's name is put before
  /// its message.
  void add(const std::string& name, const std::string& value_name, const std::string& help,
           std::function<void(const std::string&)> store);

  void add_flag(const std::string& name, const std::string& help, bool& target);

  void add_file(const std::string& name, const std::string& help, std::string& target);

  /// Collects the arguments that belong to no option.
  void add_positionals(const std::string& name, const std::string& help,
                       std::vector<std::string>& target);

  template <class Target>
  void add_count(const std::string& name, const std::string& help, Target& target, Index least,
                 Index most) {
    add(name, "N", help, [&target, least, most](const std::string& text) {
      target = parse_count(text, least, most);
    });
  }

  /// Declares an option whose value is one of `names`, which are in the order of Enum's values.
  template <class Enum, class Target, std::size_t Count>
  void add_choice(const std::string& name, const std::string& help, Target& target,
                  const std::array<std::string_view, Count>& names) {
    const std::vector<std::string_view> choices(names.begin(), names.end());
    add(name, alternatives(choices), help, [&target, choices](const std::string& text) {
      target = static_cast<Enum>(parse_choice(text, choices));
    });
  }

  /// Stores the arguments' values. If an option is given twice, the last value counts.
  void parse(const std::vector<std::string>& arguments);

  /// After parse(): whether the user gave an option such as "--depth", or one with a value, such as
  /// "--integrator rkl2".
  bool was_given(const std::string& option) const;

  std::string help() const;

  /// Joins the names as "a|b|c".
  static std::string alternatives(const std::vector<std::string_view>& names);

 private:
  std::unique_ptr<CLI::App> parser_;
  std::string group_ = "Options";
};

}  // namespace quartet
