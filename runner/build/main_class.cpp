#include "runner/build/main_class.h"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// What stands outside all braces, and the mains within.
struct Outline {
    std::string package;  // with a dot at its end
    std::string public_class;
    std::vector<std::string> classes_with_main;
    bool has_loose_main = false;
};

// The name that starts at `at`, with its dots.
std::string dotted_name(const std::vector<std::string_view>& words, std::size_t at) {
    std::string name(words[at]);
    for (; at + 2 < words.size() && words[at + 1] == "."; at += 2) name.append(".").append(words[at + 2]);
    return name;
}

// A main follows `keyword`, in at most `deepest` braces.
Outline outline_of(std::string_view source, std::string_view keyword, int deepest) {
    constexpr std::string_view kinds_of_class[] = {"class", "interface", "enum", "record", "object"};
    const std::string code = without_comments(source);
    const std::vector<std::string_view> words = lexemes(code);
    Outline outline;
    std::string current;
    bool is_public = false;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        const std::string_view word = words[at];
        depth += static_cast<int>(word == "{") - static_cast<int>(word == "}");
        if (word == keyword && words[at + 1] == "main" && depth <= deepest) {
            outline.has_loose_main |= depth == 0;
            if (depth > 0) outline.classes_with_main.push_back(current);
        }
        if (depth > 0) continue;
        if (word == "package") outline.package = dotted_name(words, at + 1) + ".";
        is_public |= word == "public";
        if (std::ranges::count(kinds_of_class, word) > 0) {
            current = words[at + 1];
            if (std::exchange(is_public, false)) outline.public_class = current;
        }
    }
    return outline;
}

}  // namespace

JvmClasses java_classes(std::string_view source, std::string_view wanted) {
    const Outline outline = outline_of(source, "void", 1);
    const std::vector<std::string>& mains = outline.classes_with_main;
    const std::string favourites[] = {std::string(wanted), "Main", outline.public_class};
    const std::string* favourite = std::ranges::find_first_of(favourites, mains);
    std::string main = outline.public_class.empty() ? "Main" : outline.public_class;
    if (!mains.empty()) main = favourite != std::end(favourites) ? *favourite : mains.front();
    const std::string free_choice = mains.empty() ? "submission" : main;
    return {outline.public_class.empty() ? free_choice : outline.public_class, outline.package + main,
            !mains.empty()};
}

JvmClasses kotlin_classes(std::string_view source, const std::string& file_stem) {
    const Outline outline = outline_of(source, "fun", 2);  // as in a companion object
    if (!outline.has_loose_main && !outline.classes_with_main.empty())
        return {file_stem, outline.package + outline.classes_with_main.front(), true};

    constexpr std::string_view renaming = "@file:JvmName(\"";
    const std::string code = replaced(without_comments(source, true), " ", "");
    std::string name = kotlin_class_of_file(file_stem);
    if (const std::size_t at = code.find(renaming); at != std::string::npos) {
        name = code.substr(at + renaming.size());
        name = name.substr(0, name.find('"'));
    }
    return {file_stem, outline.package + name, outline.has_loose_main};
}

std::string kotlin_class_of_file(std::string file_stem) {
    std::ranges::replace_if(
        file_stem, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    if (file_stem.empty() || std::isdigit(file_stem[0]) != 0) file_stem.insert(0, "_");
    file_stem[0] = static_cast<char>(std::toupper(file_stem[0]));
    return file_stem + "Kt";
}

}  // namespace gauntlet
