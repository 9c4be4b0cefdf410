// The warden starts programs for gauntlet, one at a time, and holds them to their limits.
//
// It is a process of its own for two reasons. A child inherits its parent's peak memory, even across exec,
// so only a tiny parent measures a tiny program truly. And something must clean up when gauntlet is killed:
// the warden then sees its socket close, kills what is running, and removes the scratch folder.
//
// It is a subreaper, so every descendant of a program stays below it, whatever session that joins and
// whichever parent dies. A run is over only when no child is left.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

#include <csignal>
#include <cstdio>

#include "runner/linux/warden/channel.h"
#include "runner/linux/warden/folder_entries.h"
#include "runner/linux/warden/spawn.h"
#include "runner/linux/warden/watch.h"

namespace gauntlet::warden {
namespace {

bool receive_order(Order& order) {
    // A stop can cross with the outcome of the run that it was meant for.
    do {
        if (!receive_bytes(socket_number, &order.request, sizeof order.request, &order.descriptors))
            return false;
    } while (order.request.stop);
    order.text.resize(order.request.text_bytes);
    order.filter.resize(order.request.filter_bytes / sizeof(sock_filter));
    return receive_bytes(socket_number, order.text.data(), order.text.size()) &&
           receive_bytes(socket_number, order.filter.data(), order.request.filter_bytes);
}

void serve(const char* scratch) {
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    const Descriptor child_events(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));

    for (Order order; receive_order(order); order = {}) {
        const Child child = spawn(order);
        send_bytes(socket_number, bytes_of(Started{child.process}));
        send_bytes(socket_number, bytes_of(watch(child, order.request, child_events.get(), scratch)));
    }
}

}  // namespace
}  // namespace gauntlet::warden

int main(int count, char** words) {
    using namespace gauntlet::warden;
    if (count != 2 || fcntl(socket_number, F_SETFD, FD_CLOEXEC) != 0 || chdir(words[1]) != 0) {
        std::fputs("This is a part of gauntlet, and is not run by hand.\n", stderr);
        return 2;
    }
    closefrom(socket_number + 1);
    park_streams();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    serve(words[1]);
    empty_folder(AT_FDCWD);
    return rmdir(words[1]);
}
