// The filter names what is forbidden, since a list of what is allowed goes stale with each libc.
#include <fcntl.h>
#include <seccomp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <initializer_list>
#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "runner/linux/containment.h"
#include "runner/linux/streams.h"

namespace gauntlet {
namespace {

class Filter {
public:
    Filter() : context_(seccomp_init(SCMP_ACT_ALLOW), seccomp_release) {
        if (!context_) throw MachineError("cannot create a seccomp filter");
    }

    // Names that this architecture lacks are passed over.
    void add(std::uint32_t action, std::string_view names, std::initializer_list<scmp_arg_cmp> when = {}) {
        for (const std::string& name : split_words(names)) {
            const int number = seccomp_syscall_resolve_name(name.c_str());
            if (number >= 0) add(action, number, when);
        }
    }

    void add(std::uint32_t action, int number, std::initializer_list<scmp_arg_cmp> when = {}) {
        errno = -seccomp_rule_add_array(context_.get(), action, number, when.size(), when.begin());
        if (errno != 0) throw_errno("add a seccomp rule");
    }

    std::string compiled() const {
        const Descriptor file = memory_file();
        errno = -seccomp_export_bpf(context_.get(), file.get());
        if (errno != 0) throw_errno("compile a seccomp filter");
        return file_contents(file.get(), SIZE_MAX);
    }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
constexpr std::uint32_t pretend_missing = SCMP_ACT_ERRNO(ENOSYS);

// A program may set its own limits and scheduling. Only the warden can tell its threads from other people's.
void guard_settings_of_others(Filter& filter) {
    const std::uint32_t ask = containment().listener ? SCMP_ACT_NOTIFY : refuse;
    filter.add(ask, "prlimit64 sched_setscheduler sched_setattr sched_setparam", {{0, SCMP_CMP_NE, 0}});
    filter.add(ask, "setpriority", {{0, SCMP_CMP_EQ, PRIO_PROCESS}, {1, SCMP_CMP_NE, 0}});
    filter.add(refuse, "setpriority", {{0, SCMP_CMP_NE, PRIO_PROCESS}});
}

void guard_other_processes(Filter& filter, Trust trust) {
    filter.add(refuse, "ptrace process_vm_readv process_vm_writev pidfd_getfd ioprio_set");
    guard_settings_of_others(filter);
    // A server's runs are not told from it, or from each other. One that is killed is repeated afresh.
    constexpr std::string_view signalling = "kill tgkill tkill rt_sigqueueinfo rt_tgsigqueueinfo";
    if (trust == Trust::server) filter.add(SCMP_ACT_KILL_PROCESS, signalling);
    if (containment().scopes_signals()) return;
    if (trust != Trust::server) {
        const scmp_arg_cmp to_another{0, SCMP_CMP_NE, warden::own_id_placeholder};
        filter.add(containment().listener ? SCMP_ACT_NOTIFY : refuse, "kill tgkill", {to_another});
        filter.add(refuse, "tkill rt_sigqueueinfo rt_tgsigqueueinfo", {to_another});
    }
    filter.add(refuse, "pidfd_send_signal");
    for (const std::uint64_t request : {F_SETOWN, F_SETOWN_EX})
        filter.add(refuse, "fcntl", {{1, SCMP_CMP_MASKED_EQ, UINT32_MAX, request}});
}

// Landlock does not cover a file's mode, owner, times or attributes.
void guard_file_metadata(Filter& filter) {
    filter.add(containment().listener ? SCMP_ACT_NOTIFY : refuse, "chmod fchmodat");
    filter.add(refuse,
               "fchmod chown fchown lchown fchownat utime utimes utimensat futimesat "
               "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr");
    // fchmodat2, setxattrat, removexattrat and file_setattr: too new to have a name in libseccomp 2.5.
    for (const int number : {452, 463, 466, 469}) filter.add(pretend_missing, number);
}

// Before its third version Landlock does not cover truncation, which needs no right to write.
void guard_against_truncation(Filter& filter) {
    filter.add(refuse, "truncate truncate64");
    filter.add(pretend_missing, "openat2");  // its flags are out of a filter's sight
    for (const std::uint64_t mode : {O_RDONLY, O_ACCMODE}) {
        filter.add(refuse, "open", {{1, SCMP_CMP_MASKED_EQ, O_TRUNC | O_ACCMODE, O_TRUNC | mode}});
        filter.add(refuse, "openat", {{2, SCMP_CMP_MASKED_EQ, O_TRUNC | O_ACCMODE, O_TRUNC | mode}});
    }
}

// A run's processes may talk to each other through stream sockets, which send only to their peer.
void guard_sockets(Filter& filter) {
    constexpr std::uint32_t deny = SCMP_ACT_ERRNO(EACCES);
    filter.add(deny, "sendto", {{4, SCMP_CMP_NE, 0}});
    if (!containment().listener || containment().landlock == 0) {
        filter.add(deny, "socket connect bind sendmsg sendmmsg");
        return;
    }
    filter.add(deny, "socket socketpair", {{0, SCMP_CMP_NE, AF_UNIX}});
    constexpr std::uint64_t type_bits = 0xf;
    for (const std::uint64_t type : {SOCK_DGRAM, SOCK_RAW})
        filter.add(deny, "socket socketpair", {{1, SCMP_CMP_MASKED_EQ, type_bits, type}});
    filter.add(SCMP_ACT_NOTIFY, "bind connect");
}

// warden/stand_in.h says what for.
void ask_the_warden(Filter& filter) {
    filter.add(SCMP_ACT_NOTIFY, "clone fork vfork link linkat unlink unlinkat");
    // As tmpfile(), sem_open() and shm_open() open their files. None overlaps a rule against truncation.
    constexpr std::uint64_t asked[] = {O_RDWR | O_EXCL, O_RDWR | O_NOFOLLOW};
    for (const std::uint64_t flags : asked)
        filter.add(SCMP_ACT_NOTIFY, "openat", {{2, SCMP_CMP_MASKED_EQ, flags | O_ACCMODE, flags}});
}

std::string build(Trust trust) {
    if (!containment().seccomp) return {};
    Filter filter;
    guard_sockets(filter);
    // Ways around the other rules, and memory that is in no process's account or that outlives the run.
    filter.add(
        pretend_missing,
        "io_uring_setup clone3 unshare setns bpf perf_event_open userfaultfd open_by_handle_at keyctl "
        "add_key request_key memfd_create memfd_secret shmget shmat shmctl semget semctl msgget msgctl "
        "mq_open mq_unlink");
    guard_other_processes(filter, trust);
    if (trust != Trust::compiler) guard_file_metadata(filter);
    if (!containment().covers_truncation()) guard_against_truncation(filter);
    if (containment().listener) ask_the_warden(filter);
    return filter.compiled();
}

}  // namespace

const std::string& system_call_filter(Trust trust) {
    // One initialiser for all, since libseccomp has global state.
    static const std::string filters[] = {build(Trust::program), build(Trust::server),
                                          build(Trust::compiler)};
    return filters[static_cast<int>(std::min(trust, Trust::compiler))];
}

}  // namespace gauntlet
