#include "nightly/merge.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "nightly/problems.h"

namespace gauntlet {
namespace {

struct Candidate {
    std::string name;
    StoredNight stored;
};

// How a plan differs from the night's; empty if it does not. Shards may well run for different times.
std::string difference(const NightPlan& plan, const NightPlan& night) {
    if (plan.seed != night.seed) return fmt::format("its seed is {}, not {}", plan.seed, night.seed);
    if (plan.shards != night.shards)
        return fmt::format("it is one of {}, not of {}", counted(plan.shards, "shard"), night.shards);
    if (!std::ranges::equal(plan.problems, night.problems, {}, &PlannedProblem::name, &PlannedProblem::name))
        return "it has different problems";
    for (std::size_t at = 0; at < plan.problems.size(); ++at) {
        if (!plan.problems[at].is_same_version(night.problems[at]))
            return "it has another version of " + plan.problems[at].name;
    }
    if (plan.build_options != night.build_options) return "it has different build options";
    return plan.skipped == night.skipped ? "" : "it skips different activities";
}

const NightPlan& most_common_plan(const std::vector<Candidate>& candidates) {
    const auto support = [&](const Candidate& candidate) {
        return std::ranges::count_if(candidates, [&](const Candidate& other) {
            return difference(other.stored.night.plan, candidate.stored.night.plan).empty();
        });
    };
    return std::ranges::max_element(candidates, {}, support)->stored.night.plan;
}

// An answer must not land beside another input of the same name.
bool meets_other_input(fs::path file, fs::path copy) {
    file.replace_extension(".in");
    copy.replace_extension(".in");
    return is_file(copy) && (!is_file(file) || read_file(file) != read_file(copy));
}

void copy_files(const fs::path& from, const fs::path& to, bool replaces) {
    if (!is_folder(from) || from == to) return;
    for (const fs::path& file : list_folder(from)) {
        const fs::path copy = to / file.filename();
        if (file.filename().string().starts_with('.') || fs::is_symlink(file)) continue;
        copy_files(file, copy, replaces);
        if (!is_file(file) || (!replaces && (is_file(copy) || meets_other_input(file, copy)))) continue;
        write_file(copy, read_file(file));
        fs::permissions(copy, fs::status(file).permissions() & fs::perms::owner_exec, fs::perm_options::add);
    }
}

// File names hold only a few digits of the input's hash, so two shards may use one name for two inputs.
fs::path copy_input(const fs::path& file, const fs::path& folder) {
    const std::string input = read_file(file);
    fs::path copy = folder / file.filename();
    while (is_file(copy) && read_file(copy) != input) copy.replace_filename(copy.stem().string() + "x.in");
    if (!is_file(copy)) write_file(copy, input);
    for (const char* extension : {".ans", ".out", ".from"}) {
        const fs::path companion = fs::path(file).replace_extension(extension);
        if (is_file(companion)) write_file(fs::path(copy).replace_extension(extension), read_file(companion));
    }
    return copy;
}

void adopt(ShardLog log, const Candidate& from, StoredNight& merged) {
    const auto folder = [](const StoredNight& of, const char* kind, std::size_t problem) {
        return of.out / kind / of.night.plan.problems[problem].key;
    };
    for (std::size_t problem = 0; problem < merged.night.plan.problems.size(); ++problem)
        copy_files(folder(from.stored, "findings", problem), folder(merged, "findings", problem), false);
    for (NightStep& step : log.steps) {
        if (step.activity == Activity::timing)
            copy_files(folder(from.stored, "baselines", step.problem),
                       folder(merged, "baselines", step.problem), true);
        for (Finding& finding : step.result.findings) {
            if (!is_within(finding.saved, from.stored.out)) continue;
            if (is_file(finding.saved)) {
                finding.saved = copy_input(finding.saved, folder(merged, "findings", step.problem));
            } else {
                finding.notes.push_back("its input is missing from " + from.name);
            }
        }
    }
    merged.night.logs.push_back(std::move(log));
}

void take_in(const Candidate& candidate, StoredNight& merged) {
    Night& night = merged.night;
    if (const std::string reason = difference(candidate.stored.night.plan, night.plan); !reason.empty()) {
        night.refusals.push_back(
            fmt::format("{} is from another run, and was left out: {}", candidate.name, reason));
        return;
    }
    for (const ShardLog& log : candidate.stored.night.logs) {
        const auto known = std::ranges::find(night.logs, log.shard, &ShardLog::shard);
        if (known != night.logs.end() && known->id != log.id) {
            night.refusals.push_back(fmt::format("{} is a second run of shard {}/{}, and was left out",
                                                 candidate.name, log.shard, night.plan.shards));
            continue;
        }
        // Two copies of one run count once, and the one that got further.
        if (known != night.logs.end()) {
            if (std::pair(known->steps.size(), known->ended) >= std::pair(log.steps.size(), log.ended))
                continue;
            night.logs.erase(known);
        }
        adopt(log, candidate, merged);
    }
}

// Merging again, as when a late shard has come in, must not make a second night of it.
bool supersedes(const Night& night, const Night& earlier) {
    return std::ranges::all_of(earlier.logs, [&](const ShardLog& log) {
        const auto same = std::ranges::find(night.logs, log.id, &ShardLog::id);
        return (earlier.is_merged || log.ended) && same != night.logs.end() &&
               same->steps.size() >= log.steps.size();
    });
}

}  // namespace

StoredNight merge_runs(const std::vector<fs::path>& runs, const fs::path& out) {
    std::vector<Candidate> candidates;
    std::vector<std::string> unreadable;
    for (const fs::path& run : runs) {
        try {
            candidates.push_back({printable(run.string()), night_at(run)});
        } catch (const UserError& error) {
            unreadable.push_back(printable(error.what()));
        }
    }
    if (candidates.empty()) throw UserError(joined(unreadable, "\n"));

    Journal journal(out);
    StoredNight merged{out, {}, {most_common_plan(candidates), {}, true, unreadable}};
    assign_keys(merged.night.plan.problems, out);
    for (const Candidate& candidate : candidates) take_in(candidate, merged);
    std::ranges::sort(merged.night.logs, {}, &ShardLog::shard);
    if (const auto latest = latest_night(out); latest && supersedes(merged.night, latest->night))
        merged.file = latest->file;
    journal.write(merged);
    return merged;
}

}  // namespace gauntlet
