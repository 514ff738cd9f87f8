#pragma once

#include <cstddef>
#include <filesystem>

namespace quartet {

/// The bytes that this node's ranks can still take between them, within their control group.
double free_node_memory(const std::filesystem::path& root = "/");

/// The bytes that this process can still map under `ulimit -v` and `ulimit -d`; may be infinite.
double free_address_space();

/// The address space that each further thread takes by default.
double thread_stack_bytes();

/// Asks for huge pages, which spare the TLB. Call it before the memory is first touched.
void prefer_huge_pages(void* data, std::size_t bytes);

}  // namespace quartet
