// Buffered output of text and signed 64-bit integers to a file or a pipe.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace contest {

class Writer {
public:
    static constexpr std::size_t capacity = 1 << 16;

    explicit Writer(int descriptor = STDOUT_FILENO) : descriptor_(descriptor) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;

    Writer& operator<<(std::string_view text) {
        if (text.size() > capacity) {
            drain();
            send(text.data(), text.size());
        } else if (!text.empty()) {
            std::memcpy(reserve(text.size()), text.data(), text.size());
            used_ += text.size();
        }
        return *this;
    }

    Writer& operator<<(std::int64_t value) {
        constexpr std::size_t longest = 20;
        char* const start = reserve(longest);
        commit(std::to_chars(start, start + longest, value).ptr);
        return *this;
    }

    Writer& operator<<(int value) { return *this << std::int64_t{value}; }

    // It would be printed as its code.
    Writer& operator<<(char) = delete;

    // For hot loops: room for `size` bytes, at most `capacity`. Pass the end of what was filled to commit().
    char* reserve(std::size_t size) {
        if (capacity - used_ < size) drain();
        return buffer_ + used_;
    }

    void commit(const char* end) { used_ = end - buffer_; }

    // Must be called last. False if anything could not be written; error() then says why.
    [[nodiscard]] bool flush() {
        drain();
        return error_ == 0;
    }

    const char* error() const { return std::strerror(error_); }

private:
    void drain() {
        send(buffer_, used_);
        used_ = 0;
    }

    void send(const char* text, std::size_t size) {
        while (size > 0 && error_ == 0) {
            const ssize_t sent = ::write(descriptor_, text, size);
            if (sent >= 0) {
                text += sent;
                size -= sent;
            } else if (errno != EINTR) {
                error_ = errno;
            }
        }
    }

    int descriptor_;
    int error_ = 0;
    std::size_t used_ = 0;
    char buffer_[capacity];
};

}  // namespace contest
