#include "findings/finding.h"

#include <algorithm>

#include "base/places.h"
#include "base/text.h"
#include "runner/build/toolchain.h"

namespace gauntlet {

std::string Exhibit::label() const {
    constexpr const char* labels[] = {"input",      "expected", "got",     "answer of ",
                                      "transcript", "stderr",   "compiler"};
    return labels[static_cast<int>(kind)] + joined(programs, ", ");
}

Passage Exhibit::kept() const {
    if (is_message()) return {.after = abridged(passage.text()), .bytes = passage.bytes};
    return passage.within({kind == Kind::input ? 20U : 9U, 200});
}

const Passage* find_exhibit(const std::vector<Exhibit>& exhibits, Exhibit::Kind kind) {
    const auto found = std::ranges::find(exhibits, kind, &Exhibit::kind);
    return found == exhibits.end() ? nullptr : &found->passage;
}

std::vector<std::string> Finding::programs() const {
    std::vector<std::string> names;
    for (const Exhibit& one : exhibits) names.insert(names.end(), one.programs.begin(), one.programs.end());
    return names.empty() ? std::vector{program} : names;
}

Status Finding::status() const {
    if (unsaved) return Status::broken;
    if (weight == Weight::proven) return verdict == Verdict::je ? Status::broken : Status::failed;
    return is_news() ? Status::inconclusive : Status::passed;
}

std::string Finding::replay_command(bool whole_paths) const {
    if (replay.empty()) return "";
    const auto path_text = [&](const fs::path& path) {
        return whole_paths ? path.string() : display_path(path);
    };
    const std::optional<fs::path> installed = find_on_path("gauntlet");
    std::error_code ignored;
    std::string self = path_text(own_executable());
    if (self.find('/') == std::string::npos) self.insert(0, "./");
    std::string text =
        installed && fs::equivalent(*installed, own_executable(), ignored) ? "gauntlet" : shell_quoted(self);
    for (const CommandWord& word : replay)
        text += " " + shell_quoted(word.text + (word.path.empty() ? "" : path_text(word.path)) + word.suffix);
    if (!saved.empty()) return text + " --case " + shell_quoted(path_text(saved));
    return verdict == Verdict::ce ? text + " --case /dev/null" : text;
}

}  // namespace gauntlet
