#include "runner/build/compiler_access.h"

#include <algorithm>

#include "base/places.h"
#include "base/text.h"
#include "runner/build/source_text.h"
#include "runner/build/toolchain.h"
#include "runner/linux/containment.h"

namespace gauntlet {
namespace {

bool is_named_as_code(const fs::path& file) {
    constexpr std::string_view extensions[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".inc",
                                               ".inl", ".ipp", ".tcc", ".tpp", ".def", ".c",
                                               ".cc",  ".cpp", ".cxx", ".c++"};
    return std::ranges::count(extensions, lowered(file.extension().string())) > 0;
}

fs::path common_folder(fs::path folder, const fs::path& file) {
    while (!is_within(file, folder)) folder = folder.parent_path();
    return folder;
}

}  // namespace

std::vector<fs::path> installed_around(const fs::path& tool_folder, const std::vector<fs::path>& hidden) {
    const fs::path folder = real_path(tool_folder);
    const fs::path prefix = folder.parent_path();
    if (folder.filename() == "shims") return {prefix};  // a version manager's own
    const auto is_hidden = [&](const fs::path& path) { return std::ranges::count(hidden, path) > 0; };
    if (folder.filename() != "bin") return is_hidden(folder) ? std::vector<fs::path>() : std::vector{folder};
    if (!is_hidden(prefix) && prefix.parent_path().has_relative_path()) return {prefix};
    return {folder, prefix / "lib", prefix / "lib64", prefix / "libexec", prefix / "include"};
}

OwnHeaders::OwnHeaders(const fs::path& source, std::vector<fs::path> include_folders,
                       const std::vector<fs::path>& hidden)
    : source_(source), include_folders_(std::move(include_folders)), secrets_(hidden_from_compilers(hidden)) {
    std::erase(secrets_, real_path(home_folder()));  // a library may lie anywhere in there
    // The sources that are hidden from others may include each other.
    if (std::ranges::count(secrets_, real_path(source)) > 0)
        std::erase_if(secrets_,
                      [](const fs::path& secret) { return is_file(secret) && is_named_as_code(secret); });
}

void OwnHeaders::follow(std::string_view text, const fs::path& folder) {
    std::vector<fs::path> folders = include_folders_;
    folders.insert(folders.end(), {folder, source_.parent_path()});
    for (const std::string& name : header_names_in(text)) {
        for (const fs::path& place : folders) {
            if (!is_file(place / name)) continue;
            // A compiler looks for a header's own neighbours beside the link, not beside its target.
            const fs::path header = real_path((place / name).parent_path()) / fs::path(name).filename();
            if (allowed_.contains(header)) continue;
            if (may_read(real_path(header)) && access(header.c_str(), R_OK) == 0) {
                allowed_.insert(header);
                follow(read_file(header), header.parent_path());
            } else {
                refused_.insert(header);
            }
        }
    }
}

// Code may lie anywhere, but other files only in a folder that is vouched for.
bool OwnHeaders::may_read(const fs::path& file) const {
    const auto is_open_in = [&](const fs::path& folder) { return is_open_from(real_path(folder), file); };
    if (std::ranges::any_of(include_folders_, is_open_in)) return true;
    const fs::path folder = real_path(source_.parent_path());
    if (!is_named_as_code(file)) return folder != real_path(home_folder()) && is_open_from(folder, file);
    // "../x.h" may be meant from an include folder.
    const auto is_open_beside = [&](const fs::path& searched) {
        const fs::path parent = real_path(searched).parent_path();
        return std::ranges::count(secrets_, parent) == 0 && is_open_from(parent, file);
    };
    return is_open_from(common_folder(folder, file), file) ||
           std::ranges::any_of(include_folders_, is_open_beside) || is_open_in(problems_folder() / "common");
}

// Whether the way down from `folder` meets nothing that is hidden or starts with a dot.
bool OwnHeaders::is_open_from(const fs::path& folder, const fs::path& file) const {
    if (!is_within(file, folder)) return false;
    for (fs::path step = file; step != folder && step.has_relative_path(); step = step.parent_path()) {
        if (step.filename().native().starts_with('.') || std::ranges::count(secrets_, step) > 0) return false;
    }
    return true;
}

}  // namespace gauntlet
