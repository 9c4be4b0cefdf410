#include "runner/build/lines_run.h"

#include <charconv>

#include "base/text.h"
#include "runner/linux/launcher.h"

namespace gauntlet {
namespace {

// The reader of counts that belongs to that compiler, as gcov-12 does to g++-12.
std::vector<std::string> gcov_of(const Toolchain& toolchain) {
    const fs::path tool = real_path(toolchain.tool);
    if (toolchain.is_clang()) return {tool.parent_path() / "llvm-cov", "gcov"};
    return {tool.parent_path() / replaced(replaced(tool.filename(), "g++", "gcov"), "gcc", "gcov")};
}

// gcov's lines are "COUNT:NUMBER:TEXT". Each file opens with its name, on a line with the number 0.
std::set<std::size_t> counted_lines(std::string_view listing, const std::string& file) {
    std::set<std::size_t> lines;
    bool is_in_file = false;
    for (const std::string_view line : split_lines(listing)) {
        const std::string_view rest = trimmed(line.substr(line.find(':') + 1));
        if (rest.starts_with("0:Source:")) is_in_file = rest == "0:Source:" + file;
        const std::string_view count = trimmed(line);
        std::size_t number = 0;
        std::from_chars(rest.data(), rest.data() + rest.size(), number);
        if (is_in_file && number > 0 && count.front() >= '1' && count.front() <= '9') lines.insert(number);
    }
    return lines;
}

}  // namespace

std::set<std::size_t> lines_run(const Compiler& compiler, const Source& source, const Job& job,
                                const Limits& limits, Sandbox& sandbox, const FileIo& files) {
    if (!compiler.has_checked_build(source)) return {};
    Languages languages = compiler.languages();
    languages.add_flags("-O0 --coverage");
    Build build = Compiler(languages).build(source, Variant::plain, sandbox);
    const std::optional<Toolchain> toolchain = find_toolchain(*compiler.language_of(source), sandbox);
    if (!build.executable || !toolchain) return {};
    Command gcov{.words = gcov_of(*toolchain), .trust = Trust::compiler};
    const fs::path built = build.executable->entry.folder;
    if (!is_file(gcov.words.front()) || !is_file(built / "program.gcno")) return {};

    // The counts go to the scratch folder, not to where the program was compiled.
    std::vector<std::string>& environment = build.executable->command.environment;
    environment.insert(environment.end(), {"GCOV_PREFIX=.", "GCOV_PREFIX_STRIP=1000"});
    const RunResult run = PlainLauncher(*build.executable, sandbox, files).run_one(job, limits);
    if (run.ending != Ending::exited) return {};
    const std::string& name = build.executable->built_name;
    sandbox.put("program.gcno", read_file(built / "program.gcno"));
    sandbox.put(name, read_file(built / name));
    gcov.words.insert(gcov.words.end(), {"--stdout", "--relative-only", "program.gcda"});
    gcov.readable = toolchain->readable;
    const RunResult listing = run_compiler(gcov, sandbox);
    sandbox.clear();
    return counted_lines(listing.output, name);
}

}  // namespace gauntlet
