#include "runner/build/preamble.h"

#include <gtest/gtest.h>

#include "base/places.h"
#include "runner/build/compiler.h"

namespace gauntlet {
namespace {

const std::string library_line = "#include <bits/stdc++.h>\n";

TEST(Preamble, CommentsAloneShareOneHeader) {
    const std::string source = "/* by me */\n// ok\n#include<bits/stdc++.h>\nint x;";
    const Preamble preamble = preamble_of(source).value_or(Preamble{.is_bare = false});
    EXPECT_TRUE(preamble.is_bare);
    EXPECT_EQ(preamble.header, library_line);
    EXPECT_EQ(preamble.rest, source);
}

TEST(Preamble, MacrosMoveAndPragmasStayOnTheirLines) {
    const std::string pragma = "#ifndef LOCAL\n#pragma GCC optimize(\"O3\")\n#endif\n";
    const std::string macro = "#define MOD \\\n  1\n";
    const Preamble preamble =
        preamble_of("// dated\n" + macro + pragma + "#include <bits/stdc++.h>\nint x;").value_or(Preamble());
    EXPECT_EQ(preamble.header, "#define MOD \\\n  1\n" + pragma + library_line);
    EXPECT_EQ(preamble.rest, "\n\n\n" + pragma + library_line + "int x;");
}

TEST(Preamble, WhatCannotBeSplitOffIsLeft) {
    for (const char* above :
         {"int x;\n", "#include \"own.h\"\n", "#include <own.h>\n", "#pragma pack(1)\n", "#ifdef A\n",
          "#ifdef A\n#pragma GCC optimize(3)\n#endif\n#define A\n", "// joined \\\n#define A\n"})
        EXPECT_FALSE(preamble_of(above + library_line)) << above;
    EXPECT_FALSE(preamble_of("#include <vector>\n"));
    EXPECT_FALSE(preamble_of("#if __has_include(\"debug.h\")\n#define LOCAL\n#endif\n" + library_line));
}

TEST(Preamble, APrecompiledOneKeepsTheProgramsMeaningAndItsErrors) {
    setenv("GAUNTLET_CACHE", (own_executable().parent_path() / "../test-cache").c_str(), 0);
    const Compiler compiler{Languages()};
    Sandbox sandbox;
    const TemporaryFolder folder;
    const auto build = [&](const std::string& body) {
        // The library takes the macro `max` away again.
        write_file(
            folder.path() / "own.cpp",
            "#pragma GCC optimize(\"Ofast\")\n#define NDEBUG\n#define max(a, b) 0\n#define BAD nothing\n" +
                library_line + "int main() { " + body + " }\n");
        return compiler.build({.name = "own.cpp", .path = folder.path() / "own.cpp", .will_be_edited = true},
                              Variant::plain, sandbox);
    };
    const Build good = build("assert(false); std::cout << std::max(1, 2) << __LINE__;");
    if (!good.executable) FAIL() << good.messages;
    EXPECT_EQ(sandbox.run(good.executable->command, {}, {}).output, "26");
    EXPECT_EQ(read_file(good.executable->entry.folder / "submission.cpp"),
              read_file(folder.path() / "own.cpp"));
    EXPECT_NE(build("BAD;").messages.find("own.cpp:4"), std::string::npos);
}

}  // namespace
}  // namespace gauntlet
