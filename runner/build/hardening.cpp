#include "runner/build/hardening.h"

#include <fmt/core.h>

#include "base/places.h"

namespace gauntlet {

Hardening hardening_for(const Toolchain& toolchain, bool is_cpp, Sandbox& sandbox) {
    const fs::path runtime = helpers_folder() / "libhardening_runtime.a";
    const fs::path script = helpers_folder() / "code.ld";
    if (!is_file(runtime) || !is_file(script)) return {};
    Hardening hardening{
        flags_known_to(toolchain, {"-fsanitize-coverage=trace-pc,trace-cmp", "-ffunction-sections"}, sandbox),
        {runtime, "-T", script},
        {runtime, script}};
    std::vector<std::string> allocators = {"malloc", "realloc", "aligned_alloc"};
    if (is_cpp) allocators.insert(allocators.end(), {"_Znwm", "_Znam"});
    // Each is asked for by name, since a static library that comes after the runtime may call it too.
    for (const std::string& name : allocators)
        hardening.link_options.push_back(fmt::format("-Wl,--wrap={0},--undefined=__wrap_{0}", name));
    return hardening;
}

}  // namespace gauntlet
