#include "runner/linux/warden/spawn.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "runner/linux/warden/scratch.h"

namespace gauntlet::warden {
namespace {

// The child shares our memory and descriptors until it calls exec, and reports through this.
struct Launch {
    Order& order;
    std::vector<char*> words;
    std::vector<char*> environment;
    int listener = -1;
    int error = 0;
};

void set_limit(int resource, std::uint64_t value) {
    rlimit limit{value, value};
    if (setrlimit(resource, &limit) == 0) return;
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
}

// A program may raise this one, as many do. What it then uses still counts as memory.
void set_stack_limit(std::uint64_t value) {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min<rlim_t>(value, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
}

void apply_limits(const Request& request) {
    set_stack_limit(request.stack);
    set_limit(RLIMIT_FSIZE, request.output + 1);
    set_limit(RLIMIT_CORE, 1);  // unlike 0, this also keeps a crash reporter from being started
    if (request.fixed_addresses) personality(ADDR_NO_RANDOMIZE);
    if (request.core < 0) return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(request.core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

// Root keeps only its way past file permissions, which Landlock overrules.
void drop_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct sets[2] = {};
    syscall(SYS_capget, &header, sets);
    const std::uint32_t kept = sets[0].permitted & 1U << CAP_DAC_OVERRIDE;
    sets[0] = {kept, kept, 0};
    sets[1] = {};
    syscall(SYS_capset, &header, sets);
}

bool install_filter(Launch& launch) {
    std::vector<sock_filter>& filter = launch.order.filter;
    if (filter.empty()) return true;
    for (sock_filter& step : filter) {
        if (step.k == own_id_placeholder) step.k = getpid();
    }
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    const bool listens = launch.order.request.wants_listener;
    // Without SPEC_ALLOW some kernels turn on mitigations that slow a filtered program down.
    const unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW | (listens ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
    const auto result = static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
    if (listens) launch.listener = result;
    return result >= 0;
}

bool contain(Launch& launch) {
    const Request& request = launch.order.request;
    drop_capabilities();
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return false;
    if (request.has_ruleset &&
        syscall(SYS_landlock_restrict_self, launch.order.descriptors[request.streams].get(), 0) != 0)
        return false;
    return install_filter(launch);
}

int become_program(void* shared) {
    Launch& launch = *static_cast<Launch*>(shared);
    setsid();
    apply_limits(launch.order.request);
    if (contain(launch)) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        execve(launch.words[0], launch.words.data(), launch.environment.data());
    }
    launch.error = errno;
    _exit(127);
}

void split_text(Launch& launch) {
    std::string& text = launch.order.text;
    for (std::size_t at = 0; at < text.size(); at += std::strlen(&text[at]) + 1) {
        const bool is_word = launch.words.size() < launch.order.request.words;
        (is_word ? launch.words : launch.environment).push_back(&text[at]);
    }
    launch.words.push_back(nullptr);
    launch.environment.push_back(nullptr);
}

}  // namespace

void park_streams() {
    static const int null_device =
        fcntl(Descriptor(open("/dev/null", O_RDWR)).get(), F_DUPFD_CLOEXEC, max_streams);
    for (int number = 0; number < max_streams; ++number) dup3(null_device, number, O_CLOEXEC);
}

Child spawn(Order& order) {
    Child child;
    if (std::ssize(order.descriptors) != order.request.streams + (order.request.has_ruleset ? 1 : 0)) {
        child.error = EMFILE;
        return child;
    }
    Launch launch{order};
    split_text(launch);
    for (int number = 0; number < order.request.streams; ++number)
        dup2(order.descriptors[number].get(), number);

    child.bytes_given = scratch_bytes();
    alignas(16) static char stack[1 << 15];
    child.start = std::chrono::steady_clock::now();
    child.process =
        clone(become_program, std::end(stack), CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &launch);
    child.error = child.process < 0 ? errno : launch.error;
    child.listener = Descriptor(launch.listener);

    // Our copy of a pipe's end would keep the other end from seeing it close.
    struct stat output {};
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode))
        child.output = std::move(order.descriptors[STDOUT_FILENO]);
    order.descriptors.clear();
    park_streams();
    return child;
}

}  // namespace gauntlet::warden
