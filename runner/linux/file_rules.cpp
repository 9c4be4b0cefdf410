#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>

#include "base/error.h"
#include "base/places.h"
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
        const int rights = available.covers_truncation() ? 15 : available.landlock == 2 ? 14 : 13;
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
        const auto is_below = [&](const fs::path& secret) {
            return secret != path && is_within(secret, path);
        };
        if (std::ranges::none_of(hidden, is_below)) {
            allow(path, reading);
            return;
        }
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
            if (!entry.is_symlink(ignored) && std::ranges::count(hidden, entry.path()) == 0)
                allow_reading_around(entry.path(), hidden);
        }
    }

    Descriptor finish() { return std::move(ruleset_); }

private:
    std::uint64_t handled_ = 0;
    Descriptor ruleset_;
};

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(path, ignored);
}

std::vector<fs::path> all_resolved(const std::vector<fs::path>& paths) {
    std::vector<fs::path> real;
    std::ranges::transform(paths, std::back_inserter(real), resolved);
    std::erase(real, fs::path());
    return real;
}

}  // namespace

std::vector<fs::path> hidden_from_compilers(const std::vector<fs::path>& hidden) {
    std::vector<fs::path> secrets = all_resolved(hidden);
    const fs::path home = resolved(home_folder());
    secrets.push_back(resolved(cache_folder()));
    if (!home.empty()) secrets.push_back(home);
    std::error_code ignored;
    for (const fs::path& entry : fs::directory_iterator(home, ignored)) {
        if (entry.filename().native().starts_with('.')) secrets.push_back(entry);
    }
    return secrets;
}

Descriptor file_rules(const Command& command, const fs::path& scratch, const std::vector<fs::path>& hidden) {
    if (containment().landlock == 0) return {};
    Ruleset rules(containment());
    const bool compiles = command.trust == Trust::compiler;
    const std::vector<fs::path> secrets = compiles ? hidden_from_compilers(hidden) : all_resolved(hidden);
    for (const fs::path& path : all_resolved({std::begin(system_paths), std::end(system_paths)})) {
        // Working in /usr or /etc does not take the system away.
        if (std::distance(path.begin(), path.end()) <= 2 || std::ranges::count(secrets, path) == 0)
            rules.allow_reading_around(path, secrets);
    }
    if (command.trust == Trust::tool) rules.allow("/", reading);
    for (const fs::path& path : command.readable) {
        if (compiles) {
            rules.allow_reading_around(resolved(path), secrets);
        } else {
            rules.allow(path, reading);
        }
    }
    for (const fs::path& path : command.writable) rules.allow(path, writing);
    rules.allow("/dev/null", writing);
    rules.allow(scratch, writing);
    return rules.finish();
}

}  // namespace gauntlet
