// From a source or a binary file to an Executable, through the cache.
#pragma once

#include "runner/build/executable.h"
#include "runner/build/recipe.h"
#include "runner/linux/sandbox.h"

namespace gauntlet {

// Safe to use from several threads, each with its own sandbox.
class Compiler {
public:
    explicit Compiler(Languages languages);

    // A compile error is a value. A missing file or compiler, or a file of no known kind, is a UserError.
    Build build(const Source& source, Variant variant, Sandbox& sandbox) const;

    // Null for an executable.
    const Language* language_of(const Source& source) const;
    bool has_checked_build(const Source& source) const;  // and a hardened one

    // Where a C or C++ source's own headers are looked for: its `include_folders`, and those that the flags
    // and the environment name.
    std::vector<fs::path> include_folders(const Source& source) const;

    // Nothing for an executable.
    std::optional<Recipe> recipe_for(const Source& source, Variant variant, Sandbox& sandbox) const;

    const Languages& languages() const { return languages_; }
    const BuildCache& cache() const { return cache_; }

private:
    Executable as_executable(const Source& source, Sandbox& sandbox) const;

    Languages languages_;
    BuildCache cache_;
};

}  // namespace gauntlet
