#include "problem/formats/promise.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/text.h"

namespace gauntlet {
namespace {

std::string either_of(const Verdicts& verdicts) {
    std::vector<std::string> names;
    for (const Verdict verdict : verdicts) names.emplace_back(name_of(verdict));
    return joined(names, " or ");
}

std::string where(const Promise& promise) {
    return promise.scope.empty() ? "" : " in " + promise.scope;
}

}  // namespace

Verdicts any_verdict() {
    using enum Verdict;
    return {ac, wa, tle, mle, ole, re};
}

Promise Promise::of(Verdicts permitted, Verdicts required) {
    Promise promise{.permitted = std::move(permitted), .required = std::move(required)};
    promise.bounds_limit_below = !promise.permitted.contains(Verdict::tle);
    promise.bounds_limit_above = promise.required == Verdicts{Verdict::tle};
    return promise;
}

Expectation expectation_of(const std::vector<Promise>& promises) {
    Expectation expect{.allowed = any_verdict()};
    for (const Promise& promise : promises) {
        if (!promise.scope.empty()) continue;
        std::erase_if(expect.allowed, [&](Verdict verdict) { return !promise.permitted.contains(verdict); });
        if (promise.overall.contains(Verdict::ce)) expect.allowed.insert(Verdict::ce);
        const Verdicts& demanded = promise.required.empty() ? promise.overall : promise.required;
        if (expect.required.empty() && !demanded.contains(Verdict::ac)) expect.required = demanded;
    }
    expect.allowed.erase(Verdict::ac);
    return expect;
}

std::optional<std::string> breach_of(const Promise& promise,
                                     const std::vector<std::pair<std::string, TestResult>>& results) {
    bool has_required = promise.required.empty();
    bool has_message = promise.message.empty();
    Verdict overall = Verdict::ac;
    for (const auto& [test, result] : results) {
        if (overall == Verdict::ac) overall = result.verdict;
        if (!promise.covers(test)) continue;
        if (!promise.permitted.contains(result.verdict))
            return fmt::format("may only get {}{}, but got {} on {}", either_of(promise.permitted),
                               where(promise), name_of(result.verdict), test);
        has_required |= promise.required.contains(result.verdict);
        has_message |= result.feedback.message.find(promise.message) != std::string::npos;
    }
    if (!has_required)
        return fmt::format("should get {}{}, but never did", either_of(promise.required), where(promise));
    if (!promise.overall.empty() && !promise.overall.contains(overall))
        return fmt::format("should get {}, but got {}", either_of(promise.overall), name_of(overall));
    if (!has_message)
        return fmt::format("should make the checker say '{}'{}, but never did", promise.message,
                           where(promise));
    return std::nullopt;
}

std::optional<std::string> breach_of(const Promise& promise, const ProgramScore& score,
                                     const Scoring& scoring) {
    const GroupResult& total = score.total;
    if (promise.is_partial && total.verdict != Verdict::ac)
        return fmt::format("should be accepted in part, but got {}", name_of(total.verdict));
    if (promise.is_partial && scoring.best && is_at_most(*scoring.best, total.score) &&
        is_at_most(total.score, *scoring.best))
        return fmt::format("should be accepted in part, but got the full score of {:g}", total.score);
    if (!promise.score) return std::nullopt;
    const auto [low, high] = *promise.score;
    for (const GroupResult& result : promise.scope.empty() ? std::vector{total} : score.groups) {
        const bool is_meant = promise.scope.empty() || promise.groups.contains(result.group);
        if (is_meant && !(is_at_most(low, result.score) && is_at_most(result.score, high)))
            return fmt::format("should score {:g}{}{}, but scored {:g}", low,
                               low == high ? "" : fmt::format(" to {:g}", high),
                               promise.scope.empty() ? "" : " in " + result.group, result.score);
    }
    return std::nullopt;
}

bool glob_covers(const std::string& pattern, const std::string& path) {
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (close == std::string::npos || open == std::string::npos) {
        const std::string whole = pattern.substr(0, pattern.find_last_not_of('/') + 1);
        return fnmatch(whole.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    }
    for (std::size_t from = open + 1; from <= close;) {
        const std::size_t to = std::min(pattern.find(',', from), close);
        if (glob_covers(pattern.substr(0, open) + pattern.substr(from, to - from) + pattern.substr(close + 1),
                        path))
            return true;
        from = to + 1;
    }
    return false;
}

}  // namespace gauntlet
