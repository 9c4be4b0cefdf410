#include "runner/linux/containment.h"

#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "base/places.h"

namespace gauntlet {
namespace {

// A filter cannot be taken off, so it is tried on a thread that then ends.
bool can_install_filter(unsigned flags) {
    bool installed = false;
    std::thread([&] {
        sock_filter allow_all = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
        const sock_fprog program{1, &allow_all};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        const long result =
            syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
        installed = result >= 0;
        if (result > 0) close(static_cast<int>(result));
    }).join();
    return installed;
}

// Before 5.5 a listener exists, but cannot let a call go on.
bool listener_can_continue() {
    utsname system{};
    return uname(&system) == 0 && strverscmp(system.release, "5.5") >= 0;
}

Containment probe() {
    const std::string without = environment_variable("GAUNTLET_WITHOUT");
    const auto wanted = [&](const char* name) { return without.find(name) == std::string::npos; };
    Containment found;
    found.grants_reading = wanted("grants");
    if (wanted("landlock")) {
        const long version =
            syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
        const int newest = !wanted("truncation") ? 2 : !wanted("scoping") ? 5 : 1000;
        found.landlock = std::clamp(static_cast<int>(version), 0, newest);
    }
    if (wanted("seccomp")) {
        found.listener = wanted("listener") && listener_can_continue() &&
                         can_install_filter(SECCOMP_FILTER_FLAG_NEW_LISTENER);
        found.seccomp = found.listener || can_install_filter(0);
    }
    return found;
}

}  // namespace

const Containment& containment() {
    static const Containment found = probe();
    return found;
}

std::vector<std::string> Containment::gaps() const {
    std::vector<std::string> gaps;
    if (landlock == 0)
        gaps.emplace_back("this kernel has no Landlock, so programs can read and write your files");
    if (!seccomp) {
        gaps.push_back(std::string("seccomp is not available, so programs can use the network") +
                       (scopes_signals() ? "" : " and signal your processes"));
    }
    return gaps;
}

}  // namespace gauntlet
