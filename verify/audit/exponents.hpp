// Reads the power of ten after a number, however it is typeset.
#pragma once

#include <optional>

#include "audit/cursor.hpp"

namespace everypath::verify {

/// Zero if none follows, and empty if one follows that cannot be read. In both cases nothing is taken.
std::optional<long> take_exponent(Cursor& cursor);

}  // namespace everypath::verify
