#include "cli/output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "base/descriptor.h"
#include "base/progress.h"

namespace gauntlet {
namespace {

constexpr const char* file_options[] = {"html", "junit", "markdown", "csv", "svg"};

std::string document_of(const Record& record, const std::string& option) {
    return option == "html"    ? html_text(record)
           : option == "junit" ? junit_text(record)
                               : markdown_text(record);
}

// Under any of its names. /dev/null is none, even where standard output goes there too.
bool is_standard_output(const std::string& typed) {
    struct stat named {};
    struct stat own {};
    return typed != "/dev/null" && stat(typed.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &own) == 0 &&
           named.st_dev == own.st_dev && named.st_ino == own.st_ino;
}

// A device, a pipe or a link must be written to, not replaced.
void write_report(const fs::path& path, const std::string& text) {
    if (is_standard_output(path)) return print(text);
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
    for (const char* option : file_options) {
        arguments.each(option, [&](const std::string& typed) {
            if (is_standard_output(typed) && arguments.has("json"))
                throw UserError("standard output is taken by --json; name a file");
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

bool is_standard_output_taken(const Arguments& arguments) {
    return std::ranges::any_of(file_options, [&](const char* option) {
        return is_standard_output(arguments.value(option).value_or(""));
    });
}

Standing write_report_files(const Record& record, const Arguments& arguments, const Documents& own) {
    Standing standing = Standing::passed;
    for (const std::string option : file_options) {
        const std::optional<std::string> typed = arguments.value(option);
        if (!typed) continue;
        const std::string text = own.contains(option) ? own.at(option) : document_of(record, option);
        try {
            if (text.empty()) {
                tell("gauntlet: warning: there is nothing to put in " + *typed + ", so it was not written");
            } else {
                write_report(*typed, text);
            }
        } catch (const MachineError& error) {
            // Not thrown on, since standard output already has its one document.
            tell(fmt::format("gauntlet: {}", error.what()));
            standing = Standing::broken;
        }
    }
    return standing;
}

Standing show(const Record& record, const Arguments& arguments) {
    print_result(record, arguments);
    return worse(record.standing(), write_report_files(record, arguments));
}

}  // namespace gauntlet
