// The table of commands. Each has a file of its own, with its help and its work.
#pragma once

#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "problem/notice.h"

namespace gauntlet {

struct OptionGroup {
    std::string_view title;
    std::vector<std::string_view> names;
};

struct CommandInfo {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    std::vector<std::string_view> examples;  // each follows "gauntlet "
    std::vector<OptionGroup> groups;
    Status (*run)(const Arguments&);

    std::vector<std::string_view> option_names() const;  // with --json and --help
};

const std::vector<CommandInfo>& all_commands();

CommandInfo stress_command();
CommandInfo judge_command();
CommandInfo time_command();
CommandInfo hack_command();
CommandInfo shrink_command();
CommandInfo audit_command();
CommandInfo tests_command();
CommandInfo gen_command();
CommandInfo validate_command();
CommandInfo nightly_command();
CommandInfo merge_command();
CommandInfo report_command();
CommandInfo tour_command();
CommandInfo init_command();
CommandInfo list_command();
CommandInfo export_command();
CommandInfo doctor_command();

// Groups that several commands share.
OptionGroup input_options();
OptionGroup answer_options();
OptionGroup limit_options();
OptionGroup report_options();
OptionGroup compiler_options(std::vector<std::string_view> more = {});
OptionGroup build_options();  // those, and the checked builds

// To standard output; a MachineError if that fails.
void print(std::string_view text);

}  // namespace gauntlet
