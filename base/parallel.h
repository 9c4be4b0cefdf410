// Spreading work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace gauntlet {

// The cores that this process may run on.
std::size_t available_cores();

// Runs body(worker) on `workers` threads, the caller's among them, and waits for all.
// Rethrows the first exception.
void run_workers(std::size_t workers, const std::function<void(std::size_t worker)>& body);

// Runs body(index, worker) for each index below `count`, started in order. An exception stops further starts.
void parallel_for(std::size_t count, std::size_t workers,
                  const std::function<void(std::size_t index, std::size_t worker)>& body);

}  // namespace gauntlet
