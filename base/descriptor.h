// An owned file descriptor. Header-only, so that the warden can use it without the rest of base/.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <utility>

namespace gauntlet {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { reset(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void reset() {
        if (number_ >= 0) close(std::exchange(number_, -1));
    }

private:
    int number_ = -1;
};

// False, with errno set, if not all could be written.
inline bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

// Appends all that is left to read. False, with errno set, on an error.
inline bool read_all(int descriptor, std::string& bytes) {
    char block[1 << 16];
    for (;;) {
        const ssize_t count = read(descriptor, block, sizeof block);
        if (count == 0) return true;
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.append(block, count);
    }
}

}  // namespace gauntlet
