#include "runner/build/c_build.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "base/hash.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

constexpr std::string_view whole_library = "#include <bits/stdc++.h>\n";

std::string search_paths() {
    std::string settings;
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"})
        settings += environment_variable(name) + '\0';
    return settings;
}

// The key of a build with these headers. The system's change only by being replaced, so their stamps will do.
std::string key_with_headers(const std::string& key, const std::vector<fs::path>& headers) {
    std::vector<std::string> parts = {key};
    for (const fs::path& header : headers) {
        const bool is_systems = is_within(header, "/usr/include") || is_within(header, "/usr/lib");
        parts.push_back(header);
        parts.push_back(is_systems || !is_file(header) ? file_stamp(header) : "=" + read_file(header));
    }
    return hash_hex({parts.begin(), parts.end()});
}

bool changed_since(const fs::path& file, timespec start) {
    struct stat status {};
    return stat(file.c_str(), &status) != 0 ||
           std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) > std::pair(start.tv_sec, start.tv_nsec);
}

// Builds whose key depends on what the compiler says that it read. The list from the last build of the same
// text says which files to look at; if any differs, so does the key.
class TrackedBuild {
public:
    TrackedBuild(const BuildCache& cache, std::string key)
        : cache_(cache), key_(std::move(key)), list_(cache.folder() / (key_ + ".headers")) {
        clock_gettime(CLOCK_REALTIME, &start_);
    }

    std::optional<CacheEntry> find() const {
        std::string rule;
        if (!read_all(Descriptor(open(list_.c_str(), O_RDONLY | O_CLOEXEC)).get(), rule)) return std::nullopt;
        utimensat(AT_FDCWD, list_.c_str(), nullptr, 0);
        return cache_.find(key_with_headers(key_, headers_in(rule)));
    }

    CacheEntry store(Sandbox& sandbox) const {
        const std::string rule = sandbox.get("headers", SIZE_MAX).value_or("");
        const std::vector<fs::path> headers = headers_in(rule);
        std::string key = key_with_headers(key_, headers);
        // What was built from a header that has been edited since must not be found under the new text.
        if (std::ranges::any_of(headers,
                                [&](const fs::path& header) { return changed_since(header, start_); }))
            key = hash_hex({key, std::to_string(start_.tv_sec), std::to_string(start_.tv_nsec)});
        CacheEntry entry = cache_.store(key, sandbox.folder());
        write_file(list_, rule);
        return entry;
    }

private:
    static std::vector<fs::path> headers_in(std::string_view rule) {
        std::vector<fs::path> headers = parse_dependencies(rule);
        std::erase_if(headers, [](const fs::path& path) { return path.is_relative(); });  // the source itself
        return headers;
    }

    const BuildCache& cache_;
    std::string key_;
    fs::path list_;
    timespec start_{};
};

// Nothing while another thread or process is making it: compiling without is quicker than waiting.
std::optional<CacheEntry> precompiled_library(const Recipe& recipe, const BuildCache& cache,
                                              Sandbox& sandbox) {
    // clang looks for the header's source when it loads the result, so that cannot be in a scratch folder.
    const fs::path header = cache.folder().parent_path() / "library.hpp";
    const Command command =
        recipe.compile_command(header, "library.hpp.gch", {"-c", "-MD", "-MF", "headers"});
    const std::string key =
        hash_hex({recipe.toolchain.identity, joined(command.words, "\n"), search_paths()});
    if (!is_file(header)) write_file(header, whole_library);
    const TrackedBuild build(cache, hash_hex({key, file_stamp(header)}));
    if (std::optional<CacheEntry> entry = build.find()) return entry;
    const Descriptor claim = cache.claim(key);
    if (!claim) return std::nullopt;
    if (std::optional<CacheEntry> entry = build.find()) return entry;
    show_progress("precompiling bits/stdc++.h, once for these flags");
    sandbox.clear();
    sandbox.put("library.hpp", whole_library);
    if (!run_compiler(command, sandbox).succeeded()) return std::nullopt;
    return build.store(sandbox);
}

// A header that is asked about but not there is in no list of dependencies.
std::string optional_headers(const Recipe& recipe) {
    constexpr std::string_view question = "__has_include";
    const std::string& text = recipe.text();
    std::string present;
    for (std::size_t at = text.find(question); at != std::string::npos; at = text.find(question, at + 1)) {
        const std::size_t open = text.find_first_of("\"<\n", at) + 1;
        const std::string name = text.substr(open, text.find_first_of("\">\n", open) - open);
        if (is_file(recipe.source.path.parent_path() / name)) present += name + '\n';
    }
    return present;
}

std::vector<std::string> include_options(const Recipe& recipe) {
    std::vector<std::string> options;
    if (includes_own_headers(recipe.text())) options = {"-iquote", recipe.source.path.parent_path()};
    for (const fs::path& folder : recipe.source.include_folders)
        options.insert(options.end(), {"-I", folder});
    return options;
}

}  // namespace

Build build_c_family(const Recipe& recipe, const BuildCache& cache, Sandbox& sandbox) {
    std::vector<std::string> options = include_options(recipe);
    const TrackedBuild build(
        cache, hash_hex({recipe.key(), joined(options, "\n"), search_paths(), optional_headers(recipe)}));
    if (std::optional<CacheEntry> entry = build.find()) return {recipe.program(std::move(*entry))};

    const bool precompiles = starts_with_whole_library(recipe.text()) && recipe.built_name.ends_with(".cpp");
    const std::optional<CacheEntry> library =
        precompiles ? precompiled_library(recipe, cache, sandbox) : std::nullopt;
    if (library) options.insert(options.end(), {"-include", library->folder / "library.hpp"});
    options.insert(options.end(), {"-c", "-MD", "-MF", "headers"});

    show_progress("compiling " + recipe.source.name);
    recipe.place_files(sandbox);
    for (const Command& step : {recipe.compile_command(recipe.built_name, "program.o", options),
                                recipe.compile_command("program.o", "program")}) {
        const RunResult run = run_compiler(step, sandbox);
        if (!run.succeeded()) return recipe.failure(run);
    }
    return {recipe.program(build.store(sandbox))};
}

}  // namespace gauntlet
