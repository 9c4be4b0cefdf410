// What keeps a program in: Landlock for files and signals, seccomp for the rest. Both are probed at run time.
#pragma once

#include <string>
#include <vector>

#include "base/descriptor.h"
#include "runner/exec/run.h"

namespace gauntlet {

struct Containment {
    int landlock = 0;  // the version of its interface; 0 if there is none
    bool seccomp = false;
    bool listener = false;       // seccomp can ask the warden before each new process
    bool grants_reading = true;  // false to pretend that no file system of the user's takes rules

    bool covers_truncation() const { return landlock >= 3; }
    bool scopes_signals() const { return landlock >= 6; }

    // What is not in force, as sentences.
    std::vector<std::string> gaps() const;
};

// GAUNTLET_WITHOUT, a list of landlock, truncation, scoping, grants, seccomp and listener, pretends that the
// kernel lacks them.
const Containment& containment();

// What no compiler may read, as real paths: `hidden`, the cache, the home folder, and its entries that start
// with a dot. They are also cut out of any folder above them that a compiler is given.
std::vector<fs::path> hidden_from_compilers(const std::vector<fs::path>& hidden);

struct FileRules {
    Descriptor ruleset;            // none if the kernel has no Landlock
    std::vector<Descriptor> held;  // files whose rules only last while they are open
};

// `hidden` is cut out of the system's folders. If the command must read from a file system on which rules do
// not work, it may read anything, and the user is told.
FileRules file_rules(const Command& command, const fs::path& scratch, const std::vector<fs::path>& hidden);

// A compiled seccomp filter; empty if the kernel has no seccomp.
const std::string& system_call_filter(Trust trust);

}  // namespace gauntlet
