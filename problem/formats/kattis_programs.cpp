// A Kattis program is a file or a folder, and may need constants, included files or its own build script.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "problem/formats/kattis.h"
#include "problem/formats/program_files.h"
#include "runner/build/main_class.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

bool has_word(std::string_view text, std::string_view word) {
    return std::ranges::count(lexemes(text), word) > 0;
}

bool is_default_entry(const fs::path& name) {
    return !name.has_parent_path() && !language_code(name).empty() &&
           (lowered(name.stem().string()) == "main" || name.stem() == "__main__");
}

// An entry point is a file, or for Java and Kotlin a class, perhaps with its package.
bool has_entry_point(const FileTree::value_type& file, const std::string& wanted) {
    const fs::path name = file.first;
    const std::string code = language_code(name);
    if (wanted.empty() || name == wanted || (!code.empty() && name.stem() == wanted)) return !wanted.empty();
    if (code != "java" && code != "kotlin") return false;
    const std::string bare = wanted.substr(wanted.rfind('.') + 1);
    return bare == kotlin_class_of_file(name.stem()) ||
           (can_start_alone(name, file.second) && has_word(file.second, bare));
}

// The best candidate, and of equals the first.
const FileTree::value_type& entry_of(const FileTree& files, const std::string& wanted) {
    return *std::ranges::max_element(files, {}, [&](const FileTree::value_type& file) {
        const fs::path name = file.first;
        if (has_entry_point(file, wanted)) return name.stem() == wanted ? 6 : 5;
        if (language_code(name).empty()) return 0;
        if (is_default_entry(name)) return name.stem() == "__main__" ? 4 : 3;
        return can_start_alone(name, file.second) ? 2 : 1;
    });
}

// A folder with those that a program may open when it runs; empty if there are none.
fs::path data_among(FileTree files, const Kattis& kattis) {
    std::erase_if(files, [](const FileTree::value_type& file) {
        const fs::path name = file.first;
        const std::string code = language_code(name);
        return (!code.empty() && code != "bash") || name.extension() == ".h" || name.extension() == ".hpp" ||
               name.stem() == "README";
    });
    return files.empty() ? fs::path() : kattis.package.cache.put(files);
}

// Returns whether there were any.
bool fill_in_constants(FileTree& files, const Kattis& kattis) {
    bool is_changed = false;
    for (auto& [name, bytes] : files) {
        std::string filled = kattis.with_constants(bytes);
        is_changed |= filled != bytes;
        bytes = std::move(filled);
    }
    return is_changed;
}

const IncludedFiles& included_for(const std::string& language,
                                  const std::map<std::string, IncludedFiles>& included) {
    static const IncludedFiles none;
    const auto found = included.find(included.contains(language) ? language : "default");
    return found == included.end() ? none : found->second;
}

void add_included(const IncludedFiles& included, Source& source) {
    for (const auto& [name, bytes] : included.files) source.companions[name] = included.folder / name;
    if (language_code(included.driver) == language_code(source)) source.driver = included.driver;
    source.starting_files = included.data;
}

// As problemtools builds them. Older compilers know C++23 only as 2b.
std::string usual_standard(const std::string& language) {
    return language == "cpp" ? "gnu++2b" : language == "pascal" ? "fpc" : "";
}

// `run` may look for its neighbours from its own path, so it stays where it is built and a stub calls it.
Source scripted_program(const FileTree& files, std::string name, Role role, const Kattis& kattis) {
    PackageCache& cache = kattis.package.cache;
    const fs::path folder = cache.put(files);
    const fs::path built = folder.parent_path() / "built";
    kattis.package.scripted_builds.push_back({name, folder, built});
    const std::string stub =
        fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_quoted((built / "run").string()));
    return {.name = std::move(name),
            .path = cache.put({{"run", stub}}) / "run",
            .readable = {built},
            .starting_files = role == Role::input_validator ? built : fs::path()};
}

// The row of gauntlet's table, where the file does not settle it.
std::string row_for(const std::string& language, const FileTree::value_type& file) {
    const std::string_view first_line = std::string_view(file.second).substr(0, file.second.find('\n'));
    if (language == "python2" ||
        (first_line.starts_with("#!") && first_line.find("python2") != std::string::npos))
        return "python2";
    if (language == language_code(file.first) || language == "bash") return "";
    return language == "python3" ? "python" : language;
}

}  // namespace

Source kattis_program(const fs::path& path, std::string name, Role role, const ProgramHints& hints,
                      const Kattis& kattis) {
    const bool is_single = !is_folder(path);
    FileTree files = is_single ? FileTree{{path.filename(), read_file(path)}} : read_tree(path);
    if (files.empty()) throw UserError(display_path(path) + ": this program's folder is empty");
    const bool is_changed = fill_in_constants(files, kattis);
    if (!is_single && role != Role::submission && (files.contains("build") || files.contains("run")))
        return scripted_program(files, std::move(name), role, kattis);
    const fs::path home = is_single ? path.parent_path() : path;
    const fs::path folder = is_changed ? kattis.package.cache.put(files) : home;

    const std::string wanted = hints.entry_point ? hints.entry_point->text() : "";
    const std::string language =
        hints.language.empty() ? language_code(entry_of(files, wanted).first) : hints.language;
    const IncludedFiles included =
        role == Role::submission ? included_for(language, kattis.included) : IncludedFiles();
    // Included files take the place of its own.
    for (const auto& [file, bytes] : included.files) {
        if (files.size() > 1) files.erase(file);
    }
    const FileTree::value_type& entry = entry_of(files, wanted);
    const auto is_wanted = [&](const FileTree::value_type& file) { return has_entry_point(file, wanted); };
    if (hints.entry_point && !is_wanted(entry) && std::ranges::none_of(included.files, is_wanted))
        hints.entry_point->fail(fmt::format("{} has no {}", name, wanted));

    Source source{std::move(name), folder / entry.first, row_for(language, entry)};
    source.standard = usual_standard(language);
    if (language == "java" && !wanted.ends_with(".java"))
        source.main_class = wanted.substr(wanted.rfind('.') + 1);
    files.erase(std::string(entry.first));
    // The entry is built at the top of the build's folder.
    for (const auto& [file, bytes] : files) {
        const fs::path own = folder / file;
        const fs::path top = source.path.parent_path();
        source.companions[is_within(own, top) ? own.lexically_relative(top) : own.filename()] = own;
    }
    add_included(included, source);
    files.insert(included.files.begin(), included.files.end());
    if (role != Role::output_validator) source.starting_files = data_among(files, kattis);
    if (is_changed) source.include_folders = {home};
    if (role != Role::submission) source.readable = {home};
    return source;
}

void read_included_files(Kattis& kattis) {
    for (const fs::path& folder : entries_of(kattis.problem.folder / "include")) {
        IncludedFiles included{folder, read_tree(folder)};
        if (included.files.empty()) continue;
        if (fill_in_constants(included.files, kattis))
            included.folder = kattis.package.cache.put(included.files);
        included.data = data_among(included.files, kattis);
        for (const auto& [name, bytes] : included.files) {
            if (is_default_entry(name)) included.driver = name;
        }
        kattis.included[folder.filename()] = std::move(included);
    }
}

std::function<Source(Source)> kattis_submitter(const Kattis& kattis) {
    std::map<std::string, IncludedFiles> all = kattis.included;
    for (auto& [language, included] : all) {
        for (const Solver& solver : kattis.problem.solvers) {
            const fs::path& own = solver.source.path;
            if (!included.driver.empty() && solver.source.driver == included.driver &&
                own.filename() != included.driver &&
                has_word(included.files.at(included.driver), own.stem().native()))
                included.name_wanted = own.filename();
        }
    }
    return [all](Source source) {
        const IncludedFiles& included = included_for(language_code(source), all);
        add_included(included, source);
        if (!source.driver.empty()) source.name_in_build = included.name_wanted;
        source.standard = usual_standard(language_code(source));
        return source;
    };
}

}  // namespace gauntlet
