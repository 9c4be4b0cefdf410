#include "runner/build/c_build.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "base/hash.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "runner/build/preamble.h"
#include "runner/build/search_paths.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// A new file in an include folder takes the place of the system's header of that name, even in other headers.
void add_shadows(const fs::path& header, const std::vector<fs::path>& folders,
                 std::vector<std::string>& parts) {
    for (const fs::path& folder : folders) {
        for (const fs::path& name :
             {header.filename(), header.parent_path().filename() / header.filename()}) {
            if (is_file(folder / name)) parts.push_back(folder / name);
        }
    }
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
    TrackedBuild(const Recipe& recipe, const BuildCache& cache, std::string key)
        : cache_(cache),
          key_(std::move(key)),
          list_(cache.folder() / (key_ + ".headers")),
          include_folders_(include_folders_of(recipe.source, recipe.language)) {
        clock_gettime(CLOCK_REALTIME, &start_);
    }

    std::optional<CacheEntry> find() const {
        std::string rule;
        if (!read_all(Descriptor(open(list_.c_str(), O_RDONLY | O_CLOEXEC)).get(), rule)) return std::nullopt;
        utimensat(AT_FDCWD, list_.c_str(), nullptr, 0);
        return cache_.find(key_with(headers_in(rule)));
    }

    CacheEntry store(Sandbox& sandbox) const {
        const std::string rule = sandbox.get("headers", SIZE_MAX).value_or("");
        const std::vector<fs::path> headers = headers_in(rule);
        std::string key = key_with(headers);
        // What was built from a header that has been edited since must not be found under the new text.
        if (std::ranges::any_of(headers,
                                [&](const fs::path& header) { return changed_since(header, start_); }))
            key = hash_hex({key, std::to_string(start_.tv_sec), std::to_string(start_.tv_nsec)});
        CacheEntry entry = cache_.store(key, sandbox.folder());
        write_file(list_, rule);
        return entry;
    }

private:
    // The system's headers change only by being replaced, so their stamps will do.
    std::string key_with(const std::vector<fs::path>& headers) const {
        std::vector<std::string> parts = {key_};
        for (const fs::path& header : headers) {
            parts.push_back(header);
            parts.push_back(is_of_the_system(header) || !is_file(header) ? file_stamp(header)
                                                                         : "=" + read_file(header));
            add_shadows(header, include_folders_, parts);
        }
        return hash_hex({parts.begin(), parts.end()});
    }

    static std::vector<fs::path> headers_in(std::string_view rule) {
        std::vector<fs::path> headers = parse_dependencies(rule);
        std::erase_if(headers, [](const fs::path& path) { return path.is_relative(); });  // the source itself
        return headers;
    }

    const BuildCache& cache_;
    std::string key_;
    fs::path list_;
    std::vector<fs::path> include_folders_;
    timespec start_{};
};

// clang looks for the header's source when it loads the result, so that cannot be in a scratch folder.
fs::path library_source(const Preamble& preamble, const BuildCache& cache) {
    return cache.folder().parent_path() / "preambles" / (hash_hex({preamble.header}) + ".hpp");
}

// Nothing while another thread or process is making it: compiling without is quicker than waiting.
std::optional<CacheEntry> precompiled_library(const Recipe& recipe, const Preamble& preamble,
                                              const BuildCache& cache, Sandbox& sandbox) {
    const fs::path header = library_source(preamble, cache);
    const bool is_worth_making =
        recipe.source.repays_precompiling && (preamble.is_bare || recipe.source.will_be_edited);
    if (!is_worth_making && !is_file(header)) return std::nullopt;
    const Command command =
        recipe.compile_command(header, "library.hpp.gch", {"-c", "-MD", "-MF", "headers"});
    const std::string key =
        hash_hex({recipe.toolchain.identity, joined(command.words, "\n"), search_settings()});
    if (!is_file(header)) write_file(header, preamble.header);
    const TrackedBuild build(recipe, cache, hash_hex({key, file_stamp(header)}));
    if (std::optional<CacheEntry> entry = build.find(); entry || !is_worth_making) return entry;
    const Descriptor claim = cache.claim(key);
    if (!claim) return std::nullopt;
    if (std::optional<CacheEntry> entry = build.find()) return entry;
    show_progress("precompiling bits/stdc++.h, once for these flags and the lines above it");
    sandbox.clear();
    sandbox.put("library.hpp", preamble.header);
    if (!run_compiler(command, sandbox).succeeded()) return std::nullopt;
    return build.store(sandbox);
}

std::vector<std::string> include_options(const Recipe& recipe) {
    std::vector<std::string> options;
    if (includes_own_headers(recipe.text()) || recipe.text().find("__has_include") != std::string::npos)
        options = {"-iquote", recipe.source.path.parent_path()};
    for (const fs::path& folder : recipe.source.include_folders)
        options.insert(options.end(), {"-I", folder});
    return options;
}

}  // namespace

RunResult compile_c_family(const Recipe& recipe, const std::string& output, std::vector<std::string> options,
                           const BuildCache& cache, Sandbox& sandbox) {
    std::ranges::copy(include_options(recipe), std::back_inserter(options));
    const std::optional<Preamble> preamble =
        recipe.built_name.ends_with(".cpp") ? preamble_of(recipe.text()) : std::nullopt;
    const std::optional<CacheEntry> library =
        preamble ? precompiled_library(recipe, *preamble, cache, sandbox) : std::nullopt;
    show_progress("compiling " + recipe.source.name);
    if (preamble && library) {
        Command command = recipe.compile_command(recipe.built_name, output, options);
        command.words.insert(command.words.end(), {"-include", library->folder / "library.hpp"});
        command.readable.insert(command.readable.end(), {library->folder, library_source(*preamble, cache)});
        recipe.place_files(sandbox);
        sandbox.put(recipe.built_name, preamble->rest);
        RunResult run = run_compiler(command, sandbox);
        sandbox.put(recipe.built_name, recipe.text());
        // An error is told from the source as it was written.
        if (run.succeeded() || run.ending != Ending::exited || preamble->is_bare) return run;
    }
    recipe.place_files(sandbox);
    return run_compiler(recipe.compile_command(recipe.built_name, output, options), sandbox);
}

Build build_c_family(const Recipe& recipe, const BuildCache& cache, Sandbox& sandbox) {
    const TrackedBuild build(recipe, cache, hash_hex({recipe.key(), joined(include_options(recipe), "\n")}));
    if (std::optional<CacheEntry> entry = build.find()) return {recipe.program(std::move(*entry))};

    std::vector<std::string> options = recipe.hardening.compile_options;
    options.insert(options.end(), {"-c", "-MD", "-MF", "headers"});
    RunResult run = compile_c_family(recipe, "program.o", options, cache, sandbox);
    if (run.succeeded()) run = run_compiler(recipe.link_command("program.o"), sandbox);
    return run.succeeded() ? Build{recipe.program(build.store(sandbox))} : recipe.failure(run);
}

}  // namespace gauntlet
