// What a compiler may read beyond the system's folders. A source decides what its compiler opens, and an
// error message or the program can then show it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.h"

namespace gauntlet {

// What a tool in that folder may need: all that is installed with it, unless that place is hidden.
std::vector<fs::path> installed_around(const fs::path& tool_folder, const std::vector<fs::path>& hidden);

// The files that a C or C++ source may turn out to include or ask about, whichever macros are set.
class OwnHeaders {
public:
    // `include_folders` are searched. The user has vouched for them, and for the source's own folder.
    OwnHeaders(const fs::path& source, std::vector<fs::path> include_folders,
               const std::vector<fs::path>& hidden);

    // Adds what that text names, as if it stood in `folder`, and what those files name.
    void follow(std::string_view text, const fs::path& folder);

    const std::set<fs::path>& allowed() const { return allowed_; }
    const std::set<fs::path>& refused() const { return refused_; }

private:
    bool may_read(const fs::path& file) const;
    bool is_open_from(const fs::path& folder, const fs::path& file) const;

    fs::path source_;
    std::vector<fs::path> include_folders_;
    std::vector<fs::path> secrets_;
    std::set<fs::path> allowed_;
    std::set<fs::path> refused_;
};

}  // namespace gauntlet
