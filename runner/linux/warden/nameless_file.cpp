#include "runner/linux/warden/nameless_file.h"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <cstdint>
#include <string>

#include "base/descriptor.h"

namespace gauntlet::warden {

int hand_over_nameless_file(int listener, const seccomp_notif& question) {
    const auto flags = static_cast<int>(question.data.args[2]);
    // Not every file system has O_TMPFILE. O_EXCL keeps a link of the program's from being followed.
    const std::string name = ".nameless-" + std::to_string(question.id);
    const Descriptor file(
        open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC | (flags & O_APPEND), 0600));
    if (!file) return -1;
    unlink(name.c_str());
    const seccomp_notif_addfd gift{.id = question.id,
                                   .srcfd = static_cast<std::uint32_t>(file.get()),
                                   .newfd_flags = static_cast<std::uint32_t>(flags & O_CLOEXEC)};
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
}

}  // namespace gauntlet::warden
