#include "problem/formats/program_files.h"

#include <algorithm>
#include <array>
#include <map>

#include "runner/build/source_text.h"

namespace gauntlet {

std::string language_code(const fs::path& name) {
    static const std::map<std::string, std::string> codes = {
        {".c", "c"},        {".cc", "cpp"},         {".cpp", "cpp"},
        {".cxx", "cpp"},    {".c++", "cpp"},        {".C", "cpp"},
        {".py", "python3"}, {".py3", "python3"},    {".py2", "python2"},
        {".java", "java"},  {".kt", "kotlin"},      {".rs", "rust"},
        {".go", "go"},      {".pas", "pascal"},     {".js", "javascript"},
        {".sh", "bash"},    {".cs", "csharp"},      {".hs", "haskell"},
        {".ml", "ocaml"},   {".php", "php"},        {".pl", "prolog"},
        {".rb", "ruby"},    {".scala", "scala"},    {".lisp", "lisp"},
        {".lua", "lua"},    {".CPP", "cpp"},        {".pp", "pascal"},
        {".dpr", "pascal"}, {".mjs", "javascript"}, {".cjs", "javascript"}};
    const auto found = codes.find(name.extension());
    return found == codes.end() ? "" : found->second;
}

std::string language_code(const Source& source) {
    static const std::map<std::string, std::string> of_rows = {
        {"c", "c"},         {"clang", "c"},        {"cpp", "cpp"},
        {"clang++", "cpp"}, {"python", "python3"}, {"pypy", "python3"}};
    return of_rows.contains(source.language) ? of_rows.at(source.language) : language_code(source.path);
}

bool can_start_alone(const fs::path& name, std::string_view text) {
    if (language_code(name).starts_with("python")) {
        return std::ranges::any_of(std::array{"__main__", "input(", "stdin"}, [&](const char* sign) {
            return text.find(sign) != std::string_view::npos;
        });
    }
    const std::string code = without_comments(text);
    const std::vector<std::string_view> words = lexemes(code);
    return std::ranges::adjacent_find(words, [](std::string_view word, std::string_view next) {
               return (word == "main" || word == "Main") && next == "(";
           }) != words.end();
}

Source without_needless_grader(Source source) {
    if (source.companions.empty() || !can_start_alone(source.path, read_file(source.path))) return source;
    std::erase_if(source.companions, [&](const auto& file) {
        return file.first == source.driver ||
               (!language_code(file.first).empty() && can_start_alone(file.first, read_file(file.second)));
    });
    source.driver.clear();
    return source;
}

}  // namespace gauntlet
