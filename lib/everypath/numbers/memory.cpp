#include "everypath/numbers/memory.hpp"

#include <cstdlib>

#include "everypath/numbers/flint.hpp"

namespace everypath {

namespace {

void (*on_exhaustion)() = nullptr;

void* checked(void* memory, std::size_t size) {
    if (memory == nullptr && size > 0) on_exhaustion();
    return memory;
}

void* allocate(std::size_t size) { return checked(std::malloc(size), size); }
void* reallocate(void* old, std::size_t size) { return checked(std::realloc(old, size), size); }

}  // namespace

void on_number_memory_exhausted(void (*give_up)()) {
    on_exhaustion = give_up;
    mp_set_memory_functions(
        allocate, [](void* old, std::size_t /*was*/, std::size_t size) { return reallocate(old, size); }, nullptr);
    __flint_set_memory_functions(
        allocate, [](std::size_t count, std::size_t size) { return checked(std::calloc(count, size), count * size); },
        reallocate, std::free);
}

}  // namespace everypath
