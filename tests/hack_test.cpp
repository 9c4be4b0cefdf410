// Random inputs take these programs a small part of the limit, and the killers many times the limit.
#include "tests/command.h"

namespace gauntlet {
namespace {

const std::string keys = "int n in 1..1e5; int a[n] in 1..1e9";
const std::string permutation = "int n in 1..2e5; perm p[n]";
const std::string tree_edges = "int n in 1e5..1e5, m in 4e4..4e4; graph e[m] on n";
const std::string queries = "int q in 1..1e5; repeat q { int kind in 1..2, x in 1..1e9 }";
const std::string roads = "int n in 2..5e4, m in 1..1e5; graph e[m] on n simple connected, int w in 1..1e9";

class Hack : public CommandTest {
protected:
    Printed attack(const std::string& program, const std::string& flags, const std::string& spec,
                   const Words& more) {
        return gauntlet(Words{"hack", copy("hack/" + program, program), "--flags", flags, "--input", spec,
                              "--seed", "1", "--json"} +
                        more);
    }

    void expect_broken(const std::string& program, const std::string& flags, const std::string& spec) {
        const Printed run = attack(program, flags, spec, {"--time-limit", "0.3s", "--cases", "80"});
        ASSERT_EQ(run.status, 1) << run;
        const Document json = run.json();
        EXPECT_EQ(json["findings"][0]["verdict"], "TLE") << run;
        EXPECT_FALSE(json["programs"][0]["random_ms"].is_null()) << run;
        EXPECT_EQ(gauntlet({"validate", json["findings"][0]["input"], "--input", spec}).status, 0);
    }

    void expect_sound(const std::string& program, const std::string& flags, const std::string& spec) {
        const Printed run = attack(program, flags, spec, {"--cases", "25"});
        ASSERT_EQ(run.status, 0) << run;
        EXPECT_EQ(run.json()["cases"], 25);
        EXPECT_TRUE(is_file(run.json()["programs"][0]["input"].get<std::string>()));
    }
};

TEST_F(Hack, UnorderedMap) {
    expect_broken("tables.cpp", "", keys);
    expect_sound("tables.cpp", "-DSOUND", keys);
}

TEST_F(Hack, PythonDictAndSet) {
    if (!is_installed("python3")) GTEST_SKIP();
    expect_broken("dict.py", "", keys + " distinct");
    expect_broken("set.py", "", keys);
    expect_sound("dict_of_strings.py", "", keys);
}

TEST_F(Hack, PythonDictOfPrefixSums) {
    if (!is_installed("python3")) GTEST_SKIP();
    write("sums.py",
          "input()\nseen = {0: 1}\ns = 0\nfor x in map(int, input().split()):\n"
          "    s += x\n    seen[s] = seen.get(s, 0) + 1\nprint(len(seen))\n");
    for (const std::string range : {"-1e9..1e9", "0..1000", "1..1e9"}) {
        fs::remove_all(folder() / ".gauntlet");
        const Printed run = gauntlet({"hack", "sums.py", "--input", "int n in 1..1e5; int a[n] in " + range,
                                      "--seed", "1", "--json", "--time-limit", "0.5s", "--cases", "30"});
        ASSERT_EQ(run.status, 1) << run;
        const std::string recipe = run.json()["programs"][0]["recipe"];
        EXPECT_TRUE(recipe.starts_with("prefix sums that collide in a Python")) << run;
    }
}

TEST_F(Hack, Quicksorts) {
    for (const std::string pivot : {"first", "last", "middle", "median"}) {
        fs::remove_all(folder() / ".gauntlet");
        expect_broken("quicksort.c", "-DPIVOT=" + pivot, permutation);
    }
    expect_sound("quicksort.c", "-DPIVOT=any", permutation);
}

TEST_F(Hack, UnionFind) {
    expect_broken("union_find.c", "", tree_edges);
    expect_sound("union_find.c", "-DSOUND", tree_edges);
}

TEST_F(Hack, SearchTree) {
    expect_broken("search_tree.c", "", queries);
    expect_sound("search_tree.c", "-DSOUND", queries);
}

TEST_F(Hack, ShortestPaths) {
    expect_broken("shortest_paths.cpp", "", roads);
    expect_sound("shortest_paths.cpp", "-DSOUND", roads);
}

TEST_F(Hack, EndsWhenEveryInputHasBeenTried) {
    const Printed run = attack("search_tree.c", "", "int q in 0..0", {"--cases", "1000"});
    EXPECT_EQ(run.status, 0) << run;
    EXPECT_EQ(run.json()["cases"], 1);
}

}  // namespace
}  // namespace gauntlet
