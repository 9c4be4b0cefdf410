// Comparing each output with the stored answer, or with the reference's.
#include <fmt/core.h>

#include "judge/oracles/oracles.h"

namespace gauntlet {
namespace {

void explain_timeout(const Worker& worker, const Case& given, const std::string* answer, Run& run) {
    const std::string time = format_duration(run.result.cpu);
    if (!run.result.succeeded()) {
        if (!run.result.ran_out_of_time())
            run.message = fmt::format("ran for {}, then failed: {}", time, run.message);
        return;
    }
    Run late{.result = run.result};
    if (answer != nullptr) worker.check(given, *answer, late);
    const bool is_known = (late.compared || run.compared) && late.verdict != Verdict::je;
    run.message = fmt::format("needed {}; {}", time,
                              !is_known                     ? "there is no answer to check it against"
                              : late.verdict == Verdict::ac ? "its answer was right"
                                                            : "its answer was wrong too: " + late.message);
}

void compare_run(const Worker& worker, std::size_t program, const Case& given, Round& round) {
    const Programs& programs = worker.programs;
    Run& run = *round.runs[program];
    const bool was_compared = run.compared;
    worker.check(given, *round.answer(given), run);
    if (run.verdict == Verdict::wa && run.result.thread_died) {
        run.verdict = Verdict::re;
        run.message = "an uncaught exception in a thread";
    }
    if (!round.answered_by) return;
    if (programs[program].is_same_as(programs[*round.answered_by])) {
        // Agreeing with itself shows nothing, unless a checker program has judged the output too.
        run.compared = was_compared || programs.checker() != nullptr;
    } else if (programs[program].expect.sound()) {
        round.runs[*round.answered_by]->compared = true;
    }
}

}  // namespace

void compare_with_answer(Batch& batch) {
    batch.each([&](const Case& given, Round& round) {
        const std::string* answer = round.answer(given);
        for (const std::size_t program : batch.rules.lineup) {
            if (!round.runs[program] || program == round.answered_by) continue;
            Run& run = *round.runs[program];
            if (answer != nullptr && run.verdict == Verdict::ac)
                compare_run(batch.worker, program, given, round);
            if (run.verdict == Verdict::tle) explain_timeout(batch.worker, given, answer, run);
            if (run.verdict != Verdict::je) continue;
            round.fault = {run.failed_jury, run.message, {.fresh = run.result.fresh}, std::nullopt, program};
            return;
        }
    });
}

}  // namespace gauntlet
