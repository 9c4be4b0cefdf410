#include <unistd.h>

#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

const Words all_formats = {"--html", "report.html", "--junit", "report.xml", "--markdown", "report.md"};
const std::string markup_token =
    "</pre></script><script>document.title='ran'</script><img/src=x/onerror=alert(1)>";

class Report : public CommandTest {
protected:
    // A problem whose name and one of whose programs are as awkward as can be.
    Report() {
        copy("nightly/sum", name);
        copy("nightly/prints_markup.c", name + "/<i>markup.c");
        write(name + "/problem.toml", read(name + "/problem.toml") + "[[solver]]\nfile = '<i>markup.c'\n");
    }

    // As an XML parser reads it.
    std::string junit(const std::string& xpath) const {
        const Printed printed = execute({"xmllint", "--xpath", xpath, "report.xml"});
        EXPECT_EQ(printed.status, 0) << printed;
        return std::string(trimmed(printed.out));
    }

    // As GitHub's parser renders it, with raw HTML let through.
    std::string rendered_markdown() const {
        return execute({"cmark-gfm", "--unsafe", "--extension", "table", "report.md"}).out;
    }

    Document seen_in_browser(bool dark) const {
        const TemporaryFolder profile;
        Words words = {"chromium",
                       "--headless",
                       "--disable-gpu",
                       "--disable-quic",
                       "--no-first-run",
                       "--disable-background-networking",
                       "--disable-component-update",
                       "--disable-sync",
                       "--user-data-dir=" + profile.path().string(),
                       "--allow-file-access-from-files",
                       std::string("--blink-settings=preferredColorScheme=") + (dark ? "0" : "1"),
                       "--dump-dom"};
        if (geteuid() == 0) words.emplace_back("--no-sandbox");
        const Printed printed =
            execute(words + Words{"file://" + (folder() / copy("nightly/probe.html")).string()});
        const std::size_t start = printed.out.find("[{");
        EXPECT_NE(start, std::string::npos) << printed;
        return Document(nlohmann::json::parse(printed.out.substr(start, printed.out.find("</pre>") - start)));
    }

    const std::string name = "a <b> & *c* | d";
};

TEST_F(Report, WhatAProgramPrintsStaysTextInEveryCommandAndFormat) {
    if (!is_installed("xmllint") || !is_installed("cmark-gfm"))
        GTEST_SKIP() << "xmllint or cmark-gfm is missing";
    const Words programs = {"fast", "<i>markup", "-p", name, "--no-checked-builds"};
    for (const Words& command :
         {Words{"stress", "--cases", "50"} + programs, Words{"judge"} + programs,
          Words{"time", "--for", "0.3s"} + programs,
          Words{"nightly", "--cases", "50", "--skip", "checked,timing,hack"}, Words{"report"}}) {
        SCOPED_TRACE(command.front());
        for (const char* file : {"report.html", "report.xml", "report.md"}) fs::remove(folder() / file);
        const Printed printed = gauntlet(command + all_formats);
        ASSERT_EQ(printed.status, 1) << printed;
        EXPECT_THAT(printed.all(), Not(HasSubstr("\x1b")));

        EXPECT_THAT(junit("string(//failure)"), HasSubstr(markup_token));
        EXPECT_THAT(junit("string(//failure)"),
                    HasSubstr(R"(]]> &amp; "quoted" \x1b[2J \xff \xef\xbf\xbf \x00 end)"));
        EXPECT_EQ(junit("string(//testcase[failure]/@classname)"), name);
        EXPECT_EQ(junit("count(//testcase[failure][not(starts-with(@name, '<i>markup'))])"), "0");
        EXPECT_EQ(
            junit("/testsuites/@failures = count(//failure) and /testsuites/@tests = count(//testcase)"),
            "true");

        for (const std::string& page : {read("report.html"), rendered_markdown()}) {
            if (command.front() != "time" || page.starts_with("<!DOCTYPE")) {  // its Markdown is only a table
                EXPECT_THAT(page, HasSubstr("&lt;/script&gt;&lt;script&gt;"));
                EXPECT_THAT(page, HasSubstr("a &lt;b&gt; &amp; *c* | d"));
            }
            for (const char* markup : {"<script", "<img", "<i>markup", "<h1>heading", "\x1b", "\xff"})
                EXPECT_THAT(page, Not(HasSubstr(markup)));
        }
    }
}

TEST_F(Report, ARunThatIsNoPassIsNoPassInAnyFormat) {
    if (!is_installed("xmllint")) GTEST_SKIP() << "xmllint is missing";
    EXPECT_EQ(gauntlet(Words{"judge", "fast", "-p", name} + all_formats).status, 0);
    EXPECT_EQ(junit("count(//failure | //error)"), "0");
    EXPECT_THAT(read("report.md"), HasSubstr("nothing wrong was found"));

    EXPECT_EQ(
        gauntlet(Words{"stress", name + "/fast.c", "--input", "int n in 1..9", "--cases", "9"} + all_formats)
            .status,
        2);
    EXPECT_EQ(junit("count(//error)"), "1");
    for (const char* file : {"report.html", "report.md"}) {
        EXPECT_THAT(read(file), HasSubstr("was checked"));
        EXPECT_THAT(read(file), Not(HasSubstr("othing wrong")));
    }
}

TEST_F(Report, AReportThatCannotBeWrittenIsAFaultOfTheMachine) {
    const Printed printed =
        gauntlet({"judge", "fast", "-p", name, "--json", "--junit", "/dev/full", "--markdown", "new/r.md"});
    EXPECT_EQ(printed.status, 3);
    EXPECT_THAT(printed.err, HasSubstr("/dev/full"));
    EXPECT_FALSE(printed.json()["results"].empty());
    EXPECT_THAT(read("new/r.md"), HasSubstr("fast"));
}

TEST_F(Report, ThePageWorksInABrowserLightAndDarkWideAndNarrow) {
    if (!is_installed("chromium")) GTEST_SKIP() << "chromium is missing";
    for (int night = 0; night < 2; ++night)
        ASSERT_EQ(
            gauntlet(Words{"nightly", "--cases", "1", "--skip", "stress,checked,limits,hack"} + all_formats)
                .status,
            1);
    for (const bool dark : {false, true}) {
        const Document frames = seen_in_browser(dark);
        ASSERT_EQ(frames.size(), 2);
        for (const Document& seen : frames) {
            EXPECT_EQ(seen["title"], "1 program failed · gauntlet nightly");
            EXPECT_EQ(seen["overflow"], 0);
            EXPECT_EQ(seen["active"], 0);
            EXPECT_EQ(seen["loaded"], 0);
            EXPECT_THAT(joined(seen["sections"], " "),
                        ::testing::StartsWith("failed verdicts times trend caught"));
            EXPECT_EQ(seen["marked"][1], markup_token);
            EXPECT_GT(seen["plots"][0], 100);
            EXPECT_EQ(seen["nights"], 2);
            EXPECT_GT(seen[dark ? "ink" : "paper"], 0.8);
            EXPECT_LT(seen[dark ? "paper" : "ink"], 0.2);
        }
        EXPECT_EQ(shell(frames[0]["replay"]).status, 1);
    }
}

}  // namespace
}  // namespace gauntlet
