#include "tests/support/scratch.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace quartet::testing {

namespace fs = std::filesystem;

Scratch::Scratch(const World* ranks)
    : ranks_(ranks), folder_(fs::temp_directory_path() / "quartet-test-XXXXXX") {
  if (is_writer() && mkdtemp(folder_.data()) == nullptr) std::abort();
  if (ranks_ != nullptr) ranks_->broadcast(folder_, 0);
}

Scratch::~Scratch() {
  wait_for_all();
  std::error_code ignored;
  if (is_writer()) fs::remove_all(folder_, ignored);
}

void Scratch::wait_for_all() const {
  if (ranks_ != nullptr) ranks_->barrier();
}

std::string Scratch::write(const std::string& name, const std::string& contents) const {
  wait_for_all();
  if (is_writer()) {
    fs::create_directories(fs::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << contents;
  }
  wait_for_all();
  return path(name);
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path(name), std::ios::binary).rdbuf();
  return contents.str();
}

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(folder_))
    found.push_back(entry.path().filename());
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace quartet::testing
