// All that goes into one build: the files, the tool and the commands.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runner/build/executable.h"
#include "runner/build/hardening.h"
#include "runner/build/toolchain.h"
#include "runner/linux/sandbox.h"

namespace gauntlet {

// A source is built as a copy under a plain name, so that no name can trouble a compiler, an edit in
// mid-build cannot spoil the cache, and copies of a program share one build.
class Recipe {
public:
    Recipe(Source from, std::string text, Language in, Toolchain with, Variant as, Sandbox& sandbox);

    // A hash of all but the system's headers.
    std::string key() const;

    // The language's compile command with other files for {source} and {program}, and more words at its end.
    Command compile_command(const std::string& input, const std::string& output,
                            const std::vector<std::string>& more = {}) const;

    // For C and C++: makes ./program of that object file.
    Command link_command(const fs::path& object) const;

    void place_files(Sandbox& sandbox) const;
    Executable program(CacheEntry entry) const;

    // What the user is told of a failed compiler run.
    Build failure(const RunResult& run) const;

    // Whether the compiler is given other sources too.
    bool has_several_units() const { return !units_.empty(); }

    const std::string& text() const { return files_.at(built_name); }

    Source source;
    Language language;
    Toolchain toolchain;
    Variant variant;
    std::string built_name;
    Hardening hardening;

private:
    void add_companions();
    void find_main_class();
    bool is_sanitized() const;
    void add_headers(const std::vector<fs::path>& hidden);
    std::vector<std::string> own_words(const std::string& input, const std::string& output) const;
    std::vector<std::string> filled(const std::vector<std::string>& words, const fs::path& input,
                                    const fs::path& output) const;

    std::string entry_;  // the file that is started
    std::string main_class_;
    std::vector<std::string> units_;
    std::map<std::string, std::string> files_;
    std::vector<std::string> variant_flags_;
    std::set<fs::path> headers_;
    std::set<fs::path> refused_headers_;
    std::vector<fs::path> readable_;  // by the compiler
};

// Where a C or C++ source's own headers are looked for, apart from its folder.
std::vector<fs::path> include_folders_of(const Source& source, const Language& language);

// It may read the tools on PATH too.
RunResult run_compiler(Command command, Sandbox& sandbox);

}  // namespace gauntlet
