// A world of one rank, in which every collective is already done.
#include <cstdlib>
#include <limits>
#include <stdexcept>

#include "common/mpi/world.hpp"

namespace quartet {

struct World::Communicators {};

World::World() = default;
World::~World() = default;
std::string World::library() { return "none"; }
int World::largest_tag() { return std::numeric_limits<int>::max(); }
void World::barrier() const {}
void World::broadcast(std::string& /*text*/, int /*from_rank*/) const {}
void World::reduce(Reduction /*reduction*/, std::vector<double>& /*values*/,
                   Among /*among*/) const {}
void World::abort(ExitCode code) const { std::_Exit(static_cast<int>(code)); }

struct Messages::Requests {};

Messages::Messages() = default;
Messages::~Messages() = default;

void Messages::receive(void* /*data*/, std::size_t /*bytes*/, int /*from_rank*/, int /*tag*/) {
  throw std::logic_error("there is no other rank to receive from");
}

void Messages::send(const void* /*data*/, std::size_t /*bytes*/, int /*to_rank*/, int /*tag*/) {
  throw std::logic_error("there is no other rank to send to");
}

void Messages::wait() {}

void Messages::collect_finished(bool /*wait_for_one*/, std::vector<std::size_t>& finished) {
  finished.clear();
}

}  // namespace quartet
