// The tests that are good for nothing that the others are not.
#include <fmt/core.h>

#include "problem/test_names.h"
#include "suite/audit/parts.h"

namespace gauntlet {
namespace {

void credit_solvers_and_samples(Auditing& auditing) {
    // Below this share of its slowest run, a test adds nothing to the timing of a program.
    constexpr double nearly_slowest = 0.7;
    for (std::size_t test = 0; test < auditing.tests.size(); ++test) {
        const std::string& name = auditing.tests[test].name;
        Merits& merits = auditing.merits[test];
        if (is_sample(name)) merits.insert("is " + name);
        merits.insert("lies in " + fs::path(name).parent_path().string());
        for (const Group& group : auditing.problem.groups) {
            if (keeps_to(group.up_to, auditing.tests[test].ranges)) merits.insert("belongs to " + group.name);
        }
        for (const ProgramResult& program : auditing.result.programs) {
            const Score* score = program.score(name);
            if (score != nullptr && score->verdict != Verdict::ac)
                merits.insert(fmt::format("gives {} {} in {}", program.name, name_of(score->verdict),
                                          fs::path(name).parent_path().string()));
            if (score != nullptr && score->cpu > auditing.result.limits.time / 20 &&
                score->cpu > nearly_slowest * program.slowest())
                merits.insert("is slow for " + program.name);
        }
    }
}

}  // namespace

// The tests with a merit that no other has are kept first, since they often have the common ones too.
void find_redundant(Auditing& auditing) {
    credit_solvers_and_samples(auditing);
    std::vector<std::size_t> order = auditing.smallest_first();
    for (const std::size_t test : order) {
        if (10 * auditing.tests[test].text.size() >= 9 * auditing.tests[order.back()].text.size())
            auditing.merits[test].insert("is among the longest");
    }
    std::map<std::string, std::size_t> holders;
    for (const Merits& merits : auditing.merits) {
        for (const std::string& merit : merits) ++holders[merit];
    }
    std::stable_partition(order.begin(), order.end(), [&](std::size_t test) {
        return std::ranges::any_of(auditing.merits[test],
                                   [&](const std::string& merit) { return holders[merit] == 1; });
    });
    Merits covered;
    std::map<std::string_view, std::string> first_with_text;
    for (const std::size_t test : order) {
        AuditedTest& audited = auditing.report.tests[test];
        const std::size_t before = covered.size();
        covered.insert(auditing.merits[test].begin(), auditing.merits[test].end());
        audited.is_redundant = covered.size() == before;
        const auto [first, is_new] = first_with_text.emplace(auditing.tests[test].text, audited.name);
        if (!is_new && audited.is_redundant) audited.same_as = first->second;
    }
}

}  // namespace gauntlet
