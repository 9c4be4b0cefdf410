// System calls that honest programs need and Landlock cannot confine. The filter passes them to the warden,
// which makes them in the scratch folder: nothing that the program could not have had there.
//
//   tmpfile()              asks for a file without a name in /tmp, whatever TMPDIR says.
//   sem_open, shm_open     use /dev/shm, which other processes share. Python's multiprocessing needs them.
//   bind, connect, chmod   are for a socket of the run's own, as multiprocessing's managers have.
//
// A path is copied out of the program once. The warden acts on its copy, or leaves the call to Landlock, so a
// program gains nothing by changing the path meanwhile.
#pragma once

#include <linux/seccomp.h>

#include <optional>
#include <string>

#include "base/descriptor.h"

namespace gauntlet::warden {

class StandIn {
public:
    StandIn(int listener, std::string folder) : listener_(listener), folder_(std::move(folder)) {}

    // The call's result, or -errno. Nothing if the kernel is to go on with it.
    std::optional<int> answer(const seccomp_notif& question);

private:
    std::optional<int> open_file(const seccomp_notif& question);
    bool is_in_scratch(const std::string& path) const;
    int make_socket_private(const seccomp_notif& question, int argument) const;
    int place_socket(const seccomp_notif& question) const;

    int listener_;
    std::string folder_;        // as the program is told it
    Descriptor last_nameless_;  // so that a disk which it fills is still full when the run is over
};

}  // namespace gauntlet::warden
