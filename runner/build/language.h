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
    bool standard_is_chosen = false;     // by the user
    std::vector<std::string> standards;  // those that --std may give it; C and C++ have too many to list
    std::string empty_program;           // if this does not compile, the options are at fault
    bool takes_all_sources = false;      // its compiler finds no other file of a program by itself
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
    bool is_chosen(const std::string& name) const;  // preferred, and by the user

    void set_standard(const std::string& standard);  // of the language that has one of that name
    void add_flags(std::string_view flags);          // for C and C++

    const std::vector<Language>& all() const { return rows_; }
    const Language* find(std::string_view name) const;
    const Language& named(const std::string& name) const;  // or a UserError

    // By the "#!" line if that names a row's tool, or else by extension. Null if neither fits.
    const Language* for_file(const fs::path& path, std::string_view first_line) const;

private:
    void read(const TomlValue& document);

    std::vector<Language> rows_;
    std::vector<std::string> preferred_;  // the last wins
    std::size_t built_in_preferences_ = 0;
};

// Splits a command at blanks; quotes keep a word together. No shell is involved.
std::vector<std::string> command_words(std::string_view command);

}  // namespace gauntlet
