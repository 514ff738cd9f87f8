#pragma once

// Reading what Linux publishes under /proc and /sys. A missing file reads as empty.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quartet {

/// The whitespace-separated words of a file.
std::vector<std::string> words_in(const std::filesystem::path& file);

/// The rest of the first line that starts with `key`, without the separator.
std::string value_in(const std::filesystem::path& file, std::string_view key);

/// The folders of this process's control group and of its ancestors, whose limits all apply, in
/// both versions of cgroups. `root` is "/" outside tests.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root,
                                                  const std::string& controller);

}  // namespace quartet
