#include "runner/build/compiler_warnings.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "base/text.h"
#include "runner/build/c_build.h"

namespace gauntlet {
namespace {

// By the option that a warning ends with: GCC's, then clang's.
const std::map<std::string_view, WarningKind> warning_kinds = {
    {"[-Wconversion]", WarningKind::narrowing},
    {"[-Woverflow]", WarningKind::narrowing},
    {"[-Wnarrowing]", WarningKind::narrowing},
    {"[-Wuninitialized]", WarningKind::uninitialised},
    {"[-Wmaybe-uninitialized]", WarningKind::maybe_uninitialised},
    {"[-Wshorten-64-to-32]", WarningKind::narrowing},
    {"[-Wimplicit-int-conversion]", WarningKind::narrowing},
    {"[-Wconstant-conversion]", WarningKind::narrowing},
    {"[-Wconditional-uninitialized]", WarningKind::maybe_uninitialised}};

// "FILE:LINE:COLUMN: warning: TEXT [OPTION]"
std::optional<CompilerWarning> warning_in(std::string_view line, const std::string& file) {
    constexpr std::string_view label = ": warning: ";
    const std::size_t start = line.find(label);
    const std::size_t option = line.rfind(' ') + 1;
    const auto kind = warning_kinds.find(line.substr(option));
    if (!line.starts_with(file + ":") || start == std::string_view::npos || kind == warning_kinds.end())
        return std::nullopt;
    CompilerWarning warning{kind->second, 0,
                            std::string(trimmed(line.substr(0, option).substr(start + label.size())))};
    std::from_chars(line.data() + file.size() + 1, line.data() + start, warning.line);
    return warning;
}

}  // namespace

std::vector<CompilerWarning> compiler_warnings(const Compiler& compiler, const Source& source,
                                               Sandbox& sandbox) {
    const Language* language = compiler.language_of(source);
    const std::optional<Recipe> recipe = language != nullptr && language->family == Family::c
                                             ? compiler.recipe_for(source, Variant::plain, sandbox)
                                             : std::nullopt;
    if (!recipe || recipe->has_several_units()) return {};
    std::vector<std::string> options = {"-S",           "-Wno-error",           "-fdiagnostics-color=never",
                                        "-Wconversion", "-Wno-sign-conversion", "-Wuninitialized"};
    options.emplace_back(recipe->toolchain.is_clang() ? "-Wconditional-uninitialized"
                                                      : "-Wmaybe-uninitialized");
    const RunResult run = compile_c_family(*recipe, "/dev/null", options, compiler.cache(), sandbox);
    sandbox.clear();
    std::vector<CompilerWarning> warnings;
    for (const std::string_view line : split_lines(run.errors)) {
        const std::optional<CompilerWarning> warning = warning_in(line, recipe->built_name);
        if (warning && std::ranges::count(warnings, *warning) == 0) warnings.push_back(*warning);
    }
    std::ranges::stable_sort(warnings, {}, &CompilerWarning::line);
    return warnings;
}

}  // namespace gauntlet
