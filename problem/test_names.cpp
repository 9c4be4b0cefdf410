#include "problem/test_names.h"

#include "base/text.h"

namespace gauntlet {

NumberedName::NumberedName(const fs::path& file) : before(file.filename()) {
    constexpr const char* all_digits = "0123456789";
    const std::size_t last = before.find_last_of(all_digits);
    if (last == std::string::npos) return;
    const std::size_t first = before.find_last_not_of(all_digits, last) + 1;
    digits = before.substr(first, last + 1 - first);
    after = before.substr(last + 1);
    before.resize(first);
}

TestName::TestName(const fs::path& input) {
    constexpr std::string_view competitest_mark = "_input";
    const NumberedName name(input);
    const fs::path folder = input.parent_path();
    if (lowered(input.extension().string()) == ".in") {
        layout = TestLayout::plain;
        for (const char* extension : {".ans", ".out", ".ANS", ".OUT"})
            answers.push_back(fs::path(input).replace_extension(extension));
        if (name.before.ends_with('_') && name.after == ".in")
            owner = name.before.substr(0, name.before.size() - 1);
    } else if (name.before.ends_with(competitest_mark) && name.after == ".txt") {
        layout = TestLayout::competitest;
        owner = name.before.substr(0, name.before.size() - competitest_mark.size());
        answers = {folder / (owner + "_output" + name.digits + ".txt")};
    } else if (name.before == "in" && name.after == ".txt") {
        layout = TestLayout::cf_tool;
        answers = {folder / ("ans" + name.digits + ".txt")};
    } else if (name.before.empty() && name.after.empty()) {
        layout = TestLayout::polygon;
        answers = {folder / (name.digits + ".a")};
    }
    if (folder.filename() != "in" || input.native().ends_with('~')) return;
    if (layout != TestLayout::plain) layout = TestLayout::folders;
    const fs::path twin = folder.parent_path() / "out" / input.filename();
    answers.push_back(twin);
    for (const char* extension : {".ans", ".out", ".txt"})
        answers.push_back(fs::path(twin).replace_extension(extension));
}

bool is_sample(const std::string& test) {
    const std::string name = "/" + lowered(test);
    return name.find("/sample") != std::string::npos || name.starts_with("/example");
}

bool is_named_as_input(const fs::path& file) {
    return TestName(file).layout != TestLayout::none;
}

}  // namespace gauntlet
