// What a running program is waiting for, as far as /proc tells.
#pragma once

namespace gauntlet {

// All its threads are. One that is gone is not, though its warden may have yet to say so.
bool is_asleep(int process);

// Whether nothing but bytes on its standard input can wake it: it has no other thread, no child and no
// handler for a timer's signal. False where the system does not tell.
bool is_blocked_on_input(int process);

// Whether it, or a descendant, waits for time to pass, while none of them reads its standard input.
bool is_napping(int process);

}  // namespace gauntlet
