#include "problem/formats/polygon.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "problem/formats/program_files.h"

namespace gauntlet {
namespace {

// Such as cpp.g++17, cpp.gcc13-64-winlibs-g++20 and python.pypy3. Other types go by their extension.
void apply_type(const std::string& type, Source& source) {
    if (type == "python.2" || type == "python.pypy2") source.language = "python2";
    if (type.starts_with("python.pypy3")) source.language = "pypy";
    for (const std::string year : {"11", "14", "17", "20", "23"}) {
        if (type.starts_with("cpp.") && type.find("++" + year) != std::string::npos)
            source.flags = {"-std=gnu++" + year};
    }
}

// An older testlib, or a checker without one, takes --testset and --group for the names of files.
bool takes_group(const fs::path& checker, const fs::path& testlib) {
    const auto has = [](const fs::path& file, std::string_view text) {
        return is_file(file) && read_file(file).find(text) != std::string::npos;
    };
    return (has(checker, "testlib.h") && has(testlib, "checker.setGroup")) ||
           std::ranges::any_of(std::array{"--testset", "--group", "checker.testset(", "checker.group("},
                               [&](const char* sign) { return has(checker, sign); });
}

}  // namespace

PolygonLoader::PolygonLoader(Problem& problem, Package& package)
    : problem_(problem),
      package_(package),
      xml_(problem.folder / "problem.xml"),
      root_(xml_.child(xml_.root(), "problem")) {}

void PolygonLoader::load() {
    package_.format = "Polygon";
    const pugi::xml_node names = root_.child("names");
    const pugi::xml_node english = names.find_child_by_attribute("name", "language", "english");
    problem_.title = (english.empty() ? names.child("name") : english).attribute("value").value();
    read_limits();
    read_jury();
    read_tests();
    read_scoring();
    read_graders();
    for (const pugi::xml_node solution : root_.child("assets").child("solutions").children("solution"))
        add_solution(solution);
    package_.as_submitted = [graders = graders_, types = usual_types()](Source source) {
        if (const auto type = types.find(language_code(source)); type != types.end())
            add_graders(graders, type->second, source);
        source.is_for_windows = true;
        return source;
    };
    if (!root_.child("stresses").child("list").first_child().empty())
        problem_.notices.add("problem.xml: its <stresses> are not run; `gauntlet stress` does that job");
}

fs::path PolygonLoader::path_at(pugi::xml_node named_by, const std::string& name) const {
    fs::path path = absolute_path(problem_.folder / name);
    if (!is_within(path, problem_.folder)) xml_.fail(named_by, name + " leads outside the package");
    return path;
}

Source PolygonLoader::program(pugi::xml_node owner) const {
    const pugi::xml_node node = xml_.child(owner, "source");
    const std::string name = node.attribute("path").value();
    Source source{fs::path(name).filename(), path_at(node, name)};
    if (!is_file(source.path)) xml_.fail(node, fmt::format("path: '{}' is missing", name));
    apply_type(node.attribute("type").value(), source);
    source.is_for_windows = true;
    return source;
}

Source PolygonLoader::jury_source(pugi::xml_node owner) const {
    Source source = program(owner);
    if (source.language == "pypy") source.language.clear();  // its speed decides no verdict
    source.include_folders = source.readable = {problem_.folder / "files"};
    return source;
}

void PolygonLoader::read_limits() {
    const pugi::xml_node judging = xml_.child(root_, "judging");
    testset_ = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset_) testset_ = xml_.child(judging, "testset");
    for (const pugi::xml_node other : judging.children("testset")) {
        if (other != testset_)
            problem_.notices.add(
                fmt::format("problem.xml: the testset '{}' is not judged", other.attribute("name").value()));
    }
    if (judging.attribute("run-count").as_int(1) > 1)
        xml_.fail(judging, "run-count: problems that run a solution twice are not supported");
    const auto limit = [&](const char* name) {
        const pugi::xml_node node = xml_.child(testset_, name);
        const double value = xml_.number(node, node.child_value());
        if (value == 0) xml_.fail(node, "a limit must be above 0");
        return value;
    };
    problem_.limits.time = Seconds(limit("time-limit") / 1000);
    problem_.limits.memory = static_cast<std::uint64_t>(limit("memory-limit"));
    const auto file = [&](const char* key, std::string_view stream) {
        const std::string name = judging.attribute(key).value();
        if (name.find('/') != std::string::npos)
            xml_.fail(judging, fmt::format("{}: expected a bare name", key));
        return name == stream ? "" : name;
    };
    problem_.files = {file("input-file", "stdin"), file("output-file", "stdout")};
}

void PolygonLoader::read_jury() {
    const pugi::xml_node assets = root_.child("assets");
    if (const pugi::xml_node checker = assets.child("checker")) {
        problem_.checker = {jury_source(checker), Convention::testlib};
        checker_takes_group_ =
            takes_group(problem_.checker->source.path, problem_.folder / "files/testlib.h");
        read_jury_tests(checker, true);
    }
    if (const pugi::xml_node interactor = assets.child("interactor"))
        problem_.interactor = {jury_source(interactor), Convention::testlib};
    // Old packages have one <validator>, with no list around it.
    for (const pugi::xml_node list : {assets.child("validators"), assets}) {
        for (const pugi::xml_node validator : list.children("validator")) {
            problem_.validators.push_back({jury_source(validator), Convention::testlib});
            read_jury_tests(validator, false);
        }
    }
    if (!assets.child("scorer").empty())
        problem_.notices.add("problem.xml: its <scorer> is not run; scores follow the tests' points");
}

// Nothing for a solution that is not meant to get a verdict.
std::optional<Promise> PolygonLoader::promise_of(pugi::xml_node tagged) const {
    using enum Verdict;
    const std::string tag = tagged.attribute("tag").value();
    const std::map<std::string, Verdicts> failures = {
        {"main", {}},
        {"accepted", {}},
        {"wrong-answer", {wa, ole}},
        {"presentation-error", {wa}},
        {"time-limit-exceeded", {tle}},
        {"time-limit-exceeded-or-accepted", {tle}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {tle, mle}},
        {"memory-limit-exceeded", {mle}},
        {"runtime-error", {re}},
        {"rejected", {wa, tle, mle, ole, re}}};
    if (tag == "do-not-run" || tag == "failed") return std::nullopt;
    if (!failures.contains(tag)) xml_.fail(tagged, fmt::format("tag: '{}' is not one of Polygon's", tag));
    Verdicts permitted = failures.at(tag);
    permitted.insert(ac);
    Promise promise = Promise::of(permitted, tag.ends_with("accepted") ? Verdicts() : failures.at(tag));
    promise.bounds_limit_below = permitted.size() == 1;
    return promise;
}

void PolygonLoader::read_graders() {
    for (const pugi::xml_node file : root_.child("files").child("resources").children("file")) {
        if (file.child("assets").find_child_by_attribute("asset", "name", "solution").empty()) continue;
        const fs::path path = path_at(file, file.attribute("path").value());
        if (!is_file(path))
            xml_.fail(file, fmt::format("path: '{}' is missing", file.attribute("path").value()));
        graders_.push_back({path, split_words(replaced(file.attribute("for-types").value(), ";", " "))});
    }
}

void PolygonLoader::add_graders(const std::vector<Grader>& graders, const std::string& type, Source& source) {
    for (const Grader& grader : graders) {
        if (std::ranges::any_of(grader.for_types,
                                [&](const std::string& pattern) { return glob_covers(pattern, type); }))
            source.companions[grader.path.filename()] = grader.path;
    }
}

// The type that a user's source would be sent as: that of a solution in its language, if there is one.
std::map<std::string, std::string> PolygonLoader::usual_types() const {
    std::map<std::string, std::string> types = {
        {"cpp", "cpp.g++20"}, {"c", "c.gcc"},   {"python3", "python.3"}, {"java", "java21"},
        {"kotlin", "kotlin"}, {"rust", "rust"}, {"pascal", "pas.fpc"},   {"csharp", "csharp.mono"},
        {"go", "go"}};
    for (const pugi::xml_node solution : root_.child("assets").child("solutions").children("solution")) {
        const pugi::xml_node source = solution.child("source");
        types[language_code(fs::path(source.attribute("path").value()))] = source.attribute("type").value();
    }
    return types;
}

void PolygonLoader::add_solution(pugi::xml_node solution) {
    const std::string tag = solution.attribute("tag").value();
    Source source = program(solution);
    const std::optional<Promise> whole = promise_of(solution);
    if (!whole) {
        package_.skipped.push_back({source.name, "its tag is " + tag});
        return;
    }
    std::vector<Promise> promises = {*whole};
    for (const pugi::xml_node extra : solution.child("extra-tags").children("extra-tag")) {
        const std::string group = extra.attribute("group").value();
        std::optional<Promise> part = promise_of(extra);
        if (!part || !tests_by_group_.contains(group)) {
            problem_.notices.add(fmt::format("problem.xml: the extra tag '{}' of {} is not checked",
                                             extra.attribute("tag").value(), source.name));
            continue;
        }
        part->scope = "group " + group;
        part->tests = tests_by_group_.at(group);
        promises.push_back(std::move(*part));
    }
    add_graders(graders_, solution.child("source").attribute("type").value(), source);
    add_submission(std::move(source), std::move(promises), problem_, package_);
    problem_.solvers.back().reference = tag == "main";
}

void load_polygon(Problem& problem, Package& package) {
    PolygonLoader(problem, package).load();
}

}  // namespace gauntlet
