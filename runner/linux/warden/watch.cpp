#include "runner/linux/warden/watch.h"

#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <optional>

#include "runner/linux/warden/nameless_file.h"
#include "runner/linux/warden/process_tree.h"

namespace gauntlet::warden {
namespace {

constexpr int check_interval_ms = 10;

double seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

class Watch {
public:
    Watch(const Child& child, const Request& request) : child_(child), request_(request) {}

    Outcome run(int child_events) {
        if (child_.error != 0) {
            kill_all();
            return {Ending::not_started, child_.error};
        }
        const std::optional<Ending> cut_short = wait_for_end(child_events);
        outcome_.wall_seconds = elapsed();
        kill_all();
        outcome_.cpu_seconds = std::max(outcome_.cpu_seconds, reaped_cpu_);
        if (cut_short) {
            outcome_.ending = *cut_short;
        } else if (const std::optional<Ending> broken = broken_limit()) {
            outcome_.ending = *broken;  // it ended between the limit and the kill
        }
        return outcome_;
    }

private:
    double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - child_.start).count();
    }

    // Nothing if the program ended by itself.
    std::optional<Ending> wait_for_end(int child_events) {
        pollfd events[] = {{child_events, POLLIN}, {socket_number, POLLIN}, {child_.listener.get(), POLLIN}};
        for (double checked = 0;;) {
            poll(events, std::size(events), check_interval_ms);
            if (events[0].revents != 0) {
                signalfd_siginfo ignored;
                while (read(child_events, &ignored, sizeof ignored) > 0) continue;
                while (reap(WNOHANG) > 0) continue;
                if (ended_) return std::nullopt;
            }
            if (events[1].revents != 0) return Ending::stopped;
            if ((events[2].revents & POLLHUP) != 0) events[2].fd = -1;
            if ((events[2].revents & POLLIN) != 0 && !answer_filter()) return Ending::too_many_tasks;
            if ((elapsed() - checked) * 1000 < check_interval_ms) continue;
            checked = elapsed();
            if (const std::optional<Ending> broken = check()) return broken;
        }
    }

    // False if it asks for one task too many.
    bool answer_filter() {
        const int listener = child_.listener.get();
        seccomp_notif question{};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0) return true;
        seccomp_notif_resp answer{.id = question.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        if (question.data.nr != SYS_openat) {
            if (!allow_new_task()) return false;
        } else if (const int file = hand_over_nameless_file(listener, question); file >= 0) {
            answer = {.id = question.id, .val = file};
        }
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
        return true;
    }

    bool allow_new_task() {
        has_spawned_ = true;
        if (++tasks_ > max_tasks) tasks_ = usage_of(descendants()).tasks + 1;
        return tasks_ <= max_tasks;
    }

    std::optional<Ending> check() {
        const bool alone = child_.listener && !has_spawned_;
        const std::vector<int> processes = alone ? std::vector{child_.process} : descendants();
        const Usage usage = usage_of(processes, &own_seconds_);
        if (usage.tasks > max_tasks) return Ending::too_many_tasks;
        // The kernel forgets the time of children whose parent ignores SIGCHLD, so we keep what we saw of it.
        double seen = 0;
        for (const auto& [process, own] : own_seconds_) seen += own;
        outcome_.cpu_seconds = std::max({outcome_.cpu_seconds, reaped_cpu_ + usage.cpu_seconds, seen});
        if (processes.size() == 1) {
            outcome_.memory = std::max(outcome_.memory, usage.resident);
        } else if (usage.resident > request_.memory) {
            // Twice, since a child between vfork and exec shows its parent's memory for a moment.
            const std::uint64_t now = proportional_memory(processes);
            outcome_.memory = std::max(outcome_.memory, std::min(now, std::exchange(shared_memory_, now)));
        }
        if (const std::optional<Ending> broken = broken_limit()) return broken;
        const double late =
            elapsed() - request_.wall_seconds - std::min(outcome_.cpu_seconds, request_.overtime_seconds);
        if (late > 0 && late > queueing_seconds(processes.empty() ? child_.process : processes.back()))
            return Ending::stalled;
        return std::nullopt;
    }

    std::optional<Ending> broken_limit() const {
        struct stat output {};
        if (child_.output) fstat(child_.output.get(), &output);
        if (static_cast<std::uint64_t>(output.st_size) > request_.output) return Ending::too_much_output;
        if (outcome_.ending == Ending::signalled && outcome_.status == SIGXFSZ)
            return Ending::too_much_output;
        if (outcome_.memory > request_.memory) return Ending::out_of_memory;
        if (outcome_.cpu_seconds > request_.cpu_seconds + request_.overtime_seconds)
            return Ending::out_of_time;
        return std::nullopt;
    }

    // As wait4: negative once no child is left.
    int reap(int flags) {
        int status = 0;
        rusage usage{};
        const int process = wait4(-1, &status, flags | __WALL, &usage);
        if (process <= 0) return process;
        reaped_cpu_ += seconds(usage.ru_utime) + seconds(usage.ru_stime);
        outcome_.memory = std::max(outcome_.memory, static_cast<std::uint64_t>(usage.ru_maxrss) * 1024);
        if (process == child_.process) {
            ended_ = true;
            outcome_.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
            outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        }
        return process;
    }

    void kill_all() {
        for (int reaped = reap(WNOHANG); reaped >= 0; reaped = reap(WNOHANG)) {
            if (reaped > 0) continue;
            const std::vector<int> left = descendants();
            for (const int process : left) kill(process, SIGKILL);
            if (!left.empty()) reap(0);
        }
    }

    const Child& child_;
    const Request& request_;
    Outcome outcome_;
    double reaped_cpu_ = 0;
    std::map<int, double> own_seconds_;
    std::uint64_t shared_memory_ = 0;
    int tasks_ = 1;  // never fewer than there are
    bool has_spawned_ = false;
    bool ended_ = false;
};

}  // namespace

Outcome watch(const Child& child, const Request& request, int child_events) {
    return Watch(child, request).run(child_events);
}

}  // namespace gauntlet::warden
