#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "report/json/json.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

Status run_export(const Arguments& arguments) {
    if (arguments.operands().size() != 1)
        throw UserError("export takes one program: gauntlet export -p duel simd");
    const Source source = program_named(arguments.operands().front(), problem_from(arguments)).source;
    const Compiler compiler(languages_from(arguments));
    const Language* language = compiler.language_of(source);
    if (language == nullptr) throw UserError(fmt::format("{} is not a source file", source.name));
    const std::vector<fs::path> imported = imported_neighbours(source.path, language->imports);
    if (!imported.empty())
        throw UserError(fmt::format("{} imports {}; only C and C++ files can be joined into one", source.name,
                                    display_path(imported.front())));
    const std::string text = language->family == Family::c
                                 ? single_file(source.path, compiler.include_folders(source))
                                 : read_text(source.path);
    print(arguments.has("json") ? json_document({{"program", source.name}, {"text", text}}) : text);
    return Status::passed;
}

}  // namespace

CommandInfo export_command() {
    return {"export",
            "PROGRAM",
            "print a program as one file to submit, with its own headers written out",
            {"export -p duel simd", "export sol.cpp"},
            {{"Which", {"problem", "config"}}},
            run_export};
}

}  // namespace gauntlet
