#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/base/error.hpp"

namespace quartet {

enum class Reduction { sum, max, min };
enum class Among { all_ranks, ranks_on_node };

/// The ranks of this job; it starts and stops MPI. A build without MPI has one rank.
class World {
 public:
  World();
  ~World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  int rank() const { return rank_; }
  int size() const { return size_; }
  int rank_on_node() const { return rank_on_node_; }
  int ranks_on_node() const { return ranks_on_node_; }
  bool is_root() const { return rank_ == 0; }

  /// The MPI library's name and version, or "none". MPI need not have started.
  static std::string library();

  /// The largest tag that a message may have.
  static int largest_tag();

  // The functions below are collective: every rank must call them, in the same order.

  void barrier() const;
  void broadcast(std::string& text, int from_rank) const;

  /// Combines element by element, and leaves the result on every rank.
  void reduce(Reduction reduction, std::vector<double>& values,
              Among among = Among::all_ranks) const;
  double reduce(Reduction reduction, double value, Among among = Among::all_ranks) const;
  /// Whether the condition holds on any rank.
  bool any(bool condition) const { return reduce(Reduction::max, condition ? 1 : 0) > 0; }

  /// Runs an action that may fail on some ranks only, and does not communicate. If it throws
  /// anywhere, every rank throws the Error of the first rank that failed.
  void together(const std::function<void()>& action) const;

  /// Ends all ranks after a failure that the others cannot be told of.
  [[noreturn]] void abort(ExitCode code) const;

 private:
  struct Communicators;
  std::unique_ptr<Communicators> communicators_;
  int rank_ = 0;
  int size_ = 1;
  int rank_on_node_ = 0;
  int ranks_on_node_ = 1;
};

/// Non-blocking messages to and from other ranks. Their memory must stay untouched until wait().
class Messages {
 public:
  Messages();
  ~Messages();

  void receive(void* data, std::size_t bytes, int from_rank, int tag);
  void send(const void* data, std::size_t bytes, int to_rank, int tag);
  /// Waits until all messages have finished, and forgets them.
  void wait();
  /// Lists the messages that have finished since the last call, numbered in the order posted. If
  /// `wait_for_one`, there is at least one, unless none is pending.
  void collect_finished(bool wait_for_one, std::vector<std::size_t>& finished);

 private:
  struct Requests;
  std::unique_ptr<Requests> requests_;
};

}  // namespace quartet
