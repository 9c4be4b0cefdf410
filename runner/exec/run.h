// What goes into a run of a program, and the facts that come out. Verdicts are for judge/ to give.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/units.h"
#include "runner/exec/trace.h"
#include "runner/linux/warden/protocol.h"

namespace gauntlet {

struct Limits {
    Seconds time{1};  // CPU time, of all threads and children
    std::uint64_t memory = 256 * mebibyte;
    std::uint64_t output = 64 * mebibyte;
    Seconds overtime{0};      // how much longer a program that is still computing may go on
    std::uint64_t stack = 0;  // 0 to follow the memory limit

    // For a program that sleeps or waits. Time spent queueing for a core does not count.
    Seconds wall() const { return 2 * time + Seconds(1); }

    Limits with_time(Seconds other) const { return {other, memory, output, Seconds(0), stack}; }
};

// How far a command is trusted. None may use the network or outlive its run.
enum class Trust {
    program,   // reads the system's folders and `readable`, writes in its scratch folder
    server,    // a program that forks its runs; a run that sends a signal is killed
    compiler,  // as a program, with the settings of toolchains from gauntlet's environment
    tool,      // is given nothing of a submission's, and so may read anything and see the whole environment
};

struct Command {
    // The first word is a path. "{memory_mb}" and "{stack_kb}" in the others are filled in from the limits.
    std::vector<std::string> words;
    std::vector<std::string> environment;  // NAME=value
    std::vector<fs::path> readable;
    std::vector<fs::path> writable;
    Trust trust = Trust::program;
    bool fixed_addresses = false;                // turns address randomisation off where that is allowed
    std::uint64_t extra_memory = 0;              // for a runtime whose heap alone is held to the limit
    std::string out_of_memory_text;              // what a runtime prints last when it is refused memory
    std::vector<std::string> dead_thread_texts;  // what a runtime prints when an exception ends a thread
    fs::path starting_files;                     // a folder whose files each run finds in its own
    bool is_sanitized = false;
    bool is_hardened = false;  // it leaves a trace, and needs more stack

    // The texts on standard error that notice_reports() looks for.
    std::vector<std::string> alarms() const;
};

// For problems that read and write named files. An empty name means the standard stream.
struct FileIo {
    std::string input;
    std::string output;
};

// One run's share of the work. The views must outlive the run.
struct Job {
    // An argument that starts with this names one of `files`.
    static constexpr std::string_view folder = "{folder}/";

    std::string_view input;
    std::vector<std::string> arguments;
    std::vector<std::pair<std::string, std::string_view>> files;  // put into its folder first
    std::vector<std::string> wanted_files;                        // read from there afterwards
    bool wants_all_files = false;
};

enum class LaunchMode { plain, fork, snapshot, automatic };

std::string_view name_of(LaunchMode mode);

struct RunResult {
    Ending ending = Ending::exited;
    int status = 0;  // the exit status, or the signal
    Seconds cpu{0};
    Seconds wall{0};
    std::uint64_t memory = 0;  // the peak of resident bytes
    std::string output;
    std::string errors;                        // the head and the tail of standard error
    std::map<std::string, std::string> files;  // those of the job's wanted files that it wrote
    // False from a fast launcher. Such a run has exited within the limits, its times are only good for
    // planning, and a failure in it must be confirmed. Its `cpu` includes a fresh process's start-up.
    bool fresh = true;
    bool thread_died = false;         // its status is 0, but a thread ended in an uncaught exception
    bool reported_undefined = false;  // a sanitizer reported something, whether or not the run went on
    Trace trace;                      // empty but for a hardened build

    bool succeeded() const { return ending == Ending::exited && status == 0; }
    bool ran_out_of_time() const { return ending == Ending::out_of_time || ending == Ending::stalled; }
};

struct Conversation {
    RunResult solution;      // `stopped` if the interactor failed first; its output is what it said
    RunResult interactor;    // `stopped` if the solution failed first
    std::string transcript;  // "> " starts a line of the solution's, "< " one of the interactor's
};

// Takes in what the program's runtime has said: of refused memory, a dead thread or undefined behaviour.
void notice_reports(const Command& command, RunResult& run);

// "exit status 3", "segmentation fault (SIGSEGV)", "too much output".
std::string describe_ending(const RunResult& run);

}  // namespace gauntlet
