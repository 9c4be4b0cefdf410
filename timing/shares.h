// Where the time goes. A probe that reads the same input in the same way as the program, and does nothing
// else, tells what reading costs; likewise for writing, and for the faster ways.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "timing/stopwatch.h"

namespace gauntlet::timing {

class ShareMeter {
public:
    explicit ShareMeter(const Worker& worker) : programs_(worker.programs), worker_(worker.index) {}

    // Nothing if no probe can be built. Without `start_up`, that of an empty program is taken. May compile.
    std::optional<Shares> measure(std::size_t index, const TimedInput& timed, Seconds total,
                                  std::optional<Seconds> start_up);

private:
    const Executable* probe_of(const Executable& program);
    Seconds run(const Executable& probe, std::string_view input, const std::vector<std::string>& arguments);

    const Programs& programs_;
    std::size_t worker_;
    std::map<std::string, Build> probes_;   // by language
    std::map<std::string, Seconds> times_;  // by probe, input and arguments
};

}  // namespace gauntlet::timing
