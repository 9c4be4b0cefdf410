// What gauntlet says on standard error while it works. Any thread may call these.
#pragma once

#include <string_view>

namespace gauntlet {

// Until this is called, all is silent.
void start_showing_progress();

// On a terminal one line that is rewritten; in a log a plain line every few seconds.
void show_progress(std::string_view text);
void clear_progress();

// A line that stays.
void tell(std::string_view text);

}  // namespace gauntlet
