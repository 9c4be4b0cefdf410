// The results of `time` and `hack`, in each format.
#pragma once

#include <string>

#include "report/style.h"
#include "timing/hack.h"
#include "timing/timing.h"

namespace gauntlet {

std::string terminal_text(const TimingOutcome& outcome, const Style& style);
std::string json_text(const TimingOutcome& outcome);
std::string csv_text(const TimingOutcome& outcome);
std::string markdown_text(const TimingOutcome& outcome);

std::string terminal_text(const HackOutcome& outcome, const Style& style);
std::string json_text(const HackOutcome& outcome);

// The wording that all formats share. Each is plain text, and empty where there is nothing to say.
std::string conclusion_text(const TimingOutcome& outcome);  // "no clear difference between a and b"
std::string interval_text(const Estimate& ratio);
std::string cpu_text(const ProgramTiming& program);
std::string margin_text(const ProgramTiming& program, const Limits& limits);  // "12%"
std::string ratio_text(const ProgramTiming& program);     // "2.31× (2.20 to 2.45)", "fastest"
std::string growth_text(const ProgramTiming& program);    // "n or n log n"
std::string baseline_text(const ProgramTiming& program);  // "1.02× its baseline (0.99 to 1.04)"
// "about 9 min at n = 10^6; passes up to n ≈ 42,000"
std::string prediction_text(const ProgramTiming& program, const TimingOutcome& outcome);

}  // namespace gauntlet
