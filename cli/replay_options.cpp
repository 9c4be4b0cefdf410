// Which of the typed options a replay command must carry.
#include "base/text.h"
#include "cli/problem_options.h"

namespace gauntlet {
namespace {

// The file in an option's value becomes a path of its own, so that it can be written from any folder.
CommandWord word_for(const std::string& typed) {
    for (const std::size_t start : {std::size_t{0}, typed.find(':') + 1}) {
        for (const std::size_t end : {typed.size(), typed.rfind('@')}) {
            if (end > typed.size() || end <= start) continue;
            const std::string path = typed.substr(start, end - start);
            if (is_file(path) || is_folder(path))
                return {typed.substr(0, start), absolute_path(path), typed.substr(end)};
        }
    }
    return {typed};
}

}  // namespace

void note_for_replay(const Arguments& arguments, const Problem& as_loaded, Problem& problem) {
    const auto add = [&](const std::string& option, bool may_be_path) {
        for (const std::string& typed : arguments.values(option)) {
            const bool is_path = may_be_path && !(option == "checker" && !problem.checker);
            problem.options.insert(problem.options.end(),
                                   {{"--" + option}, is_path ? word_for(typed) : CommandWord{typed}});
        }
    };

    for (const char* option : {"ref", "checker", "interactor", "config"}) add(option, true);
    // A replay must not be held to rules that this run had replaced.
    // And a program by itself is checked on the test cases that the spec finds in an input.
    if (as_loaded.spec || (!arguments.has("ref") && arguments.operands().size() == 1)) add("input", true);
    if (!as_loaded.validators.empty()) add("validator", true);
    for (const char* option : {"multi-pass", "file-io", "time-limit", "memory-limit", "stack-limit",
                               "output-limit", "lang", "std"})
        add(option, false);
    for (const std::string& flags : arguments.values("flags")) {
        const std::string words = replaced(flags, "-I ", "-I");
        for (const std::string& word : command_words(words)) {
            const bool is_folder_flag = word.starts_with("-I") && is_folder(word.substr(2));
            problem.options.push_back(is_folder_flag
                                          ? CommandWord{"--flags=-I'", absolute_path(word.substr(2)), "'"}
                                          : CommandWord{"--flags=" + shell_quoted(word)});
        }
    }
    if (arguments.has("sanitize")) problem.options.push_back({"--sanitize"});
}

}  // namespace gauntlet
