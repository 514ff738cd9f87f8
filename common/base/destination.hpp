#pragma once

// The guard that keeps an output from destroying a file that the user did not mean to lose.

#include <string>
#include <string_view>
#include <vector>

namespace quartet {

/// What a file holds, judged by its first bytes and not by its name.
enum class FileKind { raw_field, vtk, npy, events, values, records, page, other };

/// Returns `other` for a file that cannot be read, too.
FileKind kind_of_file(const std::string& path);

/// Throws bad_input if the path's ending promises a well-known format that a text output is not in.
void require_fitting_name(const std::string& path, std::string_view format, bool may_be_packed);

/// Throws bad_input if the path holds a file that is neither empty nor of this kind.
void require_same_kind(const std::string& path, FileKind kind);

/// Checks, before any work is done, that an output can be written to the path later. It throws if
/// the file cannot be made, or would replace one of the `inputs` or a file of another kind.
void require_replaceable(const std::string& path, FileKind kind,
                         const std::vector<std::string>& inputs = {});

/// Whether two paths lead to one file, which need not exist yet. It is false if either is empty.
bool same_file(const std::string& a, const std::string& b);

}  // namespace quartet
