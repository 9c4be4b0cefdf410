// operator new and new[]. They have a file of their own, which the linker leaves out of a C program.
#include "runner/linux/hardening/fresh_memory.h"

namespace gauntlet::hardening {

void* real_new(std::size_t) asm("__real__Znwm");
void* patterned_new(std::size_t) asm("__wrap__Znwm");
void* patterned_new(std::size_t size) {
    return with_pattern(__builtin_return_address(0), real_new(size), size);
}

void* real_new_array(std::size_t) asm("__real__Znam");
void* patterned_new_array(std::size_t) asm("__wrap__Znam");
void* patterned_new_array(std::size_t size) {
    return with_pattern(__builtin_return_address(0), real_new_array(size), size);
}

}  // namespace gauntlet::hardening
