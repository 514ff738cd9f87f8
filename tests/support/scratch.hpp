#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "common/mpi/world.hpp"

namespace quartet::testing {

/// A temporary folder. Given a World, all its ranks share it, and only the root writes.
class Scratch {
 public:
  explicit Scratch(const World* ranks = nullptr);
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  /// Makes any folders in the name, and returns the path.
  std::string write(const std::string& name, const std::string& contents) const;
  std::string read(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  bool is_writer() const { return ranks_ == nullptr || ranks_->is_root(); }
  void wait_for_all() const;

  const World* ranks_;
  std::string folder_;
};

/// Values as a raw file holds them.
template <class Real>
std::string as_bytes(const std::vector<double>& values) {
  const std::vector<Real> narrowed(values.begin(), values.end());
  return {reinterpret_cast<const char*>(narrowed.data()), narrowed.size() * sizeof(Real)};
}

template <class Real>
std::vector<double> from_bytes(const std::string& bytes) {
  std::vector<Real> values(bytes.size() / sizeof(Real));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Real));
  return {values.begin(), values.end()};
}

}  // namespace quartet::testing
