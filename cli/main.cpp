#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/pasted_case.h"
#include "cli/report_files.h"

namespace gauntlet {
namespace {

void prepare_process() {
    // With a standard stream closed, the first file that we open would take its place.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65536));
    setrlimit(RLIMIT_NOFILE, &files);
    // Large cases reuse each other's memory; fresh pages would cost more than generating them.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    watch_for_interrupts();
    start_showing_progress();
}

const CommandInfo& command_named(const std::string& name) {
    std::vector<std::string> names;
    for (const CommandInfo& command : all_commands()) {
        if (command.name == name) return command;
        names.emplace_back(command.name);
    }
    const std::string help =
        is_file(name) ? "; did you mean 'gauntlet stress " + name + "'?" : suggestion(name, names);
    throw UserError(
        fmt::format("'{}' is not a command{}", name, help.empty() ? "; see gauntlet --help" : help));
}

Status run(const std::vector<std::string>& words) {
    if (words.empty()) throw UserError("a command is needed\n\n" + general_help());
    const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
    if (words[0] == "--version") {
        print(version_text());
    } else if (words[0] == "--man") {
        print(manual_page());
    } else if (words[0] == "--completions") {
        print(completions(words.size() == 2 ? words[1] : ""));
    } else if (words[0] == "help" || is_help(words[0])) {
        print(words.size() > 1 ? command_help(command_named(words[1])) : general_help());
    } else if (const CommandInfo& command = command_named(words[0]); std::ranges::any_of(words, is_help)) {
        print(command_help(command));
    } else {
        remove_old_reports(words);
        Arguments arguments(command, {words.begin() + 1, words.end()});
        check_report_files(arguments);
        take_pasted_case(arguments);
        return command.run(arguments);
    }
    return Status::passed;
}

}  // namespace
}  // namespace gauntlet

int main(int count, char** arguments) {
    using namespace gauntlet;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const bool as_json = std::ranges::count(words, "--json") > 0;
    try {
        prepare_process();
        return static_cast<int>(run(words));
    } catch (const std::exception& error) {
        return static_cast<int>(show_error(error, as_json));
    }
}
