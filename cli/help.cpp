#include "cli/help.h"

#include <fmt/core.h>

#include "cli/options.h"
#include "report/style.h"

namespace gauntlet {
namespace {

void add_group(const OptionGroup& group, std::string& text) {
    text += fmt::format("\n{}:\n", group.title);
    for (const std::string_view name : group.names) {
        const Option& option = option_named(name);
        const std::string letter = option.letter == 0 ? "" : fmt::format("-{}, ", option.letter);
        text +=
            fmt::format("  {:<25}{}\n", fmt::format("{}--{} {}", letter, name, option.value), option.help);
    }
}

}  // namespace

std::string version_text() {
    return "gauntlet " GAUNTLET_VERSION "\n";
}

std::string general_help() {
    Table commands("ll");
    for (const CommandInfo& command : all_commands())
        commands.add({std::string(command.name), std::string(command.summary)});
    return fmt::format(
        R"(gauntlet finds the small input on which a contest program fails, and judges it against limits.

Usage: gauntlet COMMAND [PROGRAM…] [OPTION…]

Examples:
  gauntlet stress sol.cpp --ref brute.py --input 'int n in 1..1e5; int a[n] in -1e9..1e9'
  gauntlet stress sol.cpp --ref brute.cpp --gen gen.py
  gauntlet judge -p duel mine.cpp theirs.py

Commands:
{}
`gauntlet COMMAND --help` shows a command's options.

Exit status: 0 nothing wrong was found; 1 a program failed; 2 wrong usage, or nothing was compared;
3 a reference, generator or checker failed, or the machine did; 130 interrupted.
)",
        commands.text("  "));
}

std::string command_help(const CommandInfo& command) {
    std::string text =
        fmt::format("gauntlet {}: {}\n\nUsage: gauntlet {} {}{}[OPTION…]\n\nExamples:\n", command.name,
                    command.summary, command.name, command.operands, command.operands.empty() ? "" : " ");
    for (const std::string_view example : command.examples) text += fmt::format("  gauntlet {}\n", example);
    for (const OptionGroup& group : command.groups) add_group(group, text);
    add_group({"Output", {"json", "help"}}, text);
    return text;
}

}  // namespace gauntlet
