#pragma once

#include "language/source.hpp"

namespace everypath::verify {

inline bool is_markdown(const std::filesystem::path& name) { return has_extension(name, {".md", ".markdown"}); }

/// The document with all but its `everypath` fences blanked, so that each place in it stays the same.
Source fenced_code(const Source& document);

}  // namespace everypath::verify
