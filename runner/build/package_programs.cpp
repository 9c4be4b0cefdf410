#include "runner/build/package_programs.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/places.h"
#include "base/progress.h"
#include "base/text.h"
#include "runner/build/recipe.h"

namespace gauntlet {

std::optional<std::string> why_not_runnable(const Source& source, const Compiler& compiler) {
    if (!source.language.empty() && compiler.languages().find(source.language) == nullptr &&
        std::ranges::count(compiler.languages().all(), source.language, &Language::tool) == 0)
        return fmt::format("the language {} is not set up", source.language);
    if (const Language* language = compiler.language_of(source))
        return find_on_path(language->tool) ? std::nullopt : std::optional(how_to_install(*language));
    const std::string text = read_text(source.path);
    if (text.starts_with("\177ELF")) return std::nullopt;
    if (!text.starts_with("#!"))
        return fmt::format("no language is set up for {}", source.path.has_extension()
                                                               ? source.path.extension().string() + " files"
                                                               : source.path.filename().string());
    const std::vector<std::string> words = split_words(text.substr(2, text.find('\n') - 2));
    if (words.empty()) return "its first line names no interpreter";
    const std::string& tool =
        words.size() > 1 && fs::path(words[0]).filename() == "env" ? words[1] : words[0];
    return tool.starts_with('-') || find_on_path(tool) ? std::nullopt
                                                       : std::optional(tool + " is not installed");
}

void run_build_script(const std::string& name, const fs::path& folder, const fs::path& built) {
    constexpr std::size_t longest_message = 2000;
    show_progress("building " + name);
    Sandbox sandbox({home_folder(), fs::current_path()});
    fs::copy(folder, sandbox.folder(), fs::copy_options::recursive);
    // Archives and copies often lose the right to be run.
    for (const char* file : {"build", "run"}) {
        const fs::path script = sandbox.folder() / file;
        if (!is_file(script)) continue;
        if (const std::string text = read_text(script); text.starts_with("#!")) write_file(script, text);
        fs::permissions(script, fs::perms::owner_all);
    }
    if (is_file(sandbox.folder() / "build")) {
        const RunResult run =
            run_compiler({.words = {"/bin/sh", "-c", "./build"}, .trust = Trust::compiler}, sandbox);
        if (!run.succeeded() || !is_file(sandbox.folder() / "run"))
            throw JuryError(
                fmt::format("{}/build {}\n{}", name,
                            run.succeeded() ? "made no file named run" : "failed: " + describe_ending(run),
                            shortened(run.output + run.errors, longest_message)));
    }
    fs::copy(sandbox.folder(), built, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
}

}  // namespace gauntlet
