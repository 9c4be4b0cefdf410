#include "timing/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "base/toml_value.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::string_view index_name = "baseline.toml";

struct Saved {
    std::string file;  // from the baseline's folder
    std::string language;
};

using BaselineIndex = std::map<std::string, Saved>;

std::string key_of(const std::string& program) {
    // One file has one key, whether it is typed as a.py, ./a.py or with its whole path.
    return fs::path(is_file(program) ? display_path(absolute_path(program)) : program).lexically_normal();
}

BaselineIndex read_index(const fs::path& folder) {
    const fs::path path = folder / index_name;
    const TomlValue root = TomlValue::parse(read_text(path), display_path(path));
    const auto needed = [](const TomlValue& table, std::string_view key) {
        const std::optional<TomlValue> value = table.find(key);
        if (!value) table.fail(fmt::format("'{}' is missing", key));
        return *value;
    };
    if (const TomlValue format = needed(root, "format"); format.parsed(parse_integer) != format_version)
        format.fail(fmt::format("this gauntlet reads baselines of format {}", format_version));
    root.allow_only({"format", "program"});
    BaselineIndex index;
    const std::optional<TomlValue> programs = root.find("program");
    for (const TomlValue& program : programs ? programs->items() : std::vector<TomlValue>()) {
        program.allow_only({"name", "file", "language"});
        const TomlValue file = needed(program, "file");
        if (!is_file(folder / file.text())) file.fail("there is no such file in the baseline");
        const std::optional<TomlValue> language = program.find("language");
        index[key_of(needed(program, "name").text())] = {file.text(), language ? language->text() : ""};
    }
    return index;
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const bool is_special = c == '"' || c == '\\' || c == '\x7f' || static_cast<unsigned char>(c) < ' ';
        quoted += is_special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    return quoted + '"';
}

std::string index_text(const BaselineIndex& index) {
    std::string text = fmt::format("format = {}\n", format_version);
    for (const auto& [name, saved] : index) {
        text +=
            fmt::format("\n[[program]]\nname = {}\nfile = {}\n", toml_string(name), toml_string(saved.file));
        if (!saved.language.empty()) text += fmt::format("language = {}\n", toml_string(saved.language));
    }
    return text;
}

Saved keep(const Source& source, const Compiler& compiler, const fs::path& folder) {
    const fs::path own_folder = hash_hex({key_of(source.name)}).substr(0, 8);
    const fs::path file = own_folder / source.path.filename();
    const Language* language = compiler.language_of(source);
    const bool joins = language != nullptr && language->family == Family::c;
    write_file(folder / file,
               joins ? single_file(source.path, compiler.include_folders(source)) : read_file(source.path));
    if (language == nullptr) {
        fs::permissions(folder / file, fs::perms::owner_exec, fs::perm_options::add);
    } else {
        for (const fs::path& imported : imported_neighbours(source.path, language->imports))
            write_file(folder / own_folder / imported.lexically_relative(source.path.parent_path()),
                       read_file(imported));
    }
    return {file, source.language};
}

}  // namespace

bool is_baseline(const fs::path& folder) {
    return is_file(folder / index_name);
}

std::size_t save_baseline(const fs::path& folder, const Programs& programs,
                          const std::vector<ProgramResult>& timed) {
    BaselineIndex index = is_baseline(folder) ? read_index(folder) : BaselineIndex();
    std::size_t kept = 0;
    for (const ProgramResult& program : timed) {
        // A slowdown must not become the measure of the next run.
        const Speed& speed = program.speed;
        if (!program.failures().empty() || speed.runs == 0 || (speed.baseline && speed.baseline->slower))
            continue;
        const Source& source = std::ranges::find(programs.all(), program.name, &Program::name)->solver.source;
        index[key_of(program.name)] = keep(source, programs.executor().compiler(), folder);
        ++kept;
    }
    if (kept > 0) write_file(folder / index_name, index_text(index));
    return kept;
}

std::vector<Solver> with_baseline(std::vector<Solver> programs, const fs::path& folder) {
    if (!is_baseline(folder))
        throw UserError(
            fmt::format("{} is not a baseline; make one with --save-baseline", display_path(folder)));
    const BaselineIndex index = read_index(folder);
    const std::size_t count = programs.size();
    for (std::size_t at = 0; at < count; ++at) {
        const Solver& today = programs[at];
        // With one on each side there is no doubt what to compare, whatever their names.
        const auto saved =
            count == 1 && index.size() == 1 ? index.begin() : index.find(key_of(today.source.name));
        if (saved == index.end()) continue;
        Solver old{.source = {today.source.name + " (baseline)",
                              absolute_path(folder / saved->second.file),
                              saved->second.language,
                              today.source.include_folders,
                              {},
                              today.source.flags},
                   .slow = today.slow,
                   .up_to = today.up_to,
                   .baseline_of = today.source.name};
        old.expect.allowed = {Verdict::wa};  // it gets no vote: today's program may have mended its bug
        programs.push_back(std::move(old));
    }
    return programs;
}

}  // namespace gauntlet
