#include "timing/stopwatch.h"

#include <algorithm>

#include "base/hash.h"

namespace gauntlet::timing {

Run Stopwatch::run(std::size_t program, const Case& given, Seconds time) const {
    return worker_.run_one(programs()[program].executable(), {given, given.answer ? &*given.answer : nullptr},
                           programs().limits_of(program).with_time(time), Isolation::timed);
}

std::optional<Measurement> Stopwatch::repeat(TimedProgram& program, const TimedInput& input) const {
    // One run of many may stray over the limit; the median decides.
    constexpr double allowance = 2;
    const Clock::time_point start = Clock::now();
    const Case& given = *input.given;
    Run again = run(program.index, given, allowance * programs().limits_of(program.index).time);
    if (again.verdict == Verdict::ac && given.answer && hash64(again.result.output) != input.output_hash)
        worker_.check(given, *given.answer, again);
    program.memory = std::max(program.memory, again.result.memory);
    if (again.verdict == Verdict::ac) return Measurement{again.result.cpu, again.result.wall, since(start)};
    program.failure = failure_of(program.index, given, std::move(again), true);
    return std::nullopt;
}

std::optional<Failure> Stopwatch::failure_of(std::size_t program, const Case& given, Run run,
                                             bool is_flaky) const {
    Round round;
    round.runs.resize(programs().size());
    if (run.verdict == Verdict::je) round.fault = {run.failed_jury, run.message, {}, std::nullopt, program};
    round.runs[program] = std::move(run);
    if (!given.answer) ask_whether_inside(worker_, given, round);
    if (round.is_outside_problem) return std::nullopt;
    Failure failure = Failure::of(program, {{program}}, given, std::move(round), programs());
    failure.flaky = is_flaky;
    return failure;
}

Rules Stopwatch::rules_for(Lineup lineup, std::vector<Patience> patience) const {
    Rules rules{.lineup = std::move(lineup),
                .isolation = Isolation::timed,
                .patience = std::move(patience),
                .audits_reference = true};
    for (std::size_t program = 0; program < programs().size(); ++program)
        rules.overtime.push_back(decisive_overtime * programs().limits_of(program).time);
    return rules;
}

}  // namespace gauntlet::timing
