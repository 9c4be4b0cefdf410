// Once a reference has said that an input is outside the problem, the spec alone no longer makes one valid.
#include <algorithm>

#include "judge/oracles/oracles.h"

namespace gauntlet {
namespace {

bool lacks_approval(const Programs& programs, const Case& given, const Round& round) {
    const auto is_selective = [&](std::size_t reference) { return programs.turns_inputs_down(reference); };
    return given.voucher == Voucher::spec && !given.answer &&
           std::ranges::any_of(programs.references(), is_selective) &&
           !(round.answered_by && is_selective(*round.answered_by));
}

}  // namespace

void ask_whether_inside(Worker& worker, const Case& given, Round& round) {
    Round asked = judge_case(worker, given, {});
    if (asked.is_outside_problem)
        round = std::move(asked);
    else
        round.may_be_outside_problem = lacks_approval(worker.programs, given, asked);
}

void check_inside_problem(Batch& batch) {
    const Programs& programs = batch.programs();
    const Rules& rules = batch.rules;
    if (!rules.checks_inside_problem) return;
    batch.each([&](const Case& given, Round& round) {
        const auto is_accused = [&](std::size_t program) {
            return round.failed(program) &&
                   !programs[program].expect_on(given).allowed.contains(round.runs[program]->verdict);
        };
        // A search may have saved time by not waiting for a reference.
        const auto has_had_its_time = [&](std::size_t reference) {
            return round.was_too_slow(reference) &&
                   (rules.patience.empty() ||
                    rules.patience[reference].time >= programs.limits_of(reference).time);
        };
        if (!lacks_approval(programs, given, round) || std::ranges::none_of(rules.lineup, is_accused)) return;
        if (std::ranges::all_of(programs.references(), has_had_its_time))
            round.may_be_outside_problem = true;
        else
            ask_whether_inside(batch.worker, given, round);
    });
}

}  // namespace gauntlet
