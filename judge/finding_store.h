// The failing inputs of one problem, kept so that they run first the next time:
//
//   OUT/findings/KEY/wa-5d1c0e.in    KEY is a hash of the problem's identity, which owner.txt spells out
#pragma once

#include <vector>

#include "judge/finding.h"

namespace gauntlet {

class FindingStore {
public:
    FindingStore(const fs::path& out, const Problem& problem);

    const fs::path& folder() const { return folder_; }

    // The jury's faults first, then the shortest.
    std::vector<Test> saved() const;

    // Writes the input, unless the finding already has a file, and completes the replay command.
    void save(Finding& finding) const;

    // Keeps an input that is no finding, and so is never replayed: OUT/slowest/KEY/PROGRAM.in.
    fs::path keep_slowest(const std::string& program, const std::string& input) const;

private:
    fs::path write(Verdict verdict, const std::string& input) const;

    std::string identity_;
    fs::path folder_;
};

// A saved input as a case, or nothing if the problem no longer allows it.
std::optional<Case> revalidated(const Test& saved, Referee& referee);

}  // namespace gauntlet
