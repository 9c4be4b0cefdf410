#include "nightly/archive.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "nightly/night_format.h"

namespace gauntlet {
namespace {

constexpr std::size_t nights_kept = 100;
constexpr std::size_t nights_in_trend = 30;
constexpr std::size_t digits = 6;

// Oldest first.
std::vector<fs::path> journals_in(const fs::path& out) {
    std::vector<fs::path> files =
        is_folder(out / "runs") ? list_folder(out / "runs") : std::vector<fs::path>();
    std::erase_if(files, [](const fs::path& file) {
        const std::string name = file.filename();
        return name.find_first_not_of("0123456789") != digits || name.substr(digits) != ".jsonl";
    });
    std::ranges::sort(files);
    return files;
}

StoredNight read_night(const fs::path& out, const fs::path& file) {
    return {out, file, parse_night(read_file(file), display_path(file), out)};
}

void flush_to_disk(const fs::path& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file && fsync(file.get()) != 0 && errno != EINVAL) throw_errno("write " + path.string());
}

bool has_finding(const Outcome& outcome, const std::string& problem_name, const Finding& finding) {
    const auto problem = std::ranges::find(outcome.problems, problem_name, &ProblemResult::name);
    return problem != outcome.problems.end() &&
           std::ranges::any_of(problem->findings, [&](const Finding& other) {
               return other.program == finding.program && other.verdict == finding.verdict;
           });
}

// `earlier` is `age` nights old.
void age_findings(Outcome& outcome, const Outcome& earlier, std::uint64_t age) {
    for (ProblemResult& problem : outcome.problems) {
        for (Finding& finding : problem.findings) {
            if (age == 1) finding.nights = 1;
            if (finding.nights == age && has_finding(earlier, problem.name, finding)) ++finding.nights;
        }
    }
}

}  // namespace

std::optional<StoredNight> latest_night(const fs::path& out) {
    const std::vector<fs::path> files = journals_in(out);
    return files.empty() ? std::nullopt : std::optional(read_night(out, files.back()));
}

StoredNight night_at(const fs::path& run) {
    const fs::path path = absolute_path(run);
    if (is_file(path)) return read_night(path.parent_path().parent_path(), path);
    if (std::optional<StoredNight> stored = latest_night(path)) return std::move(*stored);
    throw UserError(fmt::format("{}: {}; a run is the --out folder of gauntlet nightly, or a journal in it",
                                run.string(),
                                is_folder(path) ? "no nightly run is stored here" : "no such folder"));
}

Outcome outcome_with_history(const StoredNight& stored) {
    Outcome outcome = outcome_of(stored.night);
    const std::vector<fs::path> files = journals_in(stored.out);
    auto place = std::ranges::find(files, stored.file);
    if (place == files.end()) return outcome;
    while (place != files.begin() && outcome.trend.size() + 1 < nights_in_trend) {
        try {
            const Outcome earlier = outcome_of(read_night(stored.out, *--place).night);
            outcome.trend.insert(outcome.trend.begin(), NightSummary::of(earlier));
            age_findings(outcome, earlier, outcome.trend.size());
        } catch (const UserError& error) {
            outcome.notices.add("left out of the trend: " + printable(error.what()));
        }
    }
    if (!outcome.trend.empty()) outcome.trend.push_back(NightSummary::of(outcome));
    return outcome;
}

Journal::Journal(const fs::path& out) : out_(out) {
    const fs::path folder = out / "runs";
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw MachineError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
    lock_ = Descriptor(open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!lock_) throw_errno("write in " + folder.string());
    // This kind of lock ends with the process, whatever its children hold, and works on network file systems.
    if (lockf(lock_.get(), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN))
        throw UserError(fmt::format(
            "another run is writing to {}; give each run and each shard its own --out", display_path(out)));
}

void Journal::write(StoredNight& stored) {
    const std::vector<fs::path> files = journals_in(out_);
    const std::uint64_t next = files.empty() ? 1 : std::stoull(files.back().stem()) + 1;
    file_ = stored.file.empty() ? out_ / "runs" / fmt::format("{:0{}}.jsonl", next, digits) : stored.file;
    const fs::path draft = out_ / "runs" / "draft";
    open_file_ = Descriptor(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666));
    append_line(night_text(stored.night, out_));
    if (rename(draft.c_str(), file_.c_str()) != 0) throw_errno("write " + file_.string());
    flush_to_disk(out_ / "runs");
    stored.file = file_;
    for (std::size_t oldest = 0; oldest + nights_kept <= files.size(); ++oldest)
        unlink(files[oldest].c_str());
}

void Journal::append(const NightStep& step) {
    for (const Finding& finding : step.result.findings) {
        if (!is_within(finding.saved, out_)) continue;
        flush_to_disk(finding.saved);
        flush_to_disk(finding.saved.parent_path());
    }
    append_line(step_line(step, out_));
}

void Journal::end() {
    append_line(end_line());
}

void Journal::append_line(const std::string& line) {
    if (!open_file_) throw_errno("write " + file_.string());
    const off_t size = lseek(open_file_.get(), 0, SEEK_END);
    if (write_all(open_file_.get(), line) && fdatasync(open_file_.get()) == 0) return;
    const int cause = errno;
    // Should this fail too, readers still leave out a line without its end.
    std::ignore = ftruncate(open_file_.get(), size);
    errno = cause;
    throw_errno("write " + file_.string());
}

}  // namespace gauntlet
