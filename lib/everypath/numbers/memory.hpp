#pragma once

namespace everypath {

/// GMP and FLINT cannot recover from a failed allocation, and abort. This has them call `give_up`, which must not
/// return. It is for a program to call first, since it holds for the whole process.
void on_number_memory_exhausted(void (*give_up)());

}  // namespace everypath
