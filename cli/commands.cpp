#include "cli/commands.h"

#include "base/descriptor.h"
#include "base/progress.h"

namespace gauntlet {

const std::vector<CommandInfo>& all_commands() {
    static const std::vector<CommandInfo> commands = {
        init_command(),      //
        stress_command(),    //
        judge_command(),     //
        time_command(),      //
        hack_command(),      //
        shrink_command(),    //
        audit_command(),     //
        tests_command(),     //
        gen_command(),       //
        validate_command(),  //
        nightly_command(),   //
        merge_command(),     //
        report_command(),    //
        tour_command(),      //
        list_command(),      //
        export_command(),    //
        doctor_command(),
    };
    return commands;
}

std::vector<std::string_view> CommandInfo::option_names() const {
    std::vector<std::string_view> names;
    for (const OptionGroup& group : groups) names.insert(names.end(), group.names.begin(), group.names.end());
    names.insert(names.end(), {"json", "help"});
    return names;
}

OptionGroup input_options() {
    return {"Inputs", {"problem", "input", "gen", "gen-args", "min", "max", "validator", "tests", "case"}};
}

OptionGroup answer_options() {
    return {"Answers", {"ref", "checker", "interactor", "multi-pass", "file-io"}};
}

OptionGroup limit_options() {
    return {"Limits", {"time-limit", "memory-limit", "stack-limit", "output-limit"}};
}

OptionGroup build_options() {
    return compiler_options({"sanitize", "no-checked-builds"});
}

OptionGroup report_options() {
    return {"Reports", {"html", "junit", "markdown"}};
}

OptionGroup compiler_options(std::vector<std::string_view> more) {
    more.insert(more.begin(), {"lang", "std", "flags", "config"});
    return {"Builds", std::move(more)};
}

void print(std::string_view text) {
    clear_progress();
    if (!write_all(STDOUT_FILENO, text)) throw_errno("write to standard output");
}

}  // namespace gauntlet
