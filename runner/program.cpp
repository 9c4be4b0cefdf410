#include "runner/program.h"

#include <cctype>

#include "base/text.h"

namespace gauntlet {

std::string Program::with_own_paths(std::string message) const {
    if (built_name.empty()) return message;
    // The built name may come with the folder of the build before it, which is gone by now.
    std::string text;
    std::size_t done = 0;
    for (std::size_t at = message.find(built_name); at != std::string::npos;
         at = message.find(built_name, done)) {
        std::size_t start = at;
        const std::string cached = entry.folder.string() + "/";
        if (std::string_view(message).substr(done, at - done).ends_with(cached)) start -= cached.size();
        const bool in_build_folder = start == at && at > done && message[at - 1] == '/' &&
                                     message.rfind("/gauntlet-", at) + sizeof("/gauntlet-XXXXXX") == at;
        while (in_build_folder && start > done && !is_space(message[start - 1]) && message[start - 1] != '"')
            --start;
        if (start == at && std::string_view(message).substr(done, at - done).ends_with("./")) start -= 2;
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
