// Without a reference: a test case must get the same answer alone as after others.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "generators/split_cases.h"
#include "judge/oracles/oracles.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t most_test_cases = 20;

// An answer that opens with "Case #1:" when it stands alone gets its own number among others.
std::string renumbered(std::string answer, std::size_t number) {
    if (!answer.ends_with('\n')) answer += '\n';
    const std::size_t place = answer.find_first_of("1\n");
    const std::string opening = lowered(answer.substr(0, place));
    const bool is_label =
        std::ranges::any_of(std::array{"case", "test", "scenario", "set", "#"},
                            [&](const char* word) { return opening.find(word) != std::string::npos; });
    return is_label && answer[place] == '1' ? answer.replace(place, 1, std::to_string(number)) : answer;
}

// Nothing if a test case fails alone, or if the answers are just what the program printed for the whole.
std::optional<std::string> answers_one_by_one(std::size_t program, const Case& given,
                                              const std::string& together, const Batch& batch) {
    const Programs& programs = batch.programs();
    const std::vector<Input> parts = split_cases(*programs.problem().spec, *given.input);
    std::string answers;
    std::string as_printed;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const Case part{.text = print_input(*programs.problem().spec, parts[at])};
        Run run = batch.worker.run_one(programs[program].executable(), {part}, programs.limits_of(program),
                                       std::min(batch.rules.isolation, Isolation::fresh));
        if (run.verdict != Verdict::ac) return std::nullopt;
        as_printed += run.result.output + "\n";
        answers += renumbered(std::move(run.result.output), at + 1);
    }
    return parts.empty() || split_words(as_printed) == split_words(together) ? std::nullopt
                                                                             : std::optional(answers);
}

// A program may print one total for all its test cases, or number them in a way of its own.
bool may_differ_by_design(const std::string& alone, const std::string& together, std::size_t test_cases) {
    const std::vector<std::string> expected = split_words(alone);
    const std::vector<std::string> got = split_words(together);
    if (expected.size() != got.size()) return split_lines(alone).size() != split_lines(together).size();
    std::size_t number = 1;
    for (std::size_t at = 0; at < got.size(); ++at) {
        if (expected[at] != got[at] && got[at] != replaced(expected[at], "1", std::to_string(++number)))
            return false;
    }
    return number == test_cases && got.size() > test_cases;
}

}  // namespace

bool is_only_witness(const Programs& programs, std::size_t program, const Case& given, const Round& round) {
    const std::optional<Run>& run = round.runs[program];
    return run && run->verdict == Verdict::ac && !run->compared && round.answer(given) == nullptr &&
           programs.checker() == nullptr && programs.interactor() == nullptr &&
           programs[program].expect.sound();
}

void run_cases_alone(Batch& batch) {
    const Programs& programs = batch.programs();
    if (batch.rules.second_build == Variant::plain && !programs.options().sanitize) return;
    batch.each([&](const Case& given, Round& round) {
        if (!given.input || given.test_cases < 2 || given.test_cases > most_test_cases ||
            programs.problem().spec_is_guess)
            return;
        for (const std::size_t program : batch.rules.lineup) {
            if (!is_only_witness(programs, program, given, round)) continue;
            Run& run = *round.runs[program];
            std::optional<std::string> alone = answers_one_by_one(program, given, run.result.output, batch);
            if (!alone || may_differ_by_design(*alone, run.result.output, given.test_cases)) continue;
            run.difference = compare(programs.problem().comparison, *alone, run.result.output);
            if (!run.difference) continue;
            run.verdict = Verdict::differ;
            run.message =
                "it gives the expected answers when each test case runs alone, so something is left over "
                "from one test case to the next";
            run.only_second_failed = true;
            run.second = {.fresh = run.result.fresh};
            run.answers_alone = std::move(alone);
        }
    });
}

}  // namespace gauntlet
