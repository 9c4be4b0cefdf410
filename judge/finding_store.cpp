#include "judge/finding_store.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "judge/cases.h"
#include "judge/problem_folder.h"

namespace gauntlet {
namespace {

// A folder is known by its path from OUT, so that the two can move together.
std::string identity_of(const Problem& problem, const fs::path& out) {
    if (!problem.identity.empty()) return problem.identity;
    return "problem at " +
           fs::weakly_canonical(problem.folder).lexically_relative(fs::weakly_canonical(out)).string();
}

}  // namespace

FindingStore::FindingStore(const fs::path& out, const Problem& problem)
    : identity_(identity_of(problem, absolute_path(out))),
      folder_(absolute_path(out) / "findings" / hash_hex({identity_}).substr(0, 8)) {}

std::vector<Test> FindingStore::saved() const {
    std::vector<Test> tests = is_folder(folder_) ? tests_in(folder_, "findings/") : std::vector<Test>();
    std::error_code ignored;
    // A failure ends a program's run, so a fault of the reference must come first or it would stay hidden.
    std::ranges::stable_sort(tests, {}, [&](const Test& test) {
        return std::pair(!test.input.filename().string().starts_with("je-"),
                         fs::file_size(test.input, ignored));
    });
    return tests;
}

fs::path FindingStore::write(Verdict verdict, const std::string& input) const {
    const std::string hash = hash_hex({input});
    for (std::size_t digits = 6;; digits += 2) {
        fs::path path = folder_ / fmt::format("{}-{}.in", lowered(name_of(verdict)), hash.substr(0, digits));
        if (is_file(path) && digits < hash.size() && read_file(path) != input) continue;
        write_file(path, input);
        write_file(folder_ / "owner.txt", identity_ + "\n");
        return path;
    }
}

void FindingStore::save(Finding& finding) const {
    if (!finding.input || finding.replay.empty()) return;
    try {
        if (finding.saved.empty()) finding.saved = write(finding.verdict, *finding.input);
        finding.replay.insert(finding.replay.end(), {{"--case"}, {"", finding.saved}});
    } catch (const MachineError& error) {
        // The finding is still shown, since the screen is now the only place that has it.
        finding.unsaved = true;
        finding.remarks.push_back(fmt::format("not saved: {}", error.what()));
        finding.replay.clear();
    }
}

fs::path FindingStore::keep_slowest(const std::string& program, const std::string& input) const {
    fs::path path = folder_.parent_path().parent_path() / "slowest" / folder_.filename() /
                    (fs::path(program).filename().string() + ".in");
    write_file(path, input);
    return path;
}

std::optional<Case> revalidated(const Test& saved, Referee& referee) {
    const Problem& problem = referee.jury().problem();
    Case given = read_case(saved, problem);
    if (why_invalid(given, saved.name, referee)) {
        referee.jury().warn(
            fmt::format("{} is no longer a valid input, and was passed over", display_path(saved.input)));
        return std::nullopt;
    }
    return keeps_to(problem.lowered, given.ranges) ? std::optional(std::move(given)) : std::nullopt;
}

}  // namespace gauntlet
