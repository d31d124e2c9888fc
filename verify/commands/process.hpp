// Makes the process fit to run cases, whatever limits it was started under.
#pragma once

#include <functional>

namespace everypath::verify {

/// Ends the program with a message and status 2 when GMP or FLINT runs out of memory.
void refuse_politely_when_out_of_memory();

/// Runs `work`, which must not throw, on a stack that holds the deepest nesting that a case may have.
void with_enough_stack(std::function<void()> work);

}  // namespace everypath::verify
