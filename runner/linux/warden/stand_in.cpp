#include "runner/linux/warden/stand_in.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <string>

namespace gauntlet::warden {
namespace {

// The text that an argument points to, or as much of it as fits.
std::string text_at(const seccomp_notif& question, std::uint64_t address, std::size_t most_bytes) {
    const std::string path = "/proc/" + std::to_string(question.pid) + "/mem";
    std::string text(most_bytes, '\0');
    const Descriptor memory(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (pread(memory.get(), text.data(), text.size(), static_cast<off_t>(address)) < 0) return "";
    return text.substr(0, text.find('\0'));
}

// The name in the scratch folder for a path in /dev/shm.
std::optional<std::string> shared_name(const seccomp_notif& question, int argument) {
    constexpr std::string_view folder = "/dev/shm/";
    const std::string path = text_at(question, question.data.args[argument], NAME_MAX);
    if (!path.starts_with(folder) || path.find('/', folder.size()) != std::string::npos) return std::nullopt;
    return ".shared-" + path.substr(folder.size());
}

int or_errno(int result) {
    return result < 0 ? -errno : result;
}

std::optional<int> link_shared(const seccomp_notif& question, int from_argument, int to_argument) {
    const std::optional<std::string> from = shared_name(question, from_argument);
    const std::optional<std::string> to = shared_name(question, to_argument);
    return from && to ? std::optional(or_errno(link(from->c_str(), to->c_str()))) : std::nullopt;
}

std::optional<int> unlink_shared(const seccomp_notif& question, int argument) {
    const std::optional<std::string> name = shared_name(question, argument);
    return name ? std::optional(or_errno(unlink(name->c_str()))) : std::nullopt;
}

}  // namespace

std::optional<int> StandIn::answer(const seccomp_notif& question) {
    switch (question.data.nr) {
        case SYS_openat: return open_file(question);
        case SYS_bind:
        case SYS_connect: return place_socket(question);
        case SYS_linkat: return link_shared(question, 1, 3);
        case SYS_unlinkat: return unlink_shared(question, 1);
        case SYS_fchmodat: return make_socket_private(question, 1);
#ifdef SYS_link
        case SYS_chmod: return make_socket_private(question, 0);
        case SYS_link: return link_shared(question, 0, 1);
        case SYS_unlink: return unlink_shared(question, 0);
#endif
        default: return -ENOSYS;
    }
}

std::optional<int> StandIn::open_file(const seccomp_notif& question) {
    const auto flags = static_cast<int>(question.data.args[2]);
    const bool is_nameless = (flags & (O_TMPFILE | O_EXCL)) == (O_TMPFILE | O_EXCL);
    // Not every file system has O_TMPFILE.
    const std::optional<std::string> name =
        is_nameless ? ".nameless-" + std::to_string(question.id) : shared_name(question, 1);
    if (!name) return std::nullopt;
    const int asked = flags & (O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND);
    Descriptor file(
        open(name->c_str(), asked | (is_nameless ? O_CREAT : 0) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600));
    if (!file) return -errno;
    if (is_nameless) unlink(name->c_str());
    const seccomp_notif_addfd gift{.id = question.id,
                                   .srcfd = static_cast<std::uint32_t>(file.get()),
                                   .newfd_flags = static_cast<std::uint32_t>(flags & O_CLOEXEC)};
    const int result = or_errno(ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
    if (is_nameless) last_nameless_ = std::move(file);
    return result;
}

// Landlock lets a program make no symbolic link, so a plain path below the scratch folder stays there.
bool StandIn::is_in_scratch(const std::string& path) const {
    return path.starts_with(folder_ + "/") && path.find("/..") == std::string::npos;
}

// There is nothing to do, since the scratch folder is private.
int StandIn::make_socket_private(const seccomp_notif& question, int argument) const {
    const std::string path = text_at(question, question.data.args[argument], PATH_MAX);
    struct stat status {};
    return is_in_scratch(path) && stat(path.c_str(), &status) == 0 && S_ISSOCK(status.st_mode) ? 0 : -EPERM;
}

// A bound or connected socket of the warden's takes the place of the program's.
int StandIn::place_socket(const seccomp_notif& question) const {
    constexpr std::size_t path_start = offsetof(sockaddr_un, sun_path);
    sockaddr_un address{AF_UNIX};
    const std::size_t size = std::clamp<std::size_t>(question.data.args[2], path_start, sizeof address - 1);
    const std::string path = text_at(question, question.data.args[1] + path_start, size - path_start);
    if (!is_in_scratch(path)) return -EACCES;
    path.copy(address.sun_path, path.size());
    // The warden must never wait for a program.
    const Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    const auto call = question.data.nr == SYS_bind ? bind : connect;
    if (call(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        fcntl(connection.get(), F_SETFL, 0) != 0)
        return -errno;
    const seccomp_notif_addfd gift{.id = question.id,
                                   .flags = SECCOMP_ADDFD_FLAG_SETFD,
                                   .srcfd = static_cast<std::uint32_t>(connection.get()),
                                   .newfd = static_cast<std::uint32_t>(question.data.args[0]),
                                   .newfd_flags = O_CLOEXEC};
    return std::min(or_errno(ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &gift)), 0);
}

}  // namespace gauntlet::warden
