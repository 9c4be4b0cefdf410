// Just enough HTTP to take a POST from a browser extension on this machine.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/descriptor.h"

namespace gauntlet {

class Listener {
public:
    // On 127.0.0.1 only. Port 0 is any free one.
    explicit Listener(std::uint16_t port);

    std::uint16_t port() const { return port_; }

    // Waits for one connection. A bad request, or a UserError from `take`, is told to the client and the
    // user, and is no reason to stop.
    void serve_one(const std::function<void(const std::string& body)>& take);

private:
    Descriptor socket_;
    std::uint16_t port_ = 0;
};

}  // namespace gauntlet
