// The failing inputs of one problem, kept so that they run first the next time:
//
//   OUT/findings/KEY/wa-5d1c0e.in     KEY is a hash of the problem's identity, which owner.txt spells out
//   OUT/findings/KEY/wa-5d1c0e.from   what vouches for it: "test", or "generator" and the generator's hash
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/validation.h"

namespace gauntlet {

class FindingStore {
public:
    FindingStore(const fs::path& out, const Problem& problem);

    const fs::path& folder() const { return folder_; }

    // The jury's faults first, then the shortest.
    std::vector<Test> saved() const;

    // Writes the input, with its stored answer if it has one. A MachineError if that fails.
    fs::path save(Verdict verdict, const Case& given) const;

    // Keeps an input that is no finding, and so is never replayed: OUT/slowest/KEY/PROGRAM.in.
    fs::path keep_slowest(const std::string& program, const std::string& input) const;

private:
    std::string identity_;
    fs::path folder_;
    std::string generators_mark_;
};

// A saved input as a case; nothing if the problem no longer allows it, or if nothing vouches for it.
std::optional<Case> revalidated(const Test& saved, Worker& worker);

}  // namespace gauntlet
