#include "cli/help.h"

#include <fmt/core.h>

#include "base/text.h"
#include "cli/options.h"
#include "report/style.h"

namespace gauntlet {
namespace {

constexpr std::string_view exit_statuses =
    "0 if nothing wrong was found; 1 if a program failed; 2 for wrong\n"
    "usage, or a run that could not check enough; 3 if a reference, generator or\n"
    "checker failed, or the machine did; 130 if interrupted.\n";

std::string roff(std::string_view text) {
    std::string escaped = replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-");
    return "\\&" + replaced(replaced(escaped, "'", "\\(aq"), "…", "...");
}

std::string option_heading(const Option& option) {
    const std::string letter = option.letter == 0 ? "" : fmt::format("-{}, ", option.letter);
    return fmt::format("{}--{} {}", letter, option.name, option.value);
}

void add_group(const OptionGroup& group, std::string& text) {
    text += fmt::format("\n{}:\n", group.title);
    for (const std::string_view name : group.names) {
        const Option& option = option_named(name);
        text += Style::of_standard_output().paragraph(fmt::format("  {:<24} ", option_heading(option)),
                                                      option.help);
    }
}

}  // namespace

std::string version_text() {
    return "gauntlet " GAUNTLET_VERSION "\n";
}

std::string general_help() {
    std::string commands;
    for (const CommandInfo& command : all_commands())
        commands +=
            Style::of_standard_output().paragraph(fmt::format("  {:<10}", command.name), command.summary);
    return fmt::format(
        R"(gauntlet finds a small input on which a contest program fails. It also judges
programs and compares their speed.

Usage: gauntlet COMMAND [PROGRAM…] [OPTION…]

Examples:
  gauntlet init a --statement statement.txt
  gauntlet stress sol.cpp --ref brute.py --input 'int n in 1..9; int a[n] in 0..9'
  gauntlet stress sol.cpp --ref brute.cpp --gen gen.py
  gauntlet judge -p duel mine.cpp theirs.py

Commands:
{}
`gauntlet COMMAND --help` shows a command's options.

Exit status: {})",
        commands, exit_statuses);
}

std::string manual_page() {
    std::string page = ".TH GAUNTLET 1 \"\" \"gauntlet " GAUNTLET_VERSION
                       "\"\n.ad l\n.nh\n"
                       ".SH NAME\ngauntlet \\- stress-test, judge and time contest programs\n"
                       ".SH SYNOPSIS\n.B gauntlet\nCOMMAND [PROGRAM...] [OPTION...]\n.SH COMMANDS\n";
    for (const CommandInfo& command : all_commands()) {
        std::vector<std::string> names;
        for (const std::string_view name : command.option_names()) names.push_back(fmt::format("--{}", name));
        page += fmt::format(".SS {} {}\n{}.\n.PP\nOptions: {}\n", command.name, roff(command.operands),
                            roff(command.summary), roff(joined(names, ", ")));
        for (const std::string_view example : command.examples)
            page += fmt::format(".IP\n\\fBgauntlet {}\\fR\n", roff(example));
    }
    page += ".SH OPTIONS\n";
    for (const Option& option : all_options())
        page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(option_heading(option)), roff(option.help));
    return page + fmt::format(".SH EXIT STATUS\n{}.SH SEE ALSO\nThe whole manual is in share/doc/gauntlet.\n",
                              exit_statuses);
}

std::string command_help(const CommandInfo& command) {
    std::string text =
        Style::of_standard_output().paragraph(fmt::format("gauntlet {}: ", command.name), command.summary);
    text += fmt::format("\nUsage: gauntlet {} {}{}[OPTION…]\n\nExamples:\n", command.name, command.operands,
                        command.operands.empty() ? "" : " ");
    for (const std::string_view example : command.examples) text += fmt::format("  gauntlet {}\n", example);
    for (const OptionGroup& group : command.groups) add_group(group, text);
    add_group({"Output", {"json", "help"}}, text);
    return text;
}

}  // namespace gauntlet
