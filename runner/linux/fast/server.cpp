#include "runner/linux/fast/server.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/interrupt.h"
#include "runner/linux/warden/channel.h"

namespace gauntlet::fast {
namespace {

// A server is replaced from time to time, since a program may depend on an address or on Python's hash seed.
// It lives for this many times what it took to start; but for no longer than its longest life, unless that is
// too short to repay the start.
constexpr double life_per_start = 100;
constexpr double least_life_per_start = 10;

constexpr Seconds start_patience{10};
// For the warden, which steps in if gauntlet is suspended in the middle of an endless run.
constexpr Seconds most_cpu{30};
constexpr Seconds for_ever{1e9};

}  // namespace

bool Server::takes(const Job& job) {
    std::size_t size = 0;
    for (const std::string& argument : job.arguments) size += argument.size() + 1;
    return size <= max_argument_bytes && input_bytes(job) <= max_input_bytes &&
           job.files.size() <= Batch::max_files_a_run && !job.wants_all_files;
}

std::size_t Server::input_bytes(const Job& job) {
    std::size_t size = job.input.size();
    for (const auto& [name, bytes] : job.files) size += name.size() + 1 + bytes.size();
    return size;
}

void Server::append_arguments(const Job& job, std::string& text) {
    for (std::string_view argument : job.arguments) {
        if (!job.files.empty() && argument.starts_with(Job::folder)) {
            text += "./";
            argument.remove_prefix(Job::folder.size());
        }
        text.append(argument).push_back('\0');
    }
}

Setback Server::run(std::span<const Job> jobs, const Limits& limits, Room room,
                    std::vector<RunResult>& results) {
    if (const Setback setback = wake(limits); setback != Setback::none) return setback;
    if (is_new_) {
        jobs = jobs.first(1);  // it pays for the first touch of each page, which is part of the start
        room.time = room.first_time;
    }
    const Setback setback = run_started(jobs, room, results);
    rest();
    return setback;
}

Setback Server::wake(const Limits& limits) {
    if (limits.memory != limits_.memory || limits.output != limits_.output || limits.stack != limits_.stack ||
        life_left_ <= Seconds(0))
        stop();
    woken_ = Clock::now();
    is_new_ = !socket_;
    return is_new_ ? start(limits) : Setback::none;
}

void Server::rest() {
    const Seconds spent = since(woken_);
    life_left_ = is_new_ ? std::clamp(longest_life_, least_life_per_start * spent, life_per_start * spent)
                         : life_left_ - spent;
}

Setback Server::start(const Limits& limits) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw_errno("create a socket pair");
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);
    limits_ = limits;
    sandbox_.clear();
    sandbox_.start(command_, {}, streams(theirs.get()), limits.with_time(most_cpu), for_ever);
    socket_ = std::move(ours);
    char ready = 0;
    return receive(&ready, 1, start_patience);
}

void Server::stop() {
    if (!socket_) return;
    socket_.reset();
    sandbox_.stop();
    sandbox_.finish();
}

void Server::send(std::string_view request, std::span<const int> descriptors) {
    warden::send_bytes(socket_.get(), request, descriptors);  // receive() tells if it has gone
}

Setback Server::receive(void* reply, std::size_t size, Seconds patience) {
    pollfd events[] = {
        {socket_.get(), POLLIN}, {sandbox_.ended_descriptor(), POLLIN}, {interrupt_descriptor(), POLLIN}};
    for (const Clock::time_point start = Clock::now(); since(start) < patience;) {
        const auto wait = static_cast<int>(std::ceil(milliseconds(patience - since(start))));
        if (poll(events, std::size(events), std::max(wait, 0)) < 0 && errno != EINTR)
            throw_errno("wait for a program");
        if (interrupted()) stop();
        throw_if_interrupted();
        if (events[0].revents != 0) {
            if (recv(socket_.get(), reply, size, MSG_DONTWAIT) == static_cast<ssize_t>(size))
                return Setback::none;
            events[0].fd = -1;  // the warden is about to say why
        }
        if (events[1].revents != 0) {
            socket_.reset();
            const Ending ending = sandbox_.finish().ending;
            const bool by_itself = ending == Ending::exited || ending == Ending::signalled;
            return by_itself ? Setback::crashed : Setback::near_limit;
        }
    }
    stop();
    return Setback::near_limit;
}

}  // namespace gauntlet::fast
