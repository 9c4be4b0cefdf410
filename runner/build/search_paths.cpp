#include "runner/build/search_paths.h"

#include <algorithm>
#include <span>

#include "base/places.h"
#include "base/text.h"

namespace gauntlet {
namespace {

// Those for headers come first, in the order of search.
constexpr std::string_view path_options[] = {"-iquote",  "-I",       "-isystem", "-idirafter",
                                             "-include", "-imacros", "-L"};
constexpr std::size_t header_options = 4;
constexpr const char* path_variables[] = {
    "CPATH",           "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH",
    "LD_LIBRARY_PATH", "CLASSPATH",          "GOROOT",         "GOPATH",
    "JAVA_HOME"};
constexpr std::size_t header_variables = 3;

std::vector<std::string> split_at(const std::string& text, std::string_view separators) {
    std::vector<std::string> parts;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        end = std::min(text.find_first_of(separators, at), text.size());
        if (end > at) parts.push_back(text.substr(at, end - at));
    }
    return parts;
}

bool is_there(const fs::path& path) {
    return is_file(path) || is_folder(path);
}

}  // namespace

std::vector<std::string> with_absolute_paths(std::vector<std::string> options) {
    for (std::size_t at = 0; at < options.size(); ++at) {
        const auto* option = std::ranges::find_if(
            path_options, [&](std::string_view name) { return options[at].starts_with(name); });
        if (option == std::end(path_options)) continue;
        const std::size_t start = options[at] == *option ? 0 : option->size();
        if (start == 0 && ++at == options.size()) break;
        const fs::path path = options[at].substr(start);
        // A header that is not here is left to the compiler's search.
        const bool names_header = *option == "-include" || *option == "-imacros";
        if (!names_header || is_file(path))
            options[at].replace(start, std::string::npos, absolute_path(path));
    }
    return options;
}

std::vector<fs::path> header_folders(const std::vector<std::string>& options) {
    std::vector<fs::path> folders;
    for (const std::string_view option : std::span(path_options).first(header_options)) {
        for (std::size_t at = 0; at < options.size(); ++at) {
            if (!options[at].starts_with(option)) continue;
            const bool is_apart = options[at] == option && at + 1 < options.size();
            folders.push_back(absolute_path(is_apart ? options[at + 1] : options[at].substr(option.size())));
        }
    }
    for (const char* name : std::span(path_variables).first(header_variables)) {
        for (const fs::path folder : split_at(environment_variable(name), ":")) {
            if (folder.is_absolute()) folders.push_back(folder);
        }
    }
    return folders;
}

std::vector<fs::path> named_places(const std::vector<std::string>& options) {
    std::vector<std::string> texts = options;
    for (const char* name : path_variables) texts.push_back(environment_variable(name));
    std::vector<fs::path> places;
    for (const std::string& text : texts) {
        // As in -I/a, --extern b=/b.rlib and -cp /c.jar:/d/*.
        const std::size_t start = text.find('/');
        if (start == std::string::npos || text.starts_with("-D")) continue;
        std::vector<std::string> parts = split_at(text.substr(start), ":,*");
        parts.push_back(text.substr(start));
        for (const fs::path path : parts) {
            if (path.is_absolute() && path.has_relative_path() && is_there(path)) places.push_back(path);
        }
    }
    return places;
}

bool is_of_the_system(const fs::path& header) {
    return is_within(header, "/usr/include") || is_within(header, "/usr/lib");
}

std::string search_settings() {
    std::string settings;
    for (const char* name : path_variables) settings += environment_variable(name) + '\0';
    return settings;
}

}  // namespace gauntlet
