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

std::string cpu_text(const ProgramTiming& program);
std::string margin_text(const ProgramTiming& program, const Limits& limits);  // "12%"
std::string ratio_text(const ProgramTiming& program);   // "2.31× (2.20 to 2.45)", "fastest"
std::string growth_text(const ProgramTiming& program);  // "n or n log n"

// What it would need at full size, how it stands to its baseline, and how to speed up its reading and
// writing.
std::vector<std::string> notes_on(const ProgramTiming& program, const TimingOutcome& outcome);

}  // namespace gauntlet
