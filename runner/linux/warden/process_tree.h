// What /proc says about the warden's descendants.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace gauntlet::warden {

struct Usage {
    double cpu_seconds = 0;
    std::uint64_t resident = 0;  // pages that processes share are counted for each
    int tasks = 0;
};

std::vector<int> descendants();
// `own_seconds` gets each one's CPU time without that of its children.
Usage usage_of(const std::vector<int>& processes, std::map<int, double>* own_seconds = nullptr);

// Resident bytes with each shared page counted once. Slower than usage_of.
std::uint64_t proportional_memory(const std::vector<int>& processes);

// By a signal, as after Ctrl-Z.
bool is_stopped(int process);

// How long the process was ready to run but had no core.
double queueing_seconds(int process);

}  // namespace gauntlet::warden
