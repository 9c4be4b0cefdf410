#include "cli/listener.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <system_error>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "base/units.h"

namespace gauntlet {
namespace {

constexpr std::size_t largest_head = 16 * kibibyte;
constexpr std::size_t largest_body = 16 * mebibyte;
constexpr Seconds longest_request{5};

struct Refusal : UserError {
    Refusal(std::string_view http_status, const std::string& why) : UserError(why), status(http_status) {}
    std::string_view status;
};

// False if the time is up first. -1 is for ever.
bool wait_to_read(int descriptor, int milliseconds) {
    pollfd events[] = {{descriptor, POLLIN}, {interrupt_descriptor(), POLLIN}};
    const int ready = poll(events, std::size(events), milliseconds);
    throw_if_interrupted();
    return ready > 0;
}

class Connection {
public:
    explicit Connection(Descriptor socket) : socket_(std::move(socket)) {}

    std::string read_body() {
        while (received_.find("\r\n\r\n") == std::string::npos && received_.size() <= largest_head)
            read_more();
        const std::size_t head_size = received_.find("\r\n\r\n");
        if (head_size > largest_head)
            throw Refusal("431 Request Header Fields Too Large", "its head is too long");
        const std::size_t size = body_size(received_.substr(0, head_size));
        received_.erase(0, head_size + 4);
        while (received_.size() < size) read_more();
        return received_.substr(0, size);
    }

    void reply(std::string_view status, const std::string& text) {
        say(
            fmt::format("HTTP/1.1 {}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n"
                        "Connection: close\r\n\r\n{}",
                        status, text.size(), text));
    }

private:
    void say(std::string_view bytes) {
        send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    }

    void read_more() {
        const int left = static_cast<int>(milliseconds(deadline_ - Clock::now()));
        if (left <= 0 || !wait_to_read(socket_.get(), left))
            throw Refusal("408 Request Timeout", "it took too long");
        char block[1 << 16];
        const ssize_t count = read(socket_.get(), block, sizeof block);
        if (count <= 0) throw UserError("it ended early");
        received_.append(block, count);
    }

    std::size_t body_size(const std::string& head) {
        if (!head.starts_with("POST ")) throw Refusal("405 Method Not Allowed", "it is no POST");
        std::map<std::string, std::string> fields;
        for (const std::string_view line : split_lines(head)) {
            if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
                fields[lowered(line.substr(0, colon))] = lowered(trimmed(line.substr(colon + 1)));
        }
        // Any web page can make the browser post to this machine, but cannot hide that it did.
        if (fields.contains("origin") && fields["origin"].find("-extension://") == std::string::npos)
            throw Refusal("403 Forbidden", "it comes from a web page, not from an extension");
        const std::string& length = fields["content-length"];
        if (length.empty() || length.find_first_not_of("0123456789") != std::string::npos)
            throw Refusal("411 Length Required", "it states no length");
        std::size_t size = SIZE_MAX;
        std::from_chars(length.data(), length.data() + length.size(), size);
        if (size > largest_body)
            throw Refusal("413 Content Too Large", "it is over " + format_bytes(largest_body));
        if (fields["expect"] == "100-continue") say("HTTP/1.1 100 Continue\r\n\r\n");
        return size;
    }

    Descriptor socket_;
    std::string received_;
    Clock::time_point deadline_ = after(longest_request);
};

}  // namespace

Listener::Listener(std::uint16_t port)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    constexpr int backlog = 64;  // a contest's problems may all come at once
    if (!socket_) throw_errno("open a socket");
    const int yes = 1;
    setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* const any_address = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_.get(), any_address, size) != 0 || listen(socket_.get(), backlog) != 0)
        throw UserError(
            fmt::format("cannot listen on port {}: {}; Competitive Companion also sends to --port 10045",
                        port, std::generic_category().message(errno)));
    if (getsockname(socket_.get(), any_address, &size) != 0) throw_errno("find the port");
    port_ = ntohs(address.sin_port);
}

void Listener::serve_one(const std::function<void(const std::string& body)>& take) {
    if (!wait_to_read(socket_.get(), -1)) return;
    Descriptor client(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (!client) return;
    Connection connection(std::move(client));
    try {
        take(connection.read_body());
        connection.reply("200 OK", "");
    } catch (const UserError& error) {
        const auto* refusal = dynamic_cast<const Refusal*>(&error);
        const std::string why = printable(shortened(error.what(), 300));
        tell("gauntlet: refused a request: " + why);
        connection.reply(refusal == nullptr ? "400 Bad Request" : refusal->status, why + "\n");
    }
}

}  // namespace gauntlet
