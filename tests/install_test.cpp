// gauntlet away from its checkout.
#include "base/text.h"
#include "tests/command.h"

namespace gauntlet {
namespace {

class Installed : public CommandTest {
protected:
    static fs::path build_folder() { return executable().parent_path().parent_path(); }

    // As docs/install.md has it.
    static std::string loading_line(const std::string& shell) {
        const std::string page = read_file(fs::path(GAUNTLET_SOURCE_DIR) / "docs/install.md");
        const std::size_t start = page.find('`', page.find("| " + shell + " |")) + 1;
        return replaced(page.substr(start, page.find('`', start) - start), "\\|", "|");
    }

    // With the prefix read-only, from another folder, and not as root.
    void expect_working(const std::string& prefix) {
        copy("sum", "user/sum");
        const std::string become =
            geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "";
        const std::string run =
            become + "env -i PATH=/usr/bin:/bin HOME=\"$PWD\" ../" + prefix + "/bin/gauntlet ";
        ASSERT_EQ(shell("chmod a+rx .. . && chmod -R a+rwX user && chmod -R a+rX,a-w " + prefix).status, 0);
        const Printed listed = shell("cd user && " + run + "list -p coin-game --json");
        const Printed built_in =
            shell("cd user && " + run + "stress -p coin-game simd --cases 100 --no-checked-builds");
        const Printed own =
            shell("cd user && " + run +
                  "stress sum/pair.c --ref sum/right.c --input 'int n in 1..9; int a[n] in 1..9' --json");
        shell("chmod -R u+w " + prefix);
        EXPECT_THAT(listed.json()["problems"][0]["folder"].dump(),
                    HasSubstr(prefix + "/share/gauntlet/problems"));
        EXPECT_EQ(built_in.status, 0) << built_in;
        EXPECT_EQ(own.status, 1) << own;
    }
};

TEST_F(Installed, RunsFromAMovedPrefix) {
    const Printed install = execute({"cmake", "--install", build_folder(), "--prefix", folder() / "first"});
    ASSERT_EQ(install.status, 0) << install;
    fs::rename(folder() / "first", folder() / "moved");
    expect_working("moved");
}

TEST_F(Installed, RunsFromTheDebianPackageWhichNamesItsDependencies) {
    if (!is_installed("dpkg-shlibdeps") || !is_installed("file"))
        GTEST_SKIP() << "dpkg-dev or file is not installed";
    const Printed pack = execute({"cpack", "--config", build_folder() / "CPackConfig.cmake", "-B", folder()});
    ASSERT_EQ(pack.status, 0) << pack;
    EXPECT_THAT(shell("dpkg-deb --field gauntlet_*.deb Depends").out,
                testing::AllOf(HasSubstr("g++"), HasSubstr("libseccomp2")));
    ASSERT_EQ(shell("dpkg-deb --extract gauntlet_*.deb root").status, 0);
    EXPECT_TRUE(is_file(folder() / "root/usr/share/man/man1/gauntlet.1"));
    expect_working("root/usr");
}

TEST_F(Installed, TheManPageAndTheVersionAreThere) {
    EXPECT_THAT(gauntlet({"--version"}).out, testing::MatchesRegex("gauntlet [0-9.]+\n"));
    EXPECT_THAT(gauntlet({"--man"}).out,
                testing::AllOf(HasSubstr(".SS stress"), HasSubstr("\\-\\-time\\-limit TIME")));
}

TEST_F(Installed, BashCompletesCommandsOptionsAndProblems) {
    const auto completed = [&](const std::string& words) {
        return shell(loading_line("bash") + "; COMP_WORDS=(gauntlet " + words +
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gauntlet; echo \"${COMPREPLY[*]}\"")
            .all();
    };
    EXPECT_EQ(completed("str"), "stress\n");
    EXPECT_EQ(completed("stress --time-l"), "--time-limit\n");
    EXPECT_EQ(completed("judge -p du"), "duel\n");
    EXPECT_EQ(completed("judge --lang py"), "python pypy\n");
}

TEST_F(Installed, ZshAndFishTakeTheirCompletions) {
    if (!is_installed("zsh") || !is_installed("fish")) GTEST_SKIP() << "zsh or fish is not installed";
    // With a stand-in for _describe, the function runs without a terminal.
    const std::string complete = "; _describe() { print -l ${(P)2}; }; CURRENT=2; $_comps[gauntlet]";
    const std::string start = "autoload compinit; compinit -uD";
    const std::string from_fpath =
        "fpath+=(" + (build_folder() / "share/zsh/vendor-completions").string() + "); ";
    for (const std::string& load : {start + "; " + loading_line("zsh"), from_fpath + start})
        EXPECT_THAT(shell("zsh -fc " + shell_quoted(load + complete)).all(), testing::HasSubstr("\nstress:"))
            << load;
    const Printed fish =
        shell("HOME=$PWD fish --no-config -c " +
              shell_quoted(loading_line("fish") + "; complete -C 'gauntlet stress --time-l'"));
    EXPECT_THAT(fish.out, testing::StartsWith("--time-limit\t")) << fish;
}

}  // namespace
}  // namespace gauntlet
