#include "judge/checkers/feedback.h"

#include <fmt/core.h>

#include "base/text.h"
#include "problem/formats/scoring.h"

namespace gauntlet {

void read_kattis_feedback(const RunResult& run, const std::string& checker, Ruling& ruling) {
    constexpr std::size_t longest_message = 16 * kibibyte;
    constexpr std::size_t longest_number = 200;
    const auto file = [&](const char* name, std::size_t longest) {
        return run.files.contains(name) ? std::optional(run.files.at(name).substr(0, longest)) : std::nullopt;
    };
    ruling.feedback.message = file(kattis_message_file, longest_message).value_or("");
    if (ruling.verdict != Verdict::ac) return;
    const std::optional<std::string> score = file(kattis_score_file, longest_number);
    const std::optional<std::string> share = file(kattis_share_file, longest_number);
    if (score) ruling.feedback.score = finite_number(trimmed(*score));
    if (share) ruling.feedback.share = finite_number(trimmed(*share));
    const double factor = ruling.feedback.share.value_or(-1);
    if (score && share) {
        ruling = {Verdict::je, checker + " wrote both score.txt and score_multiplier.txt"};
    } else if (score && !ruling.feedback.score) {
        ruling = {Verdict::je,
                  fmt::format("{} wrote '{}' to score.txt, which is no number", checker, trimmed(*score))};
    } else if (share && (factor < 0 || factor > 1)) {
        ruling = {Verdict::je, fmt::format("{} wrote '{}' to score_multiplier.txt, which is not from 0 to 1",
                                           checker, trimmed(*share))};
    }
}

void read_testlib_points(const RunResult& run, const TestSettings& settings, Ruling& ruling) {
    constexpr int gives_points = 7;
    std::string_view said = run.errors;
    if (run.status != gives_points || !settings.full_marks || take_token(said) != "points") return;
    const std::optional<double> points = finite_number(take_token(said));
    if (!points || *points < 0) return;
    if (is_at_most(*settings.full_marks, *points)) {
        ruling = {};
    } else {
        ruling.feedback.share = *points / *settings.full_marks;
    }
}

}  // namespace gauntlet
