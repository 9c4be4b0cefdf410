// C's tmpfile() asks for a file without a name in /tmp, whatever TMPDIR says, and Landlock refuses that. The
// filter passes such requests to the warden, which answers with a file in the scratch folder: nothing that
// the program could not have made itself. The folder that was asked for is never looked at.
#pragma once

#include <linux/seccomp.h>

namespace gauntlet::warden {

// The file's descriptor in the process that asked, or -1.
int hand_over_nameless_file(int listener, const seccomp_notif& question);

}  // namespace gauntlet::warden
