// A Kattis program is a file or a folder, and may need constants, included files or its own build script.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "problem/formats/kattis.h"

namespace gauntlet {
namespace {

// The format's code for the language of a file; empty for headers and data.
std::string language_code(const fs::path& name) {
    static const std::map<std::string, std::string> codes = {
        {".c", "c"},         {".cc", "cpp"},     {".cpp", "cpp"},       {".cxx", "cpp"},
        {".c++", "cpp"},     {".C", "cpp"},      {".py", "python3"},    {".py3", "python3"},
        {".py2", "python2"}, {".java", "java"},  {".kt", "kotlin"},     {".rs", "rust"},
        {".go", "go"},       {".pas", "pascal"}, {".js", "javascript"}, {".sh", "bash"},
        {".cs", "csharp"},   {".hs", "haskell"}, {".ml", "ocaml"},      {".php", "php"},
        {".pl", "prolog"},   {".rb", "ruby"},    {".scala", "scala"},   {".lisp", "lisp"},
        {".lua", "lua"}};
    const auto found = codes.find(name.extension());
    return found == codes.end() ? "" : found->second;
}

bool is_default_entry(const fs::path& name) {
    return !name.has_parent_path() && !language_code(name).empty() &&
           (lowered(name.stem().string()) == "main" || name.stem() == "__main__");
}

// The best candidate, and of equals the first.
std::string entry_of(const FileTree& files, const std::string& wanted) {
    const auto rank = [&](const FileTree::value_type& file) {
        const fs::path name = file.first;
        if (language_code(name).empty()) return name == wanted ? 5 : 0;
        if (name == wanted || name.stem() == wanted) return 5;
        if (is_default_entry(name)) return name.stem() == "__main__" ? 4 : 3;
        const auto has = [&](std::string_view text) { return file.second.find(text) != std::string::npos; };
        return has(" main(") || has(" main (") || has("__main__") ? 2 : 1;
    };
    return std::ranges::max_element(files, {}, rank)->first;
}

// Returns whether there were any. One with the name of an entry point is the driver.
bool add_included_files(const std::string& language, const Kattis& kattis, FileTree& files,
                        std::string& entry) {
    const fs::path folder = kattis.problem.folder / "include";
    const FileTree included =
        read_tree(is_folder(folder / language) && !language.empty() ? folder / language : folder / "default");
    for (const auto& [name, bytes] : included) {
        files[name] = bytes;
        if (is_default_entry(name) && language_code(name) == language) entry = name;
        if (language_code(name).empty() && !fs::path(name).extension().string().starts_with(".h"))
            kattis.warn({fmt::format("the included file {} is there for builds, but not for runs", name)});
    }
    return !included.empty();
}

// `run` may look for its neighbours from its own path, so it stays where it is built and a stub calls it.
Source scripted_program(const FileTree& files, std::string name, const Kattis& kattis) {
    PackageCache& cache = kattis.package.cache;
    const fs::path folder = cache.put(files);
    const fs::path built = folder.parent_path() / "built";
    kattis.package.scripted_builds.push_back({name, folder, built});
    const std::string stub =
        fmt::format("#!/bin/sh\nexec {} \"$@\"\n", shell_quoted((built / "run").string()));
    return {.name = std::move(name), .path = cache.put({{"run", stub}}) / "run", .readable = {built}};
}

// The row of gauntlet's table, where the extension does not settle it.
std::string row_for(const std::string& code, std::string_view text) {
    const std::string_view first_line = text.substr(0, text.find('\n'));
    if (code == "python2" ||
        (first_line.starts_with("#!") && first_line.find("python2") != std::string::npos))
        return "python2";
    return code == "cppgmp" || code == "cgmp" || code == "javaalgs4" || code == "python3numpy" ? code : "";
}

}  // namespace

Source kattis_program(const fs::path& path, std::string name, const ProgramHints& hints,
                      const Kattis& kattis) {
    const bool is_single = !is_folder(path);
    FileTree files = is_single ? FileTree{{path.filename(), read_file(path)}} : read_tree(path);
    if (files.empty()) throw UserError(display_path(path) + ": this program's folder is empty");
    std::string entry = entry_of(files, hints.entry_point);
    if (!hints.entry_point.empty() && entry != hints.entry_point &&
        fs::path(entry).stem() != hints.entry_point)
        throw UserError(fmt::format("submissions.yaml: entrypoint: {} has no {}", name, hints.entry_point));
    const std::string language = hints.language.empty() ? language_code(entry) : hints.language;

    bool is_changed = hints.is_submission && add_included_files(language, kattis, files, entry);
    for (auto& [file, bytes] : files) {
        std::string filled = kattis.with_constants(bytes);
        is_changed |= filled != bytes;
        bytes = std::move(filled);
    }
    if (!is_single && !hints.is_submission && (files.contains("build") || files.contains("run")))
        return scripted_program(files, std::move(name), kattis);

    const fs::path home = is_single ? path.parent_path() : path;
    const fs::path folder = is_changed ? kattis.package.cache.put(files) : home;
    Source source{std::move(name), folder / entry, row_for(language, files.at(entry))};
    for (const auto& [file, bytes] : files) {
        if (file != entry) source.companions.push_back(folder / file);
    }
    if (is_changed) source.include_folders = {home};
    if (!hints.is_submission) source.readable = {home};
    return source;
}

}  // namespace gauntlet
