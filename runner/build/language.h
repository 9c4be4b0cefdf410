// The table of languages: runner/languages.toml, then the user's config file, then the command line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace gauntlet {

class TomlValue;

// What gauntlet knows beyond a row's commands: headers and checked builds for c, class names for java.
enum class Family { other, c, python, java };

struct Language {
    std::string name;
    std::vector<std::string> extensions;
    Family family = Family::other;
    std::string tool;
    std::string package;
    std::string standard;
    std::vector<std::string> locate;
    std::vector<std::string> compile;
    std::vector<std::string> run;
    std::vector<std::string> flags;
    std::vector<std::string> checked_flags;
    std::vector<std::string> hardened_flags;
    std::vector<std::string> environment;
    std::vector<std::string> readable;
    std::vector<std::string> imports;
    std::uint64_t extra_memory = 0;
    std::string out_of_memory_text;
    std::vector<std::string> dead_thread_texts;
};

class Languages {
public:
    Languages();

    // Adds rows, and changes the keys that it names in rows that exist.
    void read_config(const fs::path& file);

    // Makes that row the one for its extensions.
    void prefer(const std::string& name);
    // Both are for C and C++. A standard goes to whichever of the two it names.
    void set_standard(const std::string& standard);
    void add_flags(std::string_view flags);

    const std::vector<Language>& all() const { return rows_; }
    const Language* find(std::string_view name) const;
    const Language& named(const std::string& name) const;  // or a UserError

    // By the "#!" line if that names a row's tool, or else by extension. Null if neither fits.
    const Language* for_file(const fs::path& path, std::string_view first_line) const;

private:
    void read(const TomlValue& document);

    std::vector<Language> rows_;
    std::vector<std::string> preferred_;  // the last wins
};

// Splits a command at blanks; quotes keep a word together. No shell is involved.
std::vector<std::string> command_words(std::string_view command);

}  // namespace gauntlet
