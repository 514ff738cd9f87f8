#pragma once

#include <functional>
#include <string>

#include "apps/eemumu/files/text_reader.hpp"
#include "common/mpi/world.hpp"

namespace quartet::eemumu {

/// Lets every rank parse an InputStream. The first rank alone reads it, as a pipe demands, and
/// broadcasts each block. `parse` must read to the end or throw; then every rank throws the same
/// Error. Collective.
void parse_on_all_ranks(const std::string& path, const World& world,
                        const std::function<void(TextReader&)>& parse);

}  // namespace quartet::eemumu
