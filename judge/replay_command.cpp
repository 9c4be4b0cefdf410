// The command that shows a finding again.
#include "base/places.h"
#include "base/text.h"
#include "judge/finding.h"
#include "runner/build/toolchain.h"

namespace gauntlet {

std::vector<CommandWord> replay_of(const Lineup& lineup, const Jury& jury) {
    std::vector<CommandWord> words = {{"judge"}};
    for (const std::size_t entrant : lineup) {
        const Source& source = jury.entrants()[entrant].solver.source;
        const Solver* own = jury.problem().find_solver(source.name);
        const bool goes_by_name = own != nullptr && own->source.path == source.path && !is_file(source.name);
        words.push_back(goes_by_name ? CommandWord{source.name}
                                     : CommandWord{"", source.path,
                                                   source.language.empty() ? "" : "@" + source.language});
    }
    words.insert(words.end(), jury.problem().options.begin(), jury.problem().options.end());
    return words;
}

std::string command_text(const std::vector<CommandWord>& words, bool whole_paths) {
    const auto path_text = [&](const fs::path& path) {
        return whole_paths ? path.string() : display_path(path);
    };
    const std::optional<fs::path> installed = find_on_path("gauntlet");
    std::error_code ignored;
    std::string self = path_text(own_executable());
    if (self.find('/') == std::string::npos) self.insert(0, "./");
    std::string text =
        installed && fs::equivalent(*installed, own_executable(), ignored) ? "gauntlet" : shell_quoted(self);
    for (const CommandWord& word : words) {
        const std::string path = word.path.empty() ? "" : path_text(word.path);
        text += " " + shell_quoted(word.text + path + word.suffix);
    }
    return text;
}

}  // namespace gauntlet
