#include "runner/linux/hardening/fresh_memory.h"

#include <malloc.h>

#include <algorithm>
#include <cstring>

#include "runner/linux/hardening/code.h"

namespace gauntlet::hardening {
namespace {

// Large and positive in every type, where the stack's pattern and the checked build's are negative.
constexpr int pattern = 0x5a;

// A right program may reserve far more than it touches, so both are bounded.
constexpr std::size_t most_per_block = std::size_t{256} << 10U;
constexpr std::size_t most_per_run = std::size_t{64} << 20U;

std::size_t filled = 0;

}  // namespace

void* with_pattern(const void* caller, void* block, std::size_t size, std::size_t kept) {
    if (block == nullptr || size <= kept || caller < code_begin || caller > code_end || filled > most_per_run)
        return block;
    const std::size_t bytes = std::min(size - kept, most_per_block);
    std::memset(static_cast<char*>(block) + kept, pattern, bytes);
    filled += bytes;
    return block;
}

// runner/build/hardening.cpp has the same names.
void* real_malloc(std::size_t) asm("__real_malloc");
void* patterned_malloc(std::size_t) asm("__wrap_malloc");
void* patterned_malloc(std::size_t size) {
    return with_pattern(__builtin_return_address(0), real_malloc(size), size);
}

void* real_aligned_alloc(std::size_t, std::size_t) asm("__real_aligned_alloc");
void* patterned_aligned_alloc(std::size_t, std::size_t) asm("__wrap_aligned_alloc");
void* patterned_aligned_alloc(std::size_t alignment, std::size_t size) {
    return with_pattern(__builtin_return_address(0), real_aligned_alloc(alignment, size), size);
}

void* real_realloc(void*, std::size_t) asm("__real_realloc");
void* patterned_realloc(void*, std::size_t) asm("__wrap_realloc");
void* patterned_realloc(void* old, std::size_t size) {
    const std::size_t kept = malloc_usable_size(old);
    return with_pattern(__builtin_return_address(0), real_realloc(old, size), size, kept);
}

}  // namespace gauntlet::hardening
