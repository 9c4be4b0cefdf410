#include "timing/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/progress.h"
#include "timing/statistics.h"

namespace gauntlet::timing {
namespace {

constexpr std::size_t most_heats = 4;

struct Inputs {
    std::vector<PlannedTest> checks;   // too small to time
    std::vector<PlannedTest> timed;    // the largest first
    std::vector<PlannedTest> bounded;  // for programs that cannot take the largest
};

std::uintmax_t bytes_of(const PlannedTest& test) {
    std::error_code ignored;
    return test.file.empty() ? 0 : fs::file_size(test.file, ignored);
}

Inputs inputs_of(const Jury& jury, const FindingStore& store, const TimingOptions& options) {
    if (!options.tests.empty()) return {.timed = options.tests};
    Inputs inputs{.timed = full_size_tests(jury, options.seed)};
    std::vector<PlannedTest> stored = stored_tests(jury.problem());
    std::ranges::move(saved_findings(store), std::back_inserter(stored));
    std::ranges::stable_sort(stored, std::greater(), bytes_of);
    const bool generates = !inputs.timed.empty();
    for (PlannedTest& test : stored) {
        const bool is_small = generates && bytes_of(test) < 16 * kibibyte;
        (is_small ? inputs.checks : inputs.timed).push_back(std::move(test));
    }
    for (PlannedTest& test : small_tests(jury, options.seed)) {
        if (test.name.ends_with("-bounds/largest")) inputs.bounded.push_back(test);
        inputs.checks.push_back(std::move(test));
    }
    if (inputs.timed.empty())
        throw UserError("there are no inputs to time; give --input, --gen, --tests, --case or -p");
    return inputs;
}

class Surveyor {
public:
    Surveyor(const Stopwatch& stopwatch, Survey& found)
        : stopwatch_(stopwatch), jury_(stopwatch.jury()), found_(found) {
        for (const std::size_t entrant : jury_.runnable()) found_.contenders.push_back({entrant});
        for (std::size_t entrant = 0; entrant < jury_.entrants().size(); ++entrant)
            patience_.push_back({jury_.limits_of(entrant).time});
    }

    void run(const Inputs& inputs, Seconds budget) {
        // Samples and saved findings always run: they are what is known to catch wrong programs.
        const Clock::time_point checks_end = after(0.1 * budget);
        for (const PlannedTest& test : inputs.checks) {
            if (!test.file.empty() || Clock::now() < checks_end) play(test, Use::check);
        }
        const Clock::time_point end = after(0.25 * budget);
        std::size_t timed = 0;
        for (const PlannedTest& test : inputs.timed) {
            if (timed > 0 && Clock::now() > end) {
                ++found_.skipped;
            } else if (play(test, Use::time) && ++timed == 1) {
                for (Contender& contender : found_.contenders)
                    contender.bounded = contender.heats.empty() && !contender.mishap && !found_.jury_fault;
            }
        }
        for (const PlannedTest& test : inputs.bounded) {
            const auto is_its_own = [&](const Contender& contender) {
                const Entrant& entrant = jury_.entrants()[contender.entrant];
                return contender.bounded &&
                       (contender.heats.empty() || test.name.starts_with(entrant.name()));
            };
            if (std::ranges::any_of(found_.contenders, is_its_own)) play(test, Use::time_bounded);
        }
    }

private:
    enum class Use : std::uint8_t { check, time, time_bounded };

    bool play(const PlannedTest& test, Use use) {
        Lineup lineup;
        for (const Contender& contender : found_.contenders) {
            if (!contender.mishap) lineup.push_back(contender.entrant);
        }
        if (lineup.empty() || found_.jury_fault) return false;
        show_progress("running on " + test.name);
        std::optional<Case> made = test.make(stopwatch_.referee());
        if (!made || !seen_.emplace(use, hash64(made->text)).second) return false;
        const auto given = std::make_shared<Case>(std::move(*made));

        ++found_.inputs;
        Play how = stopwatch_.play_of(lineup);
        how.patience = patience_;
        const Round round = stopwatch_.referee().play_one(*given, how);
        for (const SlowReference& slow : round.too_slow)
            patience_[slow.entrant].below_bytes = given->text.size() / 8;
        if (round.fault) {
            found_.jury_fault = {Failure::of(lineup.front(), lineup, *given, round), test.name, test.file};
            return false;
        }
        for (Contender& contender : found_.contenders) {
            if (contender.mishap || !round.runs[contender.entrant]) continue;
            const Judgement& judgement = *round.runs[contender.entrant];
            contender.memory = std::max(contender.memory, judgement.run.memory);
            // The first input that it is timed on is the largest.
            if (use != Use::check && contender.heats.empty()) contender.checked = judgement.compared;
            if (round.failed(contender.entrant))
                contender.mishap = {Failure::of(contender.entrant, lineup, *given, round), test.name,
                                    test.file};
            else if (use == Use::time || (use == Use::time_bounded && contender.bounded))
                add_heat(contender, test.name, given, judgement.run);
        }
        if (const std::string* answer = round.answer(*given); answer != nullptr && !given->answer)
            given->answer = *answer;
        return true;
    }

    static void add_heat(Contender& contender, const std::string& name, std::shared_ptr<const Case> given,
                         const RunResult& run) {
        std::vector<Heat>& heats = contender.heats;
        heats.push_back({name,
                         std::move(given),
                         {run.cpu, run.wall, run.wall},
                         hash64(run.output),
                         shape_of(run.output)});
        std::ranges::stable_sort(heats.begin() + 1, heats.end(), std::greater(),
                                 [](const Heat& heat) { return heat.lap.cpu; });
        if (heats.size() > most_heats) heats.pop_back();
    }

    const Stopwatch& stopwatch_;
    Jury& jury_;
    Survey& found_;
    std::vector<Patience> patience_;
    std::set<std::pair<Use, std::uint64_t>> seen_;
};

// Whether the heat takes `factor` times as long as the contender's first, by runs side by side while
// there is time for them.
bool is_worse(const Stopwatch& stopwatch, Contender& contender, const Heat& heat, double factor,
              Clock::time_point end) {
    constexpr std::size_t wanted = 3;
    const Heat& first = contender.heats.front();
    std::vector<double> ratios;
    while (ratios.size() < wanted && after(first.lap.cost + heat.lap.cost) < end) {
        const std::optional<Lap> usual = stopwatch.repeat(contender, first);
        const std::optional<Lap> lap = usual ? stopwatch.repeat(contender, heat) : std::nullopt;
        if (!lap) return false;
        ratios.push_back(lap->cpu / usual->cpu);
        if (ratios.size() == 1 && ratios.front() < 1) return false;
    }
    // A single look must show more, since a busy neighbour can feign that much.
    return ratios.size() == wanted ? median(ratios) > factor
                                   : heat.lap.cpu > factor * factor * factor * first.lap.cpu;
}

}  // namespace

void survey(const Stopwatch& stopwatch, const FindingStore& store, const TimingOptions& options,
            Survey& found) {
    Surveyor(stopwatch, found).run(inputs_of(stopwatch.jury(), store, options), options.budget);
}

void choose_worst_inputs(const Stopwatch& stopwatch, std::vector<Contender>& contenders, Seconds budget) {
    constexpr double clearly = 1.15;
    const Clock::time_point end = after(budget);
    std::set<std::string> proven;  // clearly worse for somebody
    for (const bool follows : {false, true}) {
        for (Contender& contender : contenders) {
            std::vector<Heat>& heats = contender.heats;
            for (std::size_t at = 1; at < heats.size() && !contender.mishap; ++at) {
                const bool is_worth_a_look = follows ? proven.contains(heats[at].name)
                                                     : heats[at].lap.cpu > clearly * heats[0].lap.cpu;
                if (!is_worth_a_look ||
                    !is_worse(stopwatch, contender, heats[at], follows ? 1 : clearly, end))
                    continue;
                std::swap(heats[0], heats[at]);
                proven.insert(heats[0].name);
            }
        }
    }
    for (Contender& contender : contenders)
        contender.heats.resize(std::min<std::size_t>(contender.heats.size(), 1));
}

}  // namespace gauntlet::timing
