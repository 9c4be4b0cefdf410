#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gauntlet {

std::size_t available_cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return std::max(1U, std::thread::hardware_concurrency());
}

void run_workers(std::size_t workers, const std::function<void(std::size_t)>& body) {
    std::mutex mutex;
    std::exception_ptr first_error;
    const auto guarded = [&](std::size_t worker) {
        try {
            body(worker);
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (!first_error) first_error = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 1; worker < workers; ++worker) threads.emplace_back(guarded, worker);
        guarded(0);
    }
    if (first_error) std::rethrow_exception(first_error);
}

void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t, std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    run_workers(std::min(workers, count), [&](std::size_t worker) {
        try {
            for (std::size_t index = next++; index < count; index = next++) body(index, worker);
        } catch (...) {
            next = count;
            throw;
        }
    });
}

}  // namespace gauntlet
