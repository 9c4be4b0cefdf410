// Starting one program with its streams, limits and containment in place.
#pragma once

#include <linux/filter.h>

#include <chrono>
#include <string>
#include <vector>

#include "base/descriptor.h"
#include "runner/linux/warden/protocol.h"

namespace gauntlet::warden {

struct Order {
    Request request;
    std::string text;
    std::vector<sock_filter> filter;
    std::vector<Descriptor> descriptors;
};

struct Child {
    int process = 0;
    int error = 0;  // an errno, if it could not be started
    std::chrono::steady_clock::time_point start;
    std::uint64_t bytes_given = 0;  // what the scratch folder held before
    Descriptor listener;            // asked before each new process or thread, and for what stand_in.h does
    Descriptor output;              // its standard output, if that is a file
};

Child spawn(Order& order);

// Keeps the low descriptor numbers taken, so that no received descriptor lands where a stream will go.
void park_streams();

}  // namespace gauntlet::warden
