#include "runner/build/preamble.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

// The others, such as `pack` and `push_options`, would have another effect if they came twice.
bool can_be_repeated(std::string_view pragma) {
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{"GCC optimi", "GCC target", "GCC diagnostic ignored",
                                                "comment", "warning"},
        [&](std::string_view start) { return pragma.starts_with(start); });
}

bool is_of_the_library(std::string_view header) {
    return header.starts_with("<bits/") ||
           (header.starts_with('<') && header.find_first_of("./") == header.npos);
}

// Just past the line that starts at `at`, and the lines that backslashes join to it.
std::size_t end_of_joined_lines(std::string_view code, std::size_t at) {
    for (; (at = code.find('\n', at)) != code.npos; ++at) {
        if (!code.substr(0, at).ends_with('\\') && !code.substr(0, at).ends_with("\\\r")) return at + 1;
    }
    return code.size();
}

}  // namespace

std::optional<Preamble> preamble_of(std::string_view source) {
    const std::string code = without_comments(source, true);
    Preamble preamble;
    std::vector<std::string_view> macros;
    std::string repeated;
    int depth = 0;
    for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
        end = end_of_joined_lines(code, at);
        const std::string_view line = std::string_view(code).substr(at, end - at);
        const auto [name, rest] = directive_in(line);
        // The precompiled header lies in the cache, where it would find other files.
        if (line.find("__has_include") != line.npos) return std::nullopt;
        // A backslash makes the next line part of a comment too.
        if (trimmed(source.substr(at, end - at)).ends_with('\\')) return std::nullopt;
        if (!trimmed(line).empty()) preamble.header += line;
        if (name == "include" && rest == "<bits/stdc++.h>" && depth == 0) {
            // What comes twice must not depend on a macro that is set only for the second time.
            if (std::ranges::any_of(
                    macros, [&](std::string_view macro) { return repeated.find(macro) != repeated.npos; }))
                return std::nullopt;
            if (preamble.is_bare) return Preamble{"#include <bits/stdc++.h>\n", std::string(source)};
            // The line may hold the end of one comment, and the start of another.
            const std::size_t hash = code.find('#', at);
            preamble.rest.append(hash - at, ' ').append(source.substr(hash));
            return preamble;
        }
        preamble.is_bare &= trimmed(line).empty();
        depth +=
            static_cast<int>(is_one_of(name, {"if", "ifdef", "ifndef"})) - static_cast<int>(name == "endif");
        if (is_one_of(name, {"if", "ifdef", "ifndef", "elif", "else", "endif"}) ||
            (name == "pragma" && can_be_repeated(rest))) {
            repeated += without_comments(rest);
            preamble.rest += line;
            continue;
        }
        if (is_one_of(name, {"define", "undef"})) {
            macros.push_back(rest.substr(0, rest.find_first_of(" \t(\\")));
        } else if (!trimmed(line).empty() && !(name == "include" && is_of_the_library(rest))) {
            return std::nullopt;
        }
        preamble.rest.append(std::ranges::count(line, '\n'), '\n');
    }
    return std::nullopt;
}

}  // namespace gauntlet
