#include "runner/linux/fast/relink.h"

#include <algorithm>

#include "base/hash.h"
#include "base/places.h"
#include "base/text.h"
#include "runner/build/recipe.h"

namespace gauntlet::fast {
namespace {

// runtime/linked/shortcuts.cpp has the same names.
constexpr const char* shortcuts =
    "-Wl,--wrap=read,--wrap=__read,--wrap=write,--wrap=__write,--wrap=writev,--wrap=__lseek64,"
    "--wrap=__fstat64,--wrap=__open,--wrap=__close_nocancel,--wrap=_exit,--wrap=__brk";

bool says(const RunResult& run, std::string_view text) {
    return run.errors.find(text) != std::string::npos;
}

}  // namespace

std::optional<CacheEntry> relink(const Executable& program, const BuildCache& cache, Sandbox& sandbox) {
    const fs::path runtime = helpers_folder() / "libfast_runtime.a";
    const fs::path script = helpers_folder() / "program.ld";
    Command link = program.link;
    const auto object = std::ranges::find(link.words, (program.entry.folder / "program.o").string());
    if (object == link.words.end() || !is_file(runtime) || !is_file(script)) return std::nullopt;
    const std::string key =
        hash_hex({"server", joined(link.words, "\n"), shortcuts, read_file(runtime), read_file(script)});
    link.readable.insert(link.readable.end(), {runtime, script});
    link.words.insert(object, {"-Wl,--whole-archive", runtime, "-Wl,--no-whole-archive", shortcuts, "-s"});

    std::optional<CacheEntry> entry = cache.find(key);
    if (!entry) {
        RunResult run;
        // The first keeps the addresses of variables random, as a fresh process has them.
        for (const std::vector<std::string>& options :
             {std::vector<std::string>{"-static-pie", "-T", script}, {"-static"}}) {
            Command attempt = link;
            attempt.words.insert(attempt.words.end(), options.begin(), options.end());
            sandbox.clear();
            run = run_compiler(attempt, sandbox);
            if (run.succeeded()) break;
        }
        // The warning is for dlopen and the like, which behave differently in a static program.
        if (!run.succeeded() || says(run, "in statically linked applications")) sandbox.clear();
        if (run.ending != Ending::exited || says(run, "No space left on device")) return std::nullopt;
        entry = cache.store(key, sandbox.folder());
        sandbox.clear();
    }
    return is_file(entry->folder / "program") ? entry : std::nullopt;
}

}  // namespace gauntlet::fast
