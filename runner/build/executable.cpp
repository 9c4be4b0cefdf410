#include "runner/build/executable.h"

#include <cctype>

#include "base/text.h"

namespace gauntlet {
namespace {

// How much of the end of `before` names the folder of a build: in the cache, a scratch folder, or ".".
std::size_t build_folder_length(std::string_view before, const fs::path& cached) {
    if (!cached.empty() && before.ends_with(cached.string() + "/")) return cached.string().size() + 1;
    if (before.ends_with("./")) return 2;
    constexpr std::size_t scratch_length = std::string_view("/gauntlet-XXXXXX/").size();
    const bool is_scratch = before.ends_with('/') && before.size() >= scratch_length &&
                            before.substr(before.size() - scratch_length).starts_with("/gauntlet-");
    return is_scratch ? before.size() - (before.find_last_of(" \t\n\"") + 1) : 0;
}

}  // namespace

std::string Executable::with_own_paths(std::string message) const {
    if (built_name.empty()) return message;
    std::string text;
    std::size_t done = 0;
    for (std::size_t at = message.find(built_name); at != std::string::npos;
         at = message.find(built_name, done)) {
        const std::size_t start =
            at - build_folder_length(std::string_view(message).substr(done, at - done), entry.folder);
        const bool is_whole_name =
            start == 0 || (std::isalnum(static_cast<unsigned char>(message[start - 1])) == 0 &&
                           message[start - 1] != '/' && message[start - 1] != '_');
        text.append(message, done, (is_whole_name ? start : at) - done);
        text += is_whole_name ? display_path(source.path) : built_name;
        done = at + built_name.size();
    }
    text.append(message, done);
    return entry.folder.empty() ? text
                                : replaced(text, entry.folder.string(), source.path.parent_path().string());
}

}  // namespace gauntlet
