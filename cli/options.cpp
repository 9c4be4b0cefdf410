#include "cli/options.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace gauntlet {

const std::vector<Option>& all_options() {
    static const std::vector<Option> options = {
        {"problem", "NAME|PATH",
         "a built-in problem, a problem folder, or a package (folder or zip); default: the current folder",
         'p'},
        {"input", "SPEC|FILE", "the format of the input, such as 'int n in 1..1e5; int a[n] in 0..9'"},
        {"gen", "PROGRAM", "a program that prints an input; it gets a seed as its argument"},
        {"gen-args", "TEXT",
         "other arguments for the generator; {seed} and ranges such as [1..10] are replaced by numbers"},
        {"min", "NAME=V", "raise the lower bound of a field of the spec, as in n=1000", 0, true},
        {"max", "NAME=V", "lower the upper bound of a field of the spec, as in n=8", 0, true},
        {"ref", "PROGRAM", "the reference: a program whose answers are correct, such as a brute force"},
        {"tests", "DIR", "a folder of tests, such as X.in with X.out or X.ans"},
        {"case", "FILE", "one input file; write - to paste an input", 0, true},
        {"watch", "", "run again whenever one of the files is saved"},
        {"add-test", "", "add the failing input and its answer to your tests"},
        {"checker", "C",
         "how outputs are compared: tokens (default), exact, nocase, float:1e-6, unordered, or a checker "
         "program"},
        {"validator", "PROGRAM", "a program that reads an input, and exits with 0 or 42 if it is valid"},
        {"interactor", "PROGRAM", "the interactor of an interactive problem, in testlib or Kattis style"},
        {"multi-pass", "N",
         "run the program up to N times; a Kattis checker writes the next input to nextpass.in"},
        {"file-io", "IN,OUT", "the files that programs read and write, such as input.txt,output.txt"},
        {"time-limit", "TIME", "the CPU time limit for one run; default 1s"},
        {"memory-limit", "SIZE", "the memory limit for one run; default 256MiB"},
        {"stack-limit", "SIZE", "the size of the stack; by default it follows the memory limit"},
        {"output-limit", "SIZE", "the output limit for one run; default 64MiB"},
        {"sanitize", "", "also run C and C++ with sanitizers, and count undefined behaviour as a failure"},
        {"no-checked-builds", "", "do not make the extra C and C++ builds that find memory errors"},
        {"lang", "NAME", "use this compiler or interpreter, such as pypy or clang++", 0, true},
        {"std", "STANDARD", "the language standard, such as c++17, 2024 for Rust, or fpc for Pascal", 0,
         true},
        {"flags", "TEXT", "more compiler flags for C and C++", 0, true},
        {"config", "FILE", "a file that adds or changes languages; default: ~/.config/gauntlet/config.toml"},
        {"cases", "N", "stop after N inputs; for time, after N runs of each program"},
        {"for", "TIME", "how long to run, such as 30s or 5m; most commands take 10s"},
        {"shrink-for", "TIME", "the time limit for making one failing input smaller; default 10s"},
        {"seed", "S", "the random seed; by default a new one is chosen and printed"},
        {"jobs", "N", "how many programs run in parallel; default: the number of cores", 'j'},
        {"launch", "MODE",
         "how programs are started: auto (default), plain, fork or snapshot; this changes the speed, not the "
         "verdict"},
        {"out", "DIR", "the folder for failing inputs and other results; default .gauntlet"},
        {"grow", "FIELD",
         "measure how the time grows with this field; by default all large sizes grow together"},
        {"rank-only", "", "only rank the programs; do not measure growth or the time for input and output"},
        {"baseline", "DIR",
         "compare with the older versions saved in DIR, and fail if a program became slower"},
        {"tolerance", "PERCENT", "how much slower than its baseline a program may be; default 10%"},
        {"save-baseline", "DIR", "save the programs that pass in DIR, for later use with --baseline"},
        {"csv", "FILE", "also write the table as CSV"},
        {"markdown", "FILE", "also write the result as Markdown"},
        {"svg", "FILE", "also write a plot of time against input size"},
        {"shard", "I/N", "do part I of a run that is split among N machines; I counts from 1"},
        {"skip", "LIST", "the activities to skip: replay, stress, faults, checked, limits, timing, hack", 0,
         true},
        {"resume", "", "continue the latest run in the --out folder"},
        {"html", "FILE", "also write a report as one HTML file"},
        {"junit", "FILE", "also write JUnit XML"},
        {"into", "DIR", "the folder for the tests; only files that gauntlet wrote there are replaced"},
        {"count", "N", "write at most N tests; default 30"},
        {"layout", "NAME", "how the test files are named: plain (default), kattis or polygon"},
        {"edge", "NAME", "print this edge case, such as largest"},
        {"size", "N", "keep every length and count at most N"},
        {"list", "", "list the edge cases of the spec"},
        {"strict", "", "also require exact spaces and line ends"},
        {"statement", "FILE",
         "the problem's statement, as text, HTML, Markdown or LaTeX; - for standard input"},
        {"listen", "", "receive problems from the browser extension Competitive Companion"},
        {"port", "N", "the port for --listen; default 27121; 0 means any free port"},
        {"json", "", "print one JSON document, and nothing else"},
        {"help", "", "show this help", 'h'},
    };
    return options;
}

const Option& option_named(std::string_view name) {
    const auto found = std::ranges::find(all_options(), name, &Option::name);
    if (found == all_options().end()) throw std::logic_error("no option --" + std::string(name));
    return *found;
}

}  // namespace gauntlet
