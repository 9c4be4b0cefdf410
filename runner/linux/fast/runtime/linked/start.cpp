// Takes over once libc is set up, before any constructor has run.
#include "runner/linux/fast/runtime/linked/start.h"

#include <cstdlib>
#include <cstring>

#include "runner/linux/fast/protocol.h"

namespace gauntlet::fast {

using Initialiser = void (*)(int, char**, char**);

extern const Initialiser early_begin[] asm("__preinit_array_start");
extern const Initialiser early_end[] asm("__preinit_array_end");
extern const Initialiser constructors_begin[] asm("__init_array_start");
extern const Initialiser constructors_end[] asm("__init_array_end");
extern char** environment asm("__environ");
[[gnu::weak]] extern char gap_begin[] asm("gauntlet_gap_begin");
[[gnu::weak]] extern char gap_end[] asm("gauntlet_gap_end");

int program_main(int, char**, char**) asm("main");
void* libc_allocate(std::size_t) asm("__libc_malloc");
int call_at_exit(void (*)(void*), void*, void*) asm("__cxa_atexit");
// std::ios_base::Init, if the program has it.
[[gnu::weak]] void open_streams(void*) asm("_ZNSt8ios_base4InitC1Ev");
[[gnu::weak]] void flush_streams(void*) asm("_ZNSt8ios_base4InitD1Ev");

namespace {

char* program_name = nullptr;

void take_over(int count, char** words, char** /*environment*/) {
    const bool forks = count == 3 && std::strcmp(words[1], fork_flag) == 0;
    const bool snapshots = count == 3 && std::strcmp(words[1], snapshot_flag) == 0;
    if (!forks && !snapshots) return;  // a run has started /proc/self/exe
    program_name = words[2];
    ++environment;  // the first setting was for libc's start-up alone
    const Gap gap = guard_gap();
    must(kernel(SYS_mprotect, gap.begin, gap.end - gap.begin, PROT_NONE));
    libc_allocate(1);  // the first call sets the heap up
    if (open_streams != nullptr && flush_streams != nullptr) {
        static char streams;
        open_streams(&streams);
        call_at_exit(flush_streams, &streams, nullptr);
    }
    if (forks) serve_forks();
    serve_own_snapshots();
}

// The first of its section, since the runtime is linked before the program.
[[gnu::used, gnu::section(".preinit_array")]] const Initialiser hook = take_over;

}  // namespace

Gap guard_gap() {
    return {reinterpret_cast<Address>(gap_begin), reinterpret_cast<Address>(gap_end)};
}

void litter(void* stack) {
    auto* words = static_cast<volatile Address*>(stack);
    for (std::size_t at = 0; at < litter_bytes / sizeof(Address); ++at)
        words[at] = reinterpret_cast<Address>(&words[at]);
}

void run_program(const char* arguments, std::size_t size, std::size_t heap_shift) {
    const std::uint64_t noise = __builtin_ia32_rdtsc() * 0x9e3779b97f4a7c15;
    libc_allocate(heap_shift + (noise >> 52U));
    const std::size_t shift = (noise >> 40U) % page_bytes;
    char* text = static_cast<char*>(std::memcpy(__builtin_alloca(size + shift + 1), arguments, size));
    int count = 1;
    for (std::size_t at = 0; at < size; ++at) count += text[at] == '\0' ? 1 : 0;
    auto** words = static_cast<char**>(__builtin_alloca((count + 1) * sizeof(char*)));
    words[0] = program_name;
    for (int at = 1; at < count; ++at, text += std::strlen(text) + 1) words[at] = text;
    words[count] = nullptr;

    for (const Initialiser* step = early_begin + 1; step < early_end; ++step)
        (*step)(count, words, environment);
    for (const Initialiser* step = constructors_begin; step < constructors_end; ++step)
        (*step)(count, words, environment);
    std::exit(program_main(count, words, environment));
}

}  // namespace gauntlet::fast
