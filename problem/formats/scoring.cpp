#include "problem/formats/scoring.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/error.h"

namespace gauntlet {
namespace {

Verdict verdict_of_parts(const ScoreNode& group, const std::vector<Verdict>& verdicts) {
    using enum Verdict;
    const auto has = [&](Verdict verdict) { return std::ranges::count(verdicts, verdict) > 0; };
    if (has(je)) return je;
    if (group.verdict == GroupVerdict::always_accept || (group.any_part_will_do && has(ac))) return ac;
    if (group.verdict == GroupVerdict::worst_error) {
        for (const Verdict verdict : {re, mle, tle, ole}) {
            if (has(verdict)) return verdict;
        }
    }
    const auto first = std::ranges::find_if(verdicts, [](Verdict verdict) { return verdict != ac; });
    return first == verdicts.end() ? ac : *first;
}

class Scorer {
public:
    Scorer(const ScoreNode& root, const TestResults& results) : root_(root), results_(results) {}

    // Appends the results of the groups below `node` to `groups`.
    GroupResult result_of(const ScoreNode& node, std::vector<GroupResult>& groups) const {
        GroupResult result = node.is_test ? of_test(node) : of_group(node, groups);
        if (!is_at_most(result.score, node.most))
            throw JuryError(fmt::format("{} scores {:g}, which is above its most of {:g}",
                                        node.name.empty() ? "the whole" : node.name, result.score,
                                        node.most));
        return result;
    }

private:
    GroupResult of_test(const ScoreNode& test) const {
        const TestResult result = results_(test.name).value_or(TestResult{Verdict::tle});
        const Feedback& said = result.feedback;
        if (result.verdict != Verdict::ac)
            return {test.name, result.verdict,
                    said.share ? *said.share * test.points.value_or(0) : test.points_if_wrong};
        if (said.score) return {test.name, Verdict::ac, *said.score};
        if (!test.points)
            throw JuryError(test.name + " has no highest score, so the checker must write score.txt");
        return {test.name, Verdict::ac, *test.points * said.share.value_or(1)};
    }

    GroupResult of_group(const ScoreNode& group, std::vector<GroupResult>& groups) const {
        std::vector<Verdict> verdicts;
        std::vector<double> scores;
        bool has_stopped = false;
        for (const ScoreNode& part : group.parts) {
            const GroupResult result = result_of(part, groups);
            if (!part.is_test) groups.push_back(result);
            if (!part.counts || has_stopped) continue;
            verdicts.push_back(result.verdict);
            scores.push_back(result.score);
            has_stopped = group.stops_at_failure && result.verdict != Verdict::ac;
        }
        const bool may_score = std::ranges::all_of(group.needs, [&](const std::string& name) {
            const ScoreNode* needed = find_node(root_, name);
            return needed == nullptr || is_passed(*needed);
        });
        return {group.name, verdict_of_parts(group, verdicts), may_score ? aggregate(group, scores) : 0};
    }

    double aggregate(const ScoreNode& group, const std::vector<double>& scores) const {
        if (scores.empty()) return 0;
        const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
        switch (group.aggregation) {
            case Aggregation::min: return std::ranges::min(scores);
            case Aggregation::max: return std::ranges::max(scores);
            case Aggregation::average: return sum / static_cast<double>(scores.size());
            case Aggregation::all_or_nothing: return is_passed(group) ? group.points.value_or(sum) : 0;
            case Aggregation::sum: break;
        }
        return sum;
    }

    bool is_passed(const ScoreNode& node) const {
        if (node.is_test)
            return results_(node.name).value_or(TestResult{Verdict::tle}).verdict == Verdict::ac;
        return std::ranges::all_of(node.parts, [&](const ScoreNode& part) { return is_passed(part); });
    }

    const ScoreNode& root_;
    const TestResults& results_;
};

}  // namespace

ProgramScore score_of(const std::string& program, const Scoring& scoring, const TestResults& results) {
    ProgramScore score{program};
    score.total = Scorer(scoring.root, results).result_of(scoring.root, score.groups);
    return score;
}

const ScoreNode* find_node(const ScoreNode& root, const std::string& name) {
    if (root.name == name && !root.is_test) return &root;
    for (const ScoreNode& part : root.parts) {
        if (const ScoreNode* found = find_node(part, name)) return found;
    }
    return nullptr;
}

bool is_at_most(double score, double bound) {
    return score <= bound + 1e-9 * std::max(1.0, std::abs(score));
}

std::optional<double> finite_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_whole = error == std::errc() && end == text.data() + text.size();
    return is_whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace gauntlet
