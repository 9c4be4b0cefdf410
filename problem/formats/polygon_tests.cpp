#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "problem/formats/polygon.h"
#include "runner/build/toolchain.h"

namespace gauntlet {
namespace {

std::string test_name(std::size_t number) {
    return fmt::format("{:02}", number);
}

// A testlib generator takes its seed from all its arguments, so one more gives new inputs of the same kind.
void borrow_generator(const PackageTest& test, std::vector<Generator>& generators) {
    constexpr std::size_t most = 16;
    std::string arguments;
    for (const std::string& word : test.arguments) arguments += shell_quoted(word) + " ";
    const auto without_last = [](const std::string& words) {
        const std::size_t last = trimmed(words).rfind(' ');
        return last == std::string::npos ? "" : words.substr(0, last);
    };
    const bool is_known = std::ranges::any_of(generators, [&](const Generator& other) {
        return other.source.path == test.generator->path &&
               without_last(without_last(other.arguments)) == without_last(arguments);
    });
    if (!is_known && generators.size() < most && test.generated_file.empty())
        generators.push_back({*test.generator, arguments + "{seed}", true});
}

}  // namespace

// The pattern has one %d or %0Nd. It never goes to printf.
fs::path PolygonLoader::numbered_file(pugi::xml_node testset, const char* pattern, std::size_t number) const {
    const pugi::xml_node node = xml_.child(testset, pattern);
    std::string name(trimmed(node.child_value()));
    const std::size_t from = name.find('%');
    const std::size_t to = from == std::string::npos ? from : name.find_first_not_of("0123456789", from + 1);
    if (to == std::string::npos || name[to] != 'd' || to - from > 3)
        xml_.fail(node, "expected a pattern such as tests/%02d");
    const int width = to == from + 1 ? 1 : std::stoi(name.substr(from + 1, to - from - 1));
    return path_at(node, name.replace(from, to - from + 1, fmt::format("{:0{}}", number, width)));
}

void PolygonLoader::read_command(pugi::xml_node node, PackageTest& test) {
    const std::vector<std::string> words = command_words(node.attribute("cmd").value());
    if (words.empty()) return;
    for (const pugi::xml_node executable : root_.child("files").child("executables").children("executable")) {
        const fs::path path = executable.child("source").attribute("path").value();
        if (path.stem() == words.front() || path.filename() == words.front())
            test.generator = jury_source(executable);
    }
    test.arguments.assign(words.begin() + 1, words.end());
    test.generated_file = fs::path(node.attribute("from-file").value()).filename();
    if (test.generator) borrow_generator(test, problem_.generators);
}

std::optional<double> PolygonLoader::full_marks_of(pugi::xml_node test) const {
    constexpr double percent = 100;
    if (root_.child("judging").attribute("treat-points-from-checker-as-percent").as_bool()) return percent;
    if (test.attribute("points").empty()) return std::nullopt;
    const auto points_of = [&](pugi::xml_node node) {
        return xml_.number(node, node.attribute("points").as_string("0"));
    };
    const char* name = test.attribute("group").value();
    const pugi::xml_node group = testset_.child("groups").find_child_by_attribute("group", "name", name);
    double marks = points_of(test);
    if (marks > 0 || std::string_view(group.attribute("points-policy").value()) != "complete-group")
        return marks;
    // Setters often put all of a complete group's points on one of its tests.
    for (const pugi::xml_node other : testset_.child("tests").children("test")) {
        if (std::string_view(other.attribute("group").value()) == name)
            marks = std::max(marks, points_of(other));
    }
    return marks;
}

std::shared_ptr<const TestSettings> PolygonLoader::settings_of(pugi::xml_node test) const {
    TestSettings settings;
    std::vector<std::string> arguments = {"--testset", testset_.attribute("name").as_string("tests")};
    if (const pugi::xml_attribute group = test.attribute("group"))
        arguments.insert(arguments.end(), {"--group", group.value()});
    for (const JuryProgram& validator : problem_.validators)
        settings.validator_arguments[validator.source.name] = arguments;
    if (checker_takes_group_) settings.checker_arguments = arguments;
    settings.full_marks = full_marks_of(test);
    return std::make_shared<const TestSettings>(std::move(settings));
}

void PolygonLoader::read_tests() {
    std::string main_solution;
    const pugi::xml_node main =
        root_.child("assets").child("solutions").find_child_by_attribute("tag", "main");
    if (!main.empty()) main_solution = read_file(program(main).path);
    const std::string key =
        hash_hex({xml_.text(), hash_of(read_tree(problem_.folder / "files")), main_solution});
    const fs::path made = package_.cache.folder(key);

    for (const pugi::xml_node node : xml_.child(testset_, "tests").children("test")) {
        const std::size_t number = package_.tests.size() + 1;
        PackageTest entry{{test_name(number), numbered_file(testset_, "input-path-pattern", number),
                           numbered_file(testset_, "answer-path-pattern", number), settings_of(node)}};
        Test& test = entry.test;
        read_command(node, entry);
        const bool is_stored = is_file(test.input);
        if (!is_stored && !entry.generator)
            xml_.fail(node, fmt::format("{} is missing, and no executable of the package generates it",
                                        display_path(test.input)));
        const std::string origin = is_stored ? file_stamp(test.input) : read_file(entry.generator->path);
        const std::string stem = test.name + "-" + hash_hex({origin});
        if (!is_stored) test.input = made / (stem + ".in");
        if (!is_file(test.answer)) {
            if (!main)
                xml_.fail(node, display_path(test.answer) + " is missing, and no solution is tagged main");
            test.answer = made / (stem + ".ans");
        }
        if (const pugi::xml_attribute group = node.attribute("group"))
            tests_by_group_[group.value()].insert(test.name);
        package_.tests.push_back(std::move(entry));
    }
    const pugi::xml_node count = testset_.child("test-count");
    if (!count.empty() &&
        xml_.number(count, count.child_value()) != static_cast<double>(package_.tests.size()))
        xml_.fail(count, fmt::format("<tests> lists {}", counted(package_.tests.size(), "test")));
}

void PolygonLoader::read_scoring() {
    ScoreNode root{.any_part_will_do = true};
    double best = 0;
    std::size_t number = 0;
    for (const pugi::xml_node test : testset_.child("tests").children("test")) {
        const double points = xml_.number(test, test.attribute("points").as_string("0"));
        const std::string name = test.attribute("group").as_string("ungrouped");
        best += points;
        if (std::ranges::count(root.parts, name, &ScoreNode::name) == 0) root.parts.push_back({name});
        std::ranges::find(root.parts, name, &ScoreNode::name)
            ->parts.push_back({.name = test_name(++number), .is_test = true, .points = points});
    }
    for (const pugi::xml_node node : testset_.child("groups").children("group")) {
        const auto group = std::ranges::find(root.parts, node.attribute("name").value(), &ScoreNode::name);
        if (group == root.parts.end()) continue;
        const std::string policy = node.attribute("points-policy").as_string("each-test");
        if (policy != "each-test" && policy != "complete-group")
            xml_.fail(node, "points-policy: expected each-test or complete-group");
        if (policy == "complete-group") group->aggregation = Aggregation::least_share;
        for (const pugi::xml_node needed : node.child("dependencies").children("dependency")) {
            group->needs.emplace_back(needed.attribute("group").value());
            if (find_node(root, group->needs.back()) == nullptr) xml_.fail(needed, "group: no test is in it");
        }
    }
    if (best > 0) package_.scoring = Scoring{std::move(root), best};
}

void PolygonLoader::read_jury_tests(pugi::xml_node owner, bool is_checker) {
    const pugi::xml_node testset = owner.child("testset");
    std::size_t number = 0;
    for (const pugi::xml_node node : testset.child("tests").children("test")) {
        const std::string verdict = node.attribute("verdict").value();
        JuryTest entry{.is_good = verdict == "valid" || verdict == "ok", .has_loose_line_ends = true};
        Test& test = entry.test;
        test.input = numbered_file(testset, "input-path-pattern", ++number);
        test.name = test.input.lexically_relative(problem_.folder);
        if (is_checker) {
            entry.output = numbered_file(testset, "output-path-pattern", number);
            test.answer = numbered_file(testset, "answer-path-pattern", number);
            test.settings =
                std::make_shared<const TestSettings>(TestSettings{.full_marks = full_marks_of({})});
        } else {
            test.settings = settings_of(node);
        }
        if (is_file(test.input) && verdict != "crashed") {
            package_.jury_tests.push_back(std::move(entry));
        } else {
            problem_.notices.add(test.name + " is not run: it is missing, or expects a crash");
        }
    }
}

}  // namespace gauntlet
