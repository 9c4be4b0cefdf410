// Polygon: problem.xml. The loader is in two halves, for the programs and for the tests.
#pragma once

#include "problem/formats/load.h"
#include "problem/formats/xml_file.h"

namespace gauntlet {

class PolygonLoader {
public:
    PolygonLoader(Problem& problem, Package& package);
    void load();

private:
    // Or its header.
    struct Grader {
        fs::path path;
        std::vector<std::string> for_types;  // patterns such as cpp.*
    };

    fs::path path_at(pugi::xml_node named_by, const std::string& name) const;  // within the package
    Source program(pugi::xml_node owner) const;                                // from its <source>
    Source jury_source(pugi::xml_node owner) const;
    void read_limits();
    void read_jury();
    void read_graders();
    static void add_graders(const std::vector<Grader>& graders, const std::string& type, Source& source);
    std::map<std::string, std::string> usual_types() const;  // by language_code()
    void add_solution(pugi::xml_node solution);
    std::optional<Promise> promise_of(pugi::xml_node tagged) const;

    fs::path numbered_file(pugi::xml_node testset, const char* pattern, std::size_t number) const;
    void read_tests();
    void read_command(pugi::xml_node node, PackageTest& test);
    std::shared_ptr<const TestSettings> settings_of(pugi::xml_node test) const;
    std::optional<double> full_marks_of(pugi::xml_node test) const;
    void read_scoring();
    void read_jury_tests(pugi::xml_node owner, bool is_checker);

    Problem& problem_;
    Package& package_;
    XmlFile xml_;
    pugi::xml_node root_;
    pugi::xml_node testset_;
    std::map<std::string, std::set<std::string>> tests_by_group_;
    std::vector<Grader> graders_;
    bool checker_takes_group_ = false;
};

}  // namespace gauntlet
