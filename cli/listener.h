// Takes POST requests from a browser extension on this machine.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace gauntlet {

// Listens on 127.0.0.1 and gives each request's body to `take`, one at a time, until that returns false.
// Port 0 is any free one. A bad request, or a UserError from `take`, is told to the client and the user,
// and is no reason to stop.
void listen_for_posts(std::uint16_t port, const std::function<bool(const std::string& body)>& take);

}  // namespace gauntlet
