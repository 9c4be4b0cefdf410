#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

#include "base/error.h"
#include "runner/linux/containment.h"

namespace gauntlet {
namespace {

// Newer than the kernel headers of Debian 12.
constexpr std::uint64_t truncate_right = 1U << 14U;
constexpr std::uint64_t abstract_socket_and_signal_scopes = 3;
struct RulesetAttributes {
    std::uint64_t file_rights = 0;
    std::uint64_t network_rights = 0;
    std::uint64_t scopes = 0;
};

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t writing = reading | truncate_right | LANDLOCK_ACCESS_FS_WRITE_FILE |
                                  LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                  LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                  LANDLOCK_ACCESS_FS_REFER;
constexpr std::uint64_t rights_of_files = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                                          LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_right;

constexpr const char* system_paths[] = {"/usr", "/bin",  "/sbin", "/lib",     "/lib32",      "/lib64",
                                        "/etc", "/opt",  "/nix",  "/snap",    "/dev/random", "/dev/urandom",
                                        "/sys", "/proc", "/gnu",  "/dev/zero"};

class Ruleset {
public:
    explicit Ruleset(const Containment& available) {
        const int rights = available.landlock >= 3 ? 15 : available.landlock == 2 ? 14 : 13;
        handled_ = (std::uint64_t{1} << rights) - 1;
        const RulesetAttributes attributes{
            handled_, 0, available.scopes_signals() ? abstract_socket_and_signal_scopes : 0};
        ruleset_ = Descriptor(
            static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
        if (!ruleset_) throw_errno("create a Landlock ruleset");
    }

    void allow(const fs::path& path, std::uint64_t rights) {
        const Descriptor target(open(path.c_str(), O_PATH | O_CLOEXEC));
        struct stat status {};
        if (!target || fstat(target.get(), &status) != 0) return;
        if (!S_ISDIR(status.st_mode)) rights &= rights_of_files;
        const landlock_path_beneath_attr rule{rights & handled_, target.get()};
        if (syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
            throw_errno("add a Landlock rule for " + path.string());
    }

    // Landlock cannot forbid, only allow; so a folder that holds something hidden is allowed piece by piece.
    void allow_reading_around(const fs::path& path, const std::vector<fs::path>& hidden) {
        if (std::ranges::find(hidden, path) != hidden.end()) return;
        if (std::ranges::none_of(hidden, [&](const fs::path& secret) { return is_within(secret, path); })) {
            allow(path, reading);
            return;
        }
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
            if (!entry.is_symlink(ignored)) allow_reading_around(entry.path(), hidden);
        }
    }

    Descriptor finish() { return std::move(ruleset_); }

private:
    std::uint64_t handled_ = 0;
    Descriptor ruleset_;
};

}  // namespace

Descriptor file_rules(const Command& command, const fs::path& scratch, const std::vector<fs::path>& hidden) {
    if (containment().landlock == 0) return {};
    Ruleset rules(containment());
    std::error_code ignored;
    std::vector<fs::path> secrets;
    for (const fs::path& path : hidden) {
        // Working in /usr or /etc must not take the system away.
        const fs::path real = fs::weakly_canonical(path, ignored);
        if (!real.empty() && std::distance(real.begin(), real.end()) > 2) secrets.push_back(real);
    }
    if (command.trust == Trust::compiler) {
        std::erase_if(secrets, is_folder);  // a source may include any header of the user's, but no answer
        rules.allow_reading_around("/", secrets);
    } else {
        for (const char* path : system_paths)
            rules.allow_reading_around(fs::weakly_canonical(path, ignored), secrets);
    }
    for (const fs::path& path : command.readable) rules.allow(path, reading);
    for (const fs::path& path : command.writable) rules.allow(path, writing);
    rules.allow("/dev/null", writing);
    rules.allow(scratch, writing);
    return rules.finish();
}

}  // namespace gauntlet
