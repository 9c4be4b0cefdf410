// Reading and writing whole files, with errors that name them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

namespace fs = std::filesystem;

// The bytes of a file that the user named; a UserError if it cannot be read.
std::string read_file(const fs::path& path);

// Without a byte order mark, and with line feeds in place of CRLF or lone CRs.
std::string clean_text(std::string bytes);

// A file as clean UTF-8 text. It may be UTF-16 with a byte order mark; a UserError if that is invalid.
std::string read_text(const fs::path& path);

// Readers see the old file or the whole new one. Creates missing folders.
void write_file(const fs::path& path, std::string_view bytes);

// False, not an exception, for a name that is too long to be a path.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);

// Absolute and without "." or "..", but with links left as typed.
fs::path absolute_path(const fs::path& path);

bool is_within(const fs::path& path, const fs::path& folder);

// Relative to the current folder where it lies within it, and never starting with a dash.
std::string display_path(const fs::path& path);

// A folder's entries, ordered as people number them: 2.in before 10.in.
std::vector<fs::path> list_folder(const fs::path& folder);

// The regular files in a folder and below it, as paths from there.
std::vector<std::string> files_below(const fs::path& folder);

// A private folder that is removed with the object.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace gauntlet
