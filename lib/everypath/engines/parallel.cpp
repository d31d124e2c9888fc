#include "everypath/engines/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <map>

namespace everypath {

std::size_t worker_count(std::size_t threads) {
    if (threads == 1) return 1;
    const auto cores = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    return threads == 0 ? cores : std::min(threads, cores);
}

void run_tasks(std::size_t tasks, std::size_t workers, const std::function<void(std::size_t, std::size_t)>& work) {
    if (workers == 1 || tasks == 1) {
        for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
        return;
    }
    // As much as a main thread has, since a task may be a whole case with its recursion.
    static const tbb::global_control stacks(tbb::global_control::thread_stack_size, std::size_t{8} << 20U);
    thread_local std::map<std::size_t, tbb::task_arena> arenas;
    arenas.try_emplace(workers, static_cast<int>(workers)).first->second.execute([&] {
        tbb::parallel_for(
            std::size_t{0}, tasks, std::size_t{1},
            [&](std::size_t task) {
                work(task, static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()));
            },
            tbb::simple_partitioner());
    });
}

}  // namespace everypath
