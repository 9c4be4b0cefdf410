#include "cli/report_files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <set>

#include "base/dependencies.h"
#include "base/descriptor.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

const std::map<std::string, std::string (*)(const Outcome&)> file_writers = {{"html", html_text},
                                                                             {"junit", junit_text},
                                                                             {"markdown", markdown_text},
                                                                             {"csv", csv_text},
                                                                             {"svg", svg_text}};

// Whether writing there would replace what the file holds.
bool would_replace(const std::string& typed) {
    std::error_code ignored;
    // An empty file is most often one that mktemp made, but it may be an answer.
    const bool is_test =
        std::set<std::string>{".in", ".out", ".ans"}.contains(lowered(fs::path(typed).extension().string()));
    return fs::is_regular_file(typed, ignored) && (is_test || !fs::is_empty(typed, ignored)) &&
           !is_standard_output(typed) && !is_within(absolute_path(typed), "/dev/fd") &&
           typed != "/dev/stderr";
}

// The file that holds the hash of what was last written to `path`. A CSV has no room for a hash of its own.
fs::path receipt_of(const fs::path& path) {
    std::error_code ignored;
    return cache_folder() / "reports" /
           hash_hex({fs::weakly_canonical(absolute_path(path), ignored).native()});
}

// A checkout with other line ends changes no report.
std::string report_hash(std::string text) {
    return hash_hex({clean_text(std::move(text))});
}

void write_receipt(const fs::path& path, const std::string& text) {
    try {
        write_file(receipt_of(path), report_hash(text));
    } catch (const std::runtime_error&) {
        return;  // the report stands all the same, and the next run keeps a copy of it
    }
}

bool is_as_written(const fs::path& path) {
    try {
        return read_file(receipt_of(path)) == report_hash(read_file(path));
    } catch (const std::runtime_error&) {
        return false;
    }
}

// The copy has another extension, so that a pattern such as *.xml does not take it for a report.
void keep_if_changed(const std::string& typed) {
    if (is_as_written(typed)) return;
    std::error_code error;
    std::string copy = typed + ".bak";
    for (int number = 2; fs::exists(fs::symlink_status(copy, error)); ++number)
        copy = fmt::format("{}.bak{}", typed, number);
    if (!fs::copy_file(typed, copy, error))
        throw MachineError(
            fmt::format("{} is not replaced, because it may have your changes and cannot be copied to {}: {}",
                        typed, copy, error.message()));
    tell(fmt::format("gauntlet: warning: {} may have your changes, so it is kept as {}", typed, copy));
}

// A device, a pipe or a link must be written to, not replaced.
void put_report(const fs::path& path, const std::string& text) {
    std::error_code ignored;
    if (!is_file(path) || fs::is_regular_file(fs::symlink_status(path, ignored)))
        return write_file(path, text);
    const int mode = is_within(absolute_path(path), "/dev") ? O_APPEND : O_TRUNC;
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC | mode));
    if (!file || !write_all(file.get(), text)) throw_errno("write " + path.string());
}

void write_report(const std::string& typed, const std::string& text) {
    if (is_standard_output(typed)) return print(text);
    Dependencies::ignore(typed);
    // An editor may have saved it during the run.
    if (would_replace(typed)) keep_if_changed(typed);
    put_report(typed, text);
    if (would_replace(typed)) write_receipt(typed, text);
}

}  // namespace

// Under any of its names. /dev/null is none, even where standard output goes there too.
bool is_standard_output(const std::string& typed) {
    struct stat named {};
    struct stat own {};
    return typed != "/dev/null" && stat(typed.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &own) == 0 &&
           named.st_dev == own.st_dev && named.st_ino == own.st_ino;
}

std::vector<std::string> report_files(const Arguments& arguments) {
    std::vector<std::string> files;
    for (const auto& [option, writer] : file_writers) {
        if (const std::optional<std::string> typed = arguments.value(option)) files.push_back(*typed);
    }
    return files;
}

void check_report_files(const Arguments& arguments) {
    std::set<fs::path> taken;
    for (const auto& [option, writer] : file_writers) {
        arguments.each(option, [&](const std::string& typed) {
            if (is_standard_output(typed) && arguments.has("json"))
                throw UserError("--json already uses standard output; give a file name");
            fs::path path = absolute_path(typed);
            if (is_folder(path) || typed.ends_with('/')) throw UserError(typed + " is a folder, not a file");
            if (!taken.insert(path).second) throw UserError(typed + " is named for two reports");
            const bool exists = is_file(path);
            while (!is_file(path) && !is_folder(path)) path = path.parent_path();
            if ((!exists && !is_folder(path)) || access(path.c_str(), W_OK) != 0)
                throw UserError(fmt::format("cannot write {}", typed));
            if (would_replace(typed) && !is_report(read_file(typed)))
                throw UserError(
                    typed +
                    " exists and is not a gauntlet report, so it is not replaced; choose another file name");
        });
    }
}

void remove_old_reports(std::span<const std::string> words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::size_t equals = words[at].find('=');
        const std::string option = words[at].substr(0, equals);
        if (!option.starts_with("--") || !file_writers.contains(option.substr(2))) continue;
        const std::string path = equals != std::string::npos ? words[at].substr(equals + 1)
                                 : at + 1 < words.size()     ? words[at + 1]
                                                             : "";
        if (!would_replace(path) || access(path.c_str(), R_OK | W_OK) != 0 || !is_report(read_file(path)))
            continue;
        keep_if_changed(path);
        // A link stays, and so does a file in a folder that may not be changed.
        std::error_code error;
        if (fs::is_symlink(path) || !fs::remove(path, error)) fs::resize_file(path, 0);
    }
}

void write_reports(Outcome& outcome, const Arguments& arguments) {
    for (const bool to_output : {false, true}) {
        for (const auto& [option, writer] : file_writers) {
            const std::optional<std::string> typed = arguments.value(option);
            if (!typed || is_standard_output(*typed) != to_output) continue;
            try {
                const std::string text = writer(outcome);
                if (text.empty())
                    outcome.notices.add("there is nothing to put in " + *typed + ", so it was not written");
                if (!text.empty()) write_report(*typed, text);
            } catch (const MachineError& error) {
                outcome.notices.add(error.what(), Notice::Kind::machine_fault);
                tell(fmt::format("gauntlet: {}", error.what()));
            }
        }
    }
}

}  // namespace gauntlet
