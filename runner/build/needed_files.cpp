// The headers and modules that a source names.
#include <algorithm>
#include <utility>

#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

// The keyword opens a statement, as in "import x", "try: import x" and "pub mod x", or is called, as in
// "require(".
bool is_import(const std::vector<std::string_view>& words, const std::vector<std::string>& keywords) {
    const auto keyword = std::ranges::find_first_of(words, keywords);
    return keyword != words.end() && keyword + 1 != words.end() && is_word_character(words[0][0]) &&
           (keyword - words.begin() <= 1 || keyword[-1] == ":" || keyword[-1] == ";" || keyword[1] == "(");
}

// A module is one file, or a folder of them.
void add_module(const fs::path& name, const fs::path& extension, std::vector<fs::path>& found) {
    const auto add = [&](const fs::path& path) {
        if (path.extension() == extension && is_file(path) && std::ranges::count(found, path) == 0)
            found.push_back(path);
    };
    add(fs::path(name) += extension);
    std::error_code ignored;
    if (!is_folder(name)) return;
    for (const fs::path& path :
         fs::recursive_directory_iterator(name, fs::directory_options::skip_permission_denied, ignored))
        add(path);
}

}  // namespace

bool includes_own_headers(std::string_view source) {
    const std::string code = without_comments(source, true);
    return std::ranges::any_of(split_lines(code), [](std::string_view line) {
        const Directive directive = directive_in(line);
        return directive.name.starts_with("include") && !directive.rest.starts_with('<');
    });
}

std::vector<std::string> header_names_in(std::string_view source) {
    std::vector<std::string> names;
    const std::string whole_lines = replaced(replaced(std::string(source), "\r", ""), "\\\n", "");
    for (const std::string_view line : split_lines(whole_lines)) {
        for (std::size_t at = line.find('#'); (at = line.find_first_of("\"<", at)) != std::string_view::npos;
             ++at) {
            const std::size_t end = line.find(line[at] == '<' ? '>' : '"', at + 1);
            if (end != std::string_view::npos) names.emplace_back(line.substr(at + 1, end - at - 1));
        }
    }
    return names;
}

std::vector<fs::path> parse_dependencies(std::string_view rule) {
    std::vector<fs::path> paths;
    std::string word;
    rule.remove_prefix(std::min(rule.find(':') + 1, rule.size()));
    for (std::size_t at = 0; at <= rule.size(); ++at) {
        const std::string_view pair = rule.substr(at, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            word += rule[++at];
        } else if (!pair.empty() && pair != "\\\n" && !is_space(pair[0])) {
            word += pair[0];
        } else if (!word.empty()) {
            paths.emplace_back(std::exchange(word, ""));
        }
    }
    return paths;
}

std::vector<fs::path> imported_neighbours(const fs::path& file, const std::vector<std::string>& keywords) {
    std::vector<fs::path> found = {file};
    for (std::size_t next = 0; next < found.size() && !keywords.empty(); ++next) {
        const std::string source = read_text(found[next]);
        for (const std::string_view line : split_lines(source)) {
            const std::vector<std::string_view> words = lexemes(line);
            if (!is_import(words, keywords)) continue;
            for (const std::string_view word : words) {
                if (is_word_character(word[0]))
                    add_module(file.parent_path() / word, file.extension(), found);
            }
        }
    }
    return {found.begin() + 1, found.end()};
}

}  // namespace gauntlet
