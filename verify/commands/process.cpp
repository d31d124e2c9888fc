#include "commands/process.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <cstdlib>

#include "claims/result.hpp"
#include "commands/output.hpp"
#include "everypath/numbers/memory.hpp"

namespace everypath::verify {

void refuse_politely_when_out_of_memory() {
    on_number_memory_exhausted([] {
        print("everypath: error: the machine ran out of memory; make the run smaller, or lower --memory-limit\n",
              stderr);
        std::_Exit(static_cast<int>(Status::bad_input));
    });
}

void with_enough_stack(std::function<void()> work) {
    constexpr std::size_t enough = 8'000'000;
    rlimit stack{};
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= enough) return work();
    const auto start = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_attr_t attributes{};
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{8} << 20U);
    pthread_t thread{};
    if (pthread_create(&thread, &attributes, start, &work) == 0) pthread_join(thread, nullptr);
    else work();
    pthread_attr_destroy(&attributes);
}

}  // namespace everypath::verify
