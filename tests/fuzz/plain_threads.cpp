// engines/parallel.hpp on standard threads, for runs under a race checker. It starts as many as are asked for.
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "everypath/engines/parallel.hpp"

namespace everypath {

std::size_t worker_count(std::size_t threads) { return threads == 0 ? 3 : threads; }

void run_tasks(std::size_t tasks, std::size_t workers, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(workers);
    const auto serve = [&](std::size_t worker) {
        try {
            // Relaxed, or taking a task would order the threads and hide their races.
            for (std::size_t task = 0; (task = next.fetch_add(1, std::memory_order_relaxed)) < tasks;)
                work(task, worker);
        } catch (...) {
            failures[worker] = std::current_exception();
            next = tasks;
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 1; worker < std::min(workers, tasks); ++worker) threads.emplace_back(serve, worker);
        serve(0);
    }
    for (const std::exception_ptr& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

}  // namespace everypath
