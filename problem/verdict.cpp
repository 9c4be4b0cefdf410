#include "problem/verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace gauntlet {

std::string_view name_of(Verdict verdict) {
    constexpr std::string_view names[] = {"AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "DIFFER"};
    return names[static_cast<int>(verdict)];
}

Verdict parse_verdict(std::string_view name) {
    using enum Verdict;
    for (const Verdict verdict : {ac, wa, tle, mle, ole, re, ce}) {
        if (lowered(name) == lowered(name_of(verdict))) return verdict;
    }
    throw UserError(fmt::format("'{}' is not a verdict; write AC, WA, TLE, MLE, OLE, RE or CE", name));
}

Verdict verdict_of(const RunResult& run, const Limits& limits) {
    if (run.ran_out_of_time() || run.cpu > limits.time) return Verdict::tle;
    if (run.ending == Ending::out_of_memory) return Verdict::mle;
    if (run.ending == Ending::too_much_output) return Verdict::ole;
    return run.succeeded() ? Verdict::ac : Verdict::re;
}

Expectation Expectation::any_of(std::set<Verdict> verdicts) {
    const bool may_pass = verdicts.erase(Verdict::ac) > 0;
    return {may_pass ? std::set<Verdict>() : verdicts, verdicts};
}

bool Expectation::met_by(const std::set<Verdict>& failures) const {
    return std::ranges::includes(allowed, failures) &&
           (required.empty() || std::ranges::find_first_of(failures, required) != failures.end());
}

std::string Expectation::text() const {
    std::vector<std::string> names;
    if (required.empty()) names.emplace_back("AC");
    for (const Verdict verdict : required.empty() ? allowed : required) names.emplace_back(name_of(verdict));
    return joined(names, " or ");
}

}  // namespace gauntlet
