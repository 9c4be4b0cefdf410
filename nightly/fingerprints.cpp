#include "nightly/fingerprints.h"

#include "base/hash.h"
#include "nightly/problems.h"
#include "runner/build/compiler.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

struct Fingerprint {
    std::vector<std::string> parts;

    void add(const fs::path& file) {
        if (!is_file(file)) return;
        const bool has_includes = file.extension().string().starts_with(".c");
        parts.push_back(hash_hex({has_includes ? single_file(file) : read_text(file)}));
    }

    // The other files that go into its build.
    void add_parts_of(const Source& source, const Compiler& compiler) {
        const Language* language = compiler.languages().for_file(source.path, "");
        if (language != nullptr) {
            for (const fs::path& file : imported_neighbours(source.path, language->imports)) add(file);
        }
        for (const auto& [name, file] : source.companions) add(file);
        if (language != nullptr && language->family == Family::c)
            parts.push_back(hash_hex({single_file(source.path, compiler.include_folders(source))}));
    }

    std::string text() const { return hash_hex({parts.begin(), parts.end()}).substr(0, 16); }
};

std::vector<Source> all_but_validators(const Problem& problem) {
    std::vector<Source> sources;
    for (const Solver& solver : problem.solvers) sources.push_back(solver.source);
    for (const Generator& generator : problem.generators) sources.push_back(generator.source);
    if (problem.checker) sources.push_back(problem.checker->source);
    if (problem.interactor) sources.push_back(problem.interactor->source);
    return sources;
}

std::string fingerprint_of(const Problem& problem) {
    Fingerprint print{{problem.spec ? std::string(problem.spec->text()) : "",
                       duration_argument(problem.limits.time), bytes_argument(problem.limits.memory)}};
    for (const Source& source : all_but_validators(problem)) print.add(source.path);
    return print.text();
}

std::string data_fingerprint_of(const Problem& problem, const Compiler& compiler) {
    Fingerprint print;
    for (const JuryProgram& validator : problem.validators) print.add(validator.source.path);
    for (const char* name : {"problem.toml", "problem.yaml", "problem.xml", "info.toml"})
        print.add(problem.folder / name);
    // What a package generates follows from its generators.
    for (const Test& test : problem.tests) {
        for (const fs::path& file : {test.input, test.answer}) {
            if (is_within(file, problem.folder)) print.add(file);
        }
    }
    for (const Source& source : all_but_validators(problem)) print.add_parts_of(source, compiler);
    return print.text();
}

void take_fingerprint(PlannedProblem& planned, const Compiler& compiler) {
    try {
        const Problem problem = load_planned(planned);
        planned.fingerprint = fingerprint_of(problem);
        planned.data_fingerprint = data_fingerprint_of(problem, compiler);
    } catch (const std::runtime_error&) {
        planned.fingerprint = planned.data_fingerprint = "";  // its first step reports why
    }
}

}  // namespace

void take_fingerprints(NightPlan& plan) {
    constexpr std::string_view flags = "--flags=";
    Languages languages;
    for (const std::string& option : plan.build_options) {
        if (option.starts_with(flags)) languages.add_flags(option.substr(flags.size()));
    }
    const Compiler compiler(languages);
    for (PlannedProblem& problem : plan.problems) take_fingerprint(problem, compiler);
}

std::vector<std::string> changed_problems(const NightPlan& plan) {
    NightPlan now = plan;
    take_fingerprints(now);
    std::vector<std::string> names;
    for (std::size_t at = 0; at < plan.problems.size(); ++at) {
        if (!plan.problems[at].is_same_version(now.problems[at])) names.push_back(plan.problems[at].name);
    }
    return names;
}

}  // namespace gauntlet
