// Which side of an #if the judge's compiler takes is unknown. So a header is left out only where a copy of
// it is sure to have been read, and between the other copies the preprocessor decides.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

bool opens_condition(const Directive& line) {
    return line.name == "if" || line.name == "ifdef" || line.name == "ifndef";
}

bool starts_other_branch(const Directive& line) {
    return line.name == "else" || line.name.starts_with("elif");
}

bool is_pragma_once(const Directive& line) {
    return line.name == "pragma" && line.rest == "once";
}

// X of "#ifndef X" and of "#if !defined(X)"; else empty.
std::string macro_that_must_be_unset(const Directive& line) {
    if (line.name == "ifndef") return std::string(line.rest);
    constexpr std::string_view test = "!defined";
    std::string condition(line.rest);
    std::erase_if(condition, [](char c) { return is_space(c) || c == '(' || c == ')'; });
    return line.name == "if" && condition.starts_with(test) ? condition.substr(test.size()) : "";
}

// Whether all the code lies within one "#ifndef X, #define X … #endif".
bool has_include_guard(std::string_view code) {
    std::vector<Directive> lines;
    for (const std::string_view line : split_lines(code)) {
        if (!trimmed(line).empty() && !is_pragma_once(directive_in(line)))
            lines.push_back(directive_in(line));
    }
    if (lines.size() < 3 || lines[1].name != "define") return false;
    if (take_token(lines[1].rest) != macro_that_must_be_unset(lines[0])) return false;
    int depth = 0;
    for (const Directive& line : lines) {
        depth += static_cast<int>(opens_condition(line)) - static_cast<int>(line.name == "endif");
        if (depth == 0) return &line == &lines.back();
        if (depth == 1 && starts_other_branch(line)) return false;
    }
    return false;
}

class Joiner {
public:
    explicit Joiner(std::vector<fs::path> include_folders) : include_folders_(std::move(include_folders)) {}

    void write_out(const fs::path& file) {
        const fs::path real = fs::weakly_canonical(file);
        if (std::ranges::count(unfinished_, real) > 0 || std::ranges::count(surely_read_, real) > 0) return;
        const std::string source = read_text(file);
        const std::string code = without_comments(source, true);
        const bool is_guarded = has_include_guard(code);
        const bool says_once = std::ranges::any_of(split_lines(code), is_pragma_once, directive_in);
        // A file with neither, such as a table for a macro, is meant to be read each time.
        if (is_guarded || says_once) surely_read_.push_back(real);

        // "#pragma once" means nothing within one file, so copies that may meet get a guard in its place.
        const bool needs_guard = says_once && !is_guarded && (!branches_.empty() || guards_.contains(real));
        if (needs_guard) {
            const std::size_t number = guards_.emplace(real, guards_.size() + 1).first->second;
            text += fmt::format("#ifndef INCLUDED_HEADER_{0}\n#define INCLUDED_HEADER_{0}\n", number);
        }
        unfinished_.push_back(real);
        write_lines(source, code, file.parent_path(), is_guarded);
        unfinished_.pop_back();
        if (needs_guard) text += "#endif\n";
    }

    std::string text;
    std::set<std::string> left;

private:
    std::optional<fs::path> own_header(const Directive& line, const fs::path& folder) const {
        if (line.name != "include" || line.rest.size() <= 2) return std::nullopt;
        const bool is_quoted = line.rest.front() == '"' && line.rest.back() == '"';
        if (!is_quoted && (line.rest.front() != '<' || line.rest.back() != '>')) return std::nullopt;
        const std::string_view name = line.rest.substr(1, line.rest.size() - 2);
        if (is_quoted && is_file(folder / name)) return folder / name;
        for (const fs::path& other : include_folders_) {
            if (is_file(other / name)) return other / name;
        }
        return std::nullopt;
    }

    void write_lines(std::string_view source, std::string_view code, const fs::path& folder,
                     bool is_guarded) {
        const std::size_t outer_branches = branches_.size();
        bool guard_is_ahead = is_guarded;
        for (const std::string_view line : split_lines(source)) {
            const Directive meant = directive_in(code.substr(line.data() - source.data(), line.size()));
            // A guard is no condition: it only skips what an earlier copy has brought in.
            if (opens_condition(meant) && !std::exchange(guard_is_ahead, false))
                branches_.push_back(surely_read_.size());
            if (branches_.size() > outer_branches && (starts_other_branch(meant) || meant.name == "endif")) {
                surely_read_.resize(branches_.back());
                if (meant.name == "endif") branches_.pop_back();
            }
            if (const std::optional<fs::path> header = own_header(meant, folder)) {
                write_out(*header);
            } else if (!is_pragma_once(meant)) {
                text.append(line).push_back('\n');
                if (meant.name == "include") left.emplace(meant.rest);
            }
        }
    }

    std::vector<fs::path> include_folders_;
    std::vector<fs::path> unfinished_;
    std::vector<fs::path> surely_read_;  // by a compiler that reaches the end of `text`
    std::vector<std::size_t> branches_;  // for each open #if, how many of those came before it
    std::map<fs::path, std::size_t> guards_;
};

}  // namespace

std::string single_file(const fs::path& file, const std::vector<fs::path>& include_folders,
                        std::set<std::string>* left) {
    Joiner joiner(include_folders);
    joiner.write_out(file);
    if (left != nullptr) *left = std::move(joiner.left);
    return std::move(joiner.text);
}

}  // namespace gauntlet
