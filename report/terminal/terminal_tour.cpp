// One table for the solvers of several problems, and a faulty one being caught.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/terminal/terminal.h"
#include "report/timing_words.h"

namespace gauntlet {

std::string tour_text(const Outcome& outcome, const Style& style) {
    Table table("llrrrll");
    table.add_heading({"problem", "solver", "inputs compared", "time", "memory", "verdict", "ratio"}, style);
    std::string findings;
    for (const ProblemResult& problem : outcome.problems) {
        for (const ProgramResult& program : problem.programs) {
            if (!program.expected.empty()) continue;
            const Speed& speed = program.speed;
            table.add({&program == problem.programs.data() ? one_line(problem.name) : "",
                       one_line(program.name), with_commas(program.compared()), cpu_text(speed),
                       program.memory > 0 ? format_bytes(program.memory) : "",
                       style.verdict(problem.overall(program).verdict),
                       speed.bounded
                           ? style.dim("within its own bounds")
                           : ratio_text(speed) + (speed.slow ? style.dim(", may exceed the limit") : "")});
        }
        if (std::ranges::any_of(problem.findings, &Finding::is_declared))
            findings +=
                fmt::format("A submission to {} that is known to be faulty:\n\n", one_line(problem.name));
        for (const Finding& finding : problem.findings) findings += findings_text({finding}, true, style);
    }
    return "\n" + table.text() +
           style.dim(fmt::format("Median CPU time on the largest inputs, under the {}; seed {}.",
                                 limits_text(outcome.problem()), *outcome.seed)) +
           "\n\n" + findings + notices_text(outcome, style);
}

}  // namespace gauntlet
