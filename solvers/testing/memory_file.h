// A regular file in memory, as the solvers get for their input and output.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

namespace contest {

// Passes on the result of a system call that worked.
template <class Result>
Result checked(Result result, const char* call) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), call);
    return result;
}

class MemoryFile {
public:
    explicit MemoryFile(std::string_view text = {})
        : descriptor_(checked(memfd_create("text", MFD_CLOEXEC), "memfd_create")) {
        append(text);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    void append(std::string_view text) const {
        while (!text.empty())
            text.remove_prefix(checked(write(descriptor_, text.data(), text.size()), "write"));
    }

    // The descriptor, set to the start of the file.
    int rewound() const {
        checked(lseek(descriptor_, 0, SEEK_SET), "lseek");
        return descriptor_;
    }

    std::string text() const {
        std::string text(checked(lseek(descriptor_, 0, SEEK_END), "lseek"), '\0');
        text.resize(checked(pread(descriptor_, text.data(), text.size(), 0), "pread"));
        return text;
    }

private:
    int descriptor_;
};

}  // namespace contest
