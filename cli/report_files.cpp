#include "cli/report_files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/descriptor.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

struct Format {
    const char* option;
    std::string (*text)(const Record&);
};

constexpr Format formats[] = {{"html", html_text}, {"junit", junit_text}, {"markdown", markdown_text}};

// A device, a pipe or a link such as /dev/stdout must be written to, not replaced.
void write_report(const fs::path& path, const std::string& text) {
    if (path == "/dev/stdout") return print(text);
    std::error_code ignored;
    if (!is_file(path) || fs::is_regular_file(fs::symlink_status(path, ignored)))
        return write_file(path, text);
    const int mode = is_within(absolute_path(path), "/dev") ? O_APPEND : O_TRUNC;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC | mode));
    if (!file || !write_all(file.get(), text)) throw_errno("write " + path.string());
}

}  // namespace

OptionGroup report_options() {
    return {"Reports", {"html", "junit", "markdown"}};
}

void check_report_files(const Arguments& arguments) {
    std::set<fs::path> taken;
    for (const Format& format : formats) {
        arguments.each(format.option, [&](const std::string& typed) {
            fs::path path = absolute_path(typed);
            if (is_folder(path) || typed.ends_with('/')) throw UserError(typed + " is a folder, not a file");
            if (!taken.insert(path).second) throw UserError(typed + " is named for two reports");
            const bool exists = is_file(path);
            while (!is_file(path) && !is_folder(path)) path = path.parent_path();
            if ((!exists && !is_folder(path)) || access(path.c_str(), W_OK) != 0)
                throw UserError(fmt::format("cannot write {}", typed));
        });
    }
}

Standing write_report_files(const Record& record, const Arguments& arguments,
                            const std::string& own_markdown) {
    Standing standing = Standing::passed;
    for (const Format& format : formats) {
        const bool is_own = std::string_view(format.option) == "markdown" && !own_markdown.empty();
        try {
            if (const auto typed = arguments.value(format.option))
                write_report(*typed, is_own ? own_markdown : format.text(record));
        } catch (const MachineError& error) {
            // Not thrown on, since standard output already has its one document.
            tell(fmt::format("gauntlet: {}", error.what()));
            standing = Standing::broken;
        }
    }
    return standing;
}

bool wants_report_files(const Arguments& arguments) {
    return std::ranges::any_of(formats, [&](const Format& format) { return arguments.has(format.option); });
}

Standing show(const Record& record, const Arguments& arguments) {
    const bool output_is_taken = std::ranges::any_of(
        formats, [&](const Format& format) { return arguments.value(format.option) == "/dev/stdout"; });
    if (!output_is_taken)
        print(arguments.has("json") ? json_text(record) : terminal_text(record, Style::of_standard_output()));
    return worse(record.standing(), write_report_files(record, arguments));
}

}  // namespace gauntlet
