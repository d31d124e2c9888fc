#include "everypath/engines/isolation.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include <csignal>
#include <fstream>
#include <mutex>
#include <sstream>

namespace everypath {

namespace {

[[noreturn]] void run_child(const std::function<void(const Emit&)>& work, int pipe_end, double seconds) {
    // FLINT prints as it aborts, and the parent's output is a report.
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    // It must not outlive a parent that is killed.
    alarm(static_cast<unsigned>(std::min(seconds, 1e8)) + 2);
    try {
        work([&](const std::string& line) {
            const std::string text = line + "\n";
            for (std::size_t sent = 0; sent < text.size();) {
                const ssize_t count = write(pipe_end, text.data() + sent, text.size() - sent);
                if (count < 0 && errno != EINTR) _exit(1);
                sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
            }
        });
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

/// The process's resident memory, where the system tells.
std::size_t resident_bytes(pid_t process) {
    std::size_t pages = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> pages >> pages;
    return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

IsolatedRun run_isolated(const std::function<void(const Emit&)>& work, const Budget& budget, double silent_seconds) {
    double last_word = budget.seconds_left();
    IsolatedRun run;
    std::array<int, 2> ends{};
    // A child of another thread must not inherit this pipe's end, which would keep it open.
    static std::mutex forking;
    std::unique_lock lock(forking);
    if (pipe(ends.data()) != 0) return run;
    const pid_t child = fork();
    if (child == 0) run_child(work, ends[1], std::max(last_word, 0.0));
    close(ends[1]);
    lock.unlock();

    std::string text;
    std::array<char, 16384> buffer{};
    for (pollfd ready{ends[0], POLLIN, 0}; child > 0;) {
        const double left = budget.seconds_left();
        budget.report((last_word - left) / silent_seconds);
        run.timed_out = left < 0 || last_word - left > silent_seconds;
        if (run.timed_out) break;
        if (poll(&ready, 1, 20) <= 0) {
            if (resident_bytes(child) > budget.memory_bytes) break;
            continue;
        }
        const ssize_t count = read(ends[0], buffer.data(), buffer.size());
        if (count == 0 || (count < 0 && errno != EINTR)) break;
        if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
        last_word = budget.seconds_left();
    }
    close(ends[0]);
    if (child > 0) {
        kill(child, SIGKILL);
        while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
    }
    std::istringstream lines(text.substr(0, text.rfind('\n') + 1));
    for (std::string line; std::getline(lines, line);) run.lines.push_back(line);
    return run;
}

}  // namespace everypath
