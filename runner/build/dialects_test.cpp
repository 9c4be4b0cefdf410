#include "runner/build/dialects.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "runner/build/language.h"
#include "runner/build/main_class.h"

namespace gauntlet {
namespace {

TEST(MainClass, IsFoundPastCommentsAndNesting) {
    const JvmClasses classes = java_classes(R"(package a.b; // public class Decoy
        class Helper { public class Inner {} String s = "}"; char c = '{'; }
        public final class Shown { }
        class Entry { public static void main(String[] args) {} })",
                                            "sol");
    EXPECT_EQ(classes.file_stem, "Shown");
    EXPECT_EQ(classes.main_class, "a.b.Entry");
}

TEST(MainClass, IsTheFilesThenMainThenThePublicOne) {
    const auto with_main = [](const std::string& head) {
        return head + " { static void main(String[] a) {} }";
    };
    const std::string two = with_main("class Heap") + with_main("public class Shown");
    EXPECT_EQ(java_classes(two + with_main("class Main"), "Heap").main_class, "Heap");
    EXPECT_EQ(java_classes(two + with_main("class Main"), "sol").main_class, "Main");
    EXPECT_EQ(java_classes(two, "sol").main_class, "Shown");
    EXPECT_FALSE(java_classes("class Main {}", "Main").has_main);
}

TEST(MainClass, InKotlinIsNamedAfterTheFileOrItsObject) {
    EXPECT_EQ(kotlin_classes("package a.b\nimport c.d\nfun main() {}", "two-sums").main_class,
              "a.b.Two_sumsKt");
    EXPECT_EQ(kotlin_classes("@file:JvmName(\"Go\")\nfun main() {}", "a").main_class, "Go");
    EXPECT_EQ(kotlin_classes("object Sol { @JvmStatic fun main(a: Array<String>) {} }", "a").main_class,
              "Sol");
}

TEST(Dialects, WindowsWordsChangeOnlyWhereTheyHaveThatMeaning) {
    EXPECT_EQ(
        without_windows_words(R"(unsigned __int64 x = n%I64; f("%I64d %-5I64u I64d __int64"); // %I64d)"),
        R"(unsigned long long x = n%I64; f("%lld %-5llu I64d __int64"); // %I64d)");
    EXPECT_EQ(without_windows_words("typedef long long __int64;"), "typedef long long __int64;");
    EXPECT_TRUE(uses_windows_formats(R"(scanf("%I64d", &n);)"));
    EXPECT_FALSE(uses_windows_formats(R"(scanf("%lld", &n); // not "%I64d")"));
    EXPECT_TRUE(has_void_main("void\nmain() {}"));
    EXPECT_FALSE(has_void_main("int main(void) {} // void main"));
}

TEST(Dialects, AKnownComplaintGetsAdvice) {
    using testing::HasSubstr;
    EXPECT_THAT(advice_on_compiling("a.cpp:1:10: fatal error: atcoder/all: No such file or directory\n"),
                HasSubstr("gauntlet/include"));
    EXPECT_THAT(advice_on_compiling("a.cpp:1:10: fatal error: 'testlib.h' file not found\n"),
                HasSubstr("beside the source"));
    EXPECT_THAT(advice_on_compiling("error: '__int64' does not name a type\n"), HasSubstr("long long"));
    EXPECT_THAT(
        advice_on_compiling("error[E0432]: unresolved import\nhelp: maybe a missing crate `proconio`?"),
        HasSubstr("cargo build"));
    EXPECT_EQ(advice_on_compiling("a.cpp:1:1: error: expected ';'\n"), "");
    EXPECT_THAT(lack_of_machine("a.kt:1:2: error: unresolved reference: readln\n"), HasSubstr("too old"));
    EXPECT_EQ(lack_of_machine("a.cpp:1:10: fatal error: own.h: No such file or directory\n"), "");
}

TEST(Dialects, ARustFileHasItsProjectsEdition) {
    const TemporaryFolder project;
    EXPECT_EQ(cargo_edition(project.path() / "src/bin/a/main.rs"), "");
    for (const char* line : {"edition = \"2018\"\r\n", "edition='2018'  # old\n"}) {
        write_file(project.path() / "Cargo.toml", std::string("[package]\n# edition = \"2015\"\n") + line);
        EXPECT_EQ(cargo_edition(project.path() / "src/bin/a/main.rs"), "2018");
    }
}

TEST(Dialects, AStandardGoesToItsOwnLanguage) {
    Languages languages;
    for (const char* standard : {"2024", "fpc", "c++17"}) languages.set_standard(standard);
    EXPECT_EQ(languages.named("rust").standard, "2024");
    EXPECT_EQ(languages.named("pascal").standard, "fpc");
    EXPECT_EQ(languages.named("cpp").standard, "c++17");
    EXPECT_FALSE(languages.named("c").standard_is_chosen);
    EXPECT_THROW(languages.set_standard("2023"), UserError);
}

}  // namespace
}  // namespace gauntlet
