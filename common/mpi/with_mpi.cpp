// The only file that includes MPI.
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/mpi/world.hpp"

namespace quartet {

struct World::Communicators {
  MPI_Comm node = MPI_COMM_NULL;
};

World::World() : communicators_(std::make_unique<Communicators>()) {
  if (std::getenv("PMIX_RANK") == nullptr && std::getenv("PMI_RANK") == nullptr) {
    // Without a launcher, Open MPI would start a daemon that only MPI_Comm_spawn needs.
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
    // Runs without that daemon share a session folder, and one might remove it as another starts.
    setenv("OMPI_MCA_orte_create_session_dirs", "0", 0);
  }
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL,
                      &communicators_->node);
  MPI_Comm_rank(communicators_->node, &rank_on_node_);
  MPI_Comm_size(communicators_->node, &ranks_on_node_);
}

World::~World() {
  barrier();  // a launcher ends the job when one rank exits with an error; let the root print first
  MPI_Comm_free(&communicators_->node);
  MPI_Finalize();
}

std::string World::library() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  std::string version = text.data();
  std::replace(version.begin(), version.end(), '\t', ' ');
  return version.substr(0, version.find_first_of(",\n"));
}

int World::largest_tag() {
  int* bound = nullptr;
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, static_cast<void*>(&bound), &found);
  return *bound;
}

void World::barrier() const { MPI_Barrier(MPI_COMM_WORLD); }

void World::broadcast(std::string& text, int from_rank) const {
  int length = static_cast<int>(text.size());
  MPI_Bcast(&length, 1, MPI_INT, from_rank, MPI_COMM_WORLD);
  text.resize(length);
  MPI_Bcast(text.data(), length, MPI_CHAR, from_rank, MPI_COMM_WORLD);
}

void World::reduce(Reduction reduction, std::vector<double>& values, Among among) const {
  const std::array<MPI_Op, 3> operations{MPI_SUM, MPI_MAX, MPI_MIN};
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE,
                operations[static_cast<std::size_t>(reduction)],
                among == Among::all_ranks ? MPI_COMM_WORLD : communicators_->node);
}

void World::abort(ExitCode code) const {
  if (size_ > 1) MPI_Abort(MPI_COMM_WORLD, static_cast<int>(code));
  std::_Exit(static_cast<int>(code));
}

struct Messages::Requests {
  std::vector<MPI_Request> pending;
  std::vector<std::size_t> message_of;  ///< the message that each request is a piece of
  std::vector<int> pieces_left;         ///< how many requests each message still waits for
  std::vector<int> indices;             ///< room for MPI to list the finished requests

  /// MPI counts are ints, so a longer message goes in pieces.
  template <class Post>
  void post_in_pieces(std::size_t bytes, const Post& post) {
    constexpr std::size_t longest_piece = std::size_t{1} << 30U;
    pieces_left.push_back(0);
    for (std::size_t begin = 0; begin < bytes; begin += longest_piece) {
      post(begin, static_cast<int>(std::min(longest_piece, bytes - begin)),
           &pending.emplace_back());
      message_of.push_back(pieces_left.size() - 1);
      ++pieces_left.back();
    }
  }
};

Messages::Messages() : requests_(std::make_unique<Requests>()) {}
Messages::~Messages() = default;

void Messages::receive(void* data, std::size_t bytes, int from_rank, int tag) {
  requests_->post_in_pieces(bytes, [&](std::size_t at, int count, MPI_Request* request) {
    MPI_Irecv(static_cast<char*>(data) + at, count, MPI_BYTE, from_rank, tag, MPI_COMM_WORLD,
              request);
  });
}

void Messages::send(const void* data, std::size_t bytes, int to_rank, int tag) {
  requests_->post_in_pieces(bytes, [&](std::size_t at, int count, MPI_Request* request) {
    MPI_Isend(static_cast<const char*>(data) + at, count, MPI_BYTE, to_rank, tag, MPI_COMM_WORLD,
              request);
  });
}

void Messages::wait() {
  std::vector<MPI_Request>& pending = requests_->pending;
  if (pending.empty()) return;
  MPI_Waitall(static_cast<int>(pending.size()), pending.data(), MPI_STATUSES_IGNORE);
  pending.clear();
  requests_->message_of.clear();
  requests_->pieces_left.clear();
}

void Messages::collect_finished(bool wait_for_one, std::vector<std::size_t>& finished) {
  Requests& requests = *requests_;
  finished.clear();
  requests.indices.resize(requests.pending.size());
  for (int count = 0; !requests.pending.empty() && count != MPI_UNDEFINED;) {
    (wait_for_one ? MPI_Waitsome : MPI_Testsome)(static_cast<int>(requests.pending.size()),
                                                 requests.pending.data(), &count,
                                                 requests.indices.data(), MPI_STATUSES_IGNORE);
    for (int i = 0; i < count; ++i) {  // MPI_UNDEFINED is negative
      const std::size_t message = requests.message_of[requests.indices[i]];
      if (--requests.pieces_left[message] == 0) finished.push_back(message);
    }
    if (!wait_for_one || !finished.empty()) return;
  }
}

}  // namespace quartet
