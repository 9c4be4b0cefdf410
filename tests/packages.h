// The fixture of the tests of other people's formats, on the small packages in data/packages.
#pragma once

#include <map>

#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {

using Verdicts = std::map<std::string, std::string>;

class Packages : public CommandTest {
protected:
    // The copy is named p.
    void take(const std::string& name) const {
        fs::copy(data("packages/" + name), folder() / "p", fs::copy_options::recursive);
    }

    void edit(const std::string& name, std::string_view from, std::string_view to) const {
        ASSERT_THAT(read(name), HasSubstr(from));
        write(name, replaced(read(name), from, to));
    }

    Printed judge(const Words& more = {}, const std::string& package = "p") const {
        return gauntlet(Words{"judge", "-p", package, "--no-checked-builds"} + more);
    }

    Document passed(const Words& more = {}, const std::string& package = "p") const {
        const Printed printed = judge(more + Words{"--json"}, package);
        EXPECT_EQ(printed.status, 0) << printed;
        return printed.json();
    }

    void expect_said(int status, const std::string& text, const std::string& package = "p") const {
        const Printed printed = judge({}, package);
        EXPECT_EQ(printed.status, status) << printed;
        EXPECT_THAT(printed.all(), HasSubstr(text));
    }

    std::string listing() const { return shell("find p -printf '%p %s %T@\\n' | sort").out; }

    // Each program's first failure.
    static Verdicts verdicts(const Document& report) {
        Verdicts found;
        for (const Document& result : report.at("results")) {
            std::string& verdict = found[result.at("program")];
            if (verdict.empty() || verdict == "AC") verdict = result.at("verdict");
        }
        return found;
    }

    static double score(const Document& report, const std::string& program) {
        for (const Document& entry : report.at("package").at("scores")) {
            if (entry.at("program") == program) return entry.at("score");
        }
        return -1;
    }
};

}  // namespace gauntlet
