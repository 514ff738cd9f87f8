#include "common/base/system_files.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

namespace quartet {

std::vector<std::string> words_in(const std::filesystem::path& file) {
  std::ifstream stream(file);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

std::string value_in(const std::filesystem::path& file, std::string_view key) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.rfind(key, 0) != 0) continue;
    return line.substr(std::min(line.find_first_not_of(" \t:", key.size()), line.size()));
  }
  return "";
}

std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root,
                                                  const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream stream(root / "proc/self/cgroup");
  // Lines are "id:controllers:path"; version 2 names no controllers.
  for (std::string id, controllers, group; std::getline(stream, id, ':') &&
                                           std::getline(stream, controllers, ':') &&
                                           std::getline(stream, group);) {
    const bool unified = controllers.empty();
    if (!unified && ("," + controllers + ",").find("," + controller + ",") == std::string::npos) {
      continue;
    }
    std::filesystem::path folder = root / "sys/fs/cgroup" / (unified ? "" : controller);
    folders.push_back(folder);
    for (const auto& part : std::filesystem::path(group).relative_path()) {
      folders.push_back(folder /= part);
    }
  }
  return folders;
}

}  // namespace quartet
