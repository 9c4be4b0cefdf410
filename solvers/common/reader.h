// Reads signed 64-bit integers, separated by any white space, from a file or a pipe.
//
// Three parsers share the work, and each leaves what it is unsure of to the next: AVX2, portable, and a
// byte loop. Only the byte loop refills the buffer or finds fault, so the paths cannot differ on errors.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "cpu.h"
#include "field.h"
#include "parse_avx2.h"
#include "parse_portable.h"

namespace contest {

class Reader {
public:
    // Small enough to stay in the cache between the kernel's copy and the parser.
    static constexpr std::size_t capacity = 1 << 17;

    explicit Reader(int descriptor = STDIN_FILENO, Isa isa = best_isa())
        : descriptor_(descriptor), isa_(isa) {
        std::memset(buffer_, ' ', margin);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    // Each call returns false on bad input, as does every later one; error() then says why.
    [[nodiscard]] bool read(std::int64_t& value, const Field& field = {}) { return read(&value, 1, field); }

    [[nodiscard]] bool read(std::int64_t* values, std::size_t count, const Field& field = {}) {
#ifdef CONTEST_AVX2
        while (isa_ == Isa::avx2 && count > short_stretch && !failed()) {
            Progress done;
            if (at_space()) done = avx2::parse(unread(), end_ - cursor_, values, count, field);
            cursor_ += done.bytes;
            const std::size_t left = count - done.numbers;
            std::size_t stretch = done.numbers < long_stretch ? long_stretch : short_stretch;
            if (stretch > left) stretch = left;
            if (!read_scalar(values + done.numbers, stretch, field)) return false;
            values += done.numbers + stretch;
            count = left - stretch;
        }
#endif
        return read_scalar(values, count, field);
    }

    // Whether only white space is left.
    [[nodiscard]] bool finish() {
        if (!failed() && skip_space() != EOF) fail(offset() + 1, "expected the end of the input");
        return !failed();
    }

    // For a rule that the numbers read so far break together. Returns false.
    bool reject(const char* reason) {
        return fail(offset(), reason);
    }

    bool failed() const {
        return error_[0] != '\0';
    }
    const char* error() const {
        return error_;
    }
    Isa isa() const {
        return isa_;
    }

private:
    static constexpr std::size_t margin = 64;
#ifdef CONTEST_AVX2
    static_assert(margin >= avx2::lookbehind);
#endif
    // How many numbers go to the other parsers where the AVX2 one stops, before it is tried again: few,
    // unless it stopped so early that its look ahead was wasted.
    static constexpr std::size_t short_stretch = 8;
    static constexpr std::size_t long_stretch = 64;

    const char* unread() const {
        return buffer_ + cursor_;
    }
    bool at_space() const {
        return cursor_ < end_ && is_space(*unread());
    }

    bool read_scalar(std::int64_t* values, std::size_t count, const Field& field) {
        while (count > 0 && !failed()) {
            Progress done = portable::parse(unread(), end_ - cursor_, values, count, field);
            cursor_ += done.bytes;
            if (done.numbers == 0 && read_bytewise(*values, field)) done.numbers = 1;
            values += done.numbers;
            count -= done.numbers;
        }
        return !failed();
    }

    bool read_bytewise(std::int64_t& value, const Field& field) {
        int c = skip_space();
        const std::uint64_t start = offset() + 1;
        if (c == EOF) return fail(start, field, "the end of the input");
        const bool negative = c == '-';
        if (c == '-' || c == '+') c = advance();
        const bool has_digits = is_digit(c);
        bool overflow = false;
        for (value = 0; is_digit(c); c = advance()) {
            overflow |= __builtin_mul_overflow(value, 10, &value);
            overflow |= __builtin_add_overflow(value, negative ? '0' - c : c - '0', &value);
        }
        if (!has_digits || (c != EOF && !is_space(c)))
            return fail(start, field, "text that is not an integer");
        if (overflow) return fail(start, field, "an integer beyond 64 bits");
        if (field.holds(value)) return true;
        char found[24];
        std::snprintf(found, sizeof found, "%" PRId64, value);
        return fail(start, field, found);
    }

    int peek() {
        return cursor_ < end_ || refill() ? static_cast<unsigned char>(buffer_[cursor_]) : EOF;
    }

    int advance() {
        ++cursor_;
        return peek();
    }

    int skip_space() {
        int c = peek();
        while (is_space(c)) c = advance();
        return c;
    }

    bool refill() {
        if (exhausted_) return false;
        discarded_ = offset();
        cursor_ = end_ = margin;
        ssize_t got;
        do {
            got = ::read(descriptor_, buffer_ + margin, capacity);
        } while (got < 0 && errno == EINTR);
        if (got < 0) fail(offset() + 1, std::strerror(errno));
        exhausted_ = got <= 0;
        if (!exhausted_) end_ += got;
        return !exhausted_;
    }

    std::uint64_t offset() const {
        return discarded_ + cursor_ - margin;
    }

    bool fail(std::uint64_t byte, const Field& field, const char* found) {
        char reason[192];
        std::snprintf(reason, sizeof reason, "expected %s in %" PRId64 "..%" PRId64 ", found %s", field.name,
                      field.low, field.high, found);
        return fail(byte, reason);
    }

    bool fail(std::uint64_t byte, const char* reason) {
        if (!failed()) std::snprintf(error_, sizeof error_, "input byte %" PRIu64 ": %s", byte, reason);
        return false;
    }

    // The text starts `margin` bytes in, because the AVX2 parser loads the bytes before a number's end.
    alignas(64) char buffer_[margin + capacity];
    char error_[256] = {};
    std::size_t cursor_ = margin;
    std::size_t end_ = margin;
    std::uint64_t discarded_ = 0;
    int descriptor_;
    Isa isa_;
    bool exhausted_ = false;
};

}  // namespace contest
