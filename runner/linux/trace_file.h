// gauntlet's end of a hardened program's log.
#pragma once

#include <span>

#include "base/descriptor.h"
#include "runner/exec/trace.h"
#include "runner/linux/hardening/trace_log.h"
#include "runner/linux/streams.h"

namespace gauntlet {

Trace trace_of(std::span<const hardening::Site> sites);

class TraceFile {
public:
    int descriptor() const { return memory_.descriptor(); }
    void clear() { log().count = log().silenced_count = 0; }
    Trace trace() const;

private:
    hardening::TraceLog& log() const { return *static_cast<hardening::TraceLog*>(memory_.address()); }

    SharedMemory memory_{sizeof(hardening::TraceLog)};
};

}  // namespace gauntlet
