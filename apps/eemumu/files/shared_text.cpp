#include "apps/eemumu/files/shared_text.hpp"

#include <exception>
#include <optional>

#include "apps/eemumu/files/streams.hpp"

namespace quartet::eemumu {
namespace {

/// Carries an Error that all ranks already share past the parser, which would reword it.
struct SharedFailure {
  Error error;
};

/// Each block starts with World::together. A rank whose parser throws makes one more such call,
/// which meets that of the others' next block, or their last, and so stops them.
void parse_blocks(std::optional<InputStream>& input, const World& world,
                  const std::function<void(TextReader&)>& parse) {
  TextReader::Source next_block = [&] {
    std::string block;
    try {
      world.together([&] {
        if (input) block = input->read();
      });
    } catch (const Error& error) {
      throw SharedFailure{error};
    }
    world.broadcast(block, 0);
    return block;
  };
  std::exception_ptr own_failure;
  try {
    TextReader text(std::move(next_block));
    parse(text);
  } catch (const SharedFailure& shared) {
    throw Error(shared.error);
  } catch (const std::exception&) {
    own_failure = std::current_exception();
  }
  world.together([&] {
    if (own_failure) std::rethrow_exception(own_failure);
  });
}

}  // namespace

void parse_on_all_ranks(const std::string& path, const World& world,
                        const std::function<void(TextReader&)>& parse) {
  std::optional<InputStream> input;
  world.together([&] {
    if (world.is_root()) input.emplace(path);
  });
  try {
    parse_blocks(input, world, parse);
  } catch (const Error&) {
    // Damaged gzip data may first show as nonsense in the text.
    world.together([&] {
      if (input) input->require_intact();
    });
    throw;
  }
}

}  // namespace quartet::eemumu
