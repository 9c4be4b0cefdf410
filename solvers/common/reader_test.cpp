#include "reader.h"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <thread>

#include "../testing/random.h"
#include "../testing/solver_tests.h"

namespace contest {
namespace {

using testing::HasSubstr;
using Values = std::vector<std::int64_t>;

struct Reading {
    Values values;
    std::string error;
};

// Reads `count` numbers and the end of the input, at most `batch` to a call.
Reading read_all(int descriptor, Isa isa, std::size_t count, const Field& field, std::size_t batch) {
    Reader in(descriptor, isa);
    Values values(count);
    bool good = true;
    for (std::size_t at = 0; good && at < count; at += batch) {
        good = in.read(&values[at], std::min(batch, count - at), field);
    }
    if (good && in.finish()) return {values, ""};
    return {{}, in.error()};
}

Reading read_file(std::string_view text, std::size_t count, const Field& field = {},
                  std::size_t batch = 1 << 20) {
    const MemoryFile file(text);
    Reading portable = read_all(file.rewound(), Isa::portable, count, field, batch);
    const Reading best = read_all(file.rewound(), best_isa(), count, field, batch);
    EXPECT_EQ(best.values, portable.values);
    EXPECT_EQ(best.error, portable.error);
    return portable;
}

// Up to a limit drawn for the whole list, so that each width of the vector parser gets long runs.
Values random_values(Random& random, std::size_t count) {
    const Values extremes{INT64_MIN,        INT64_MIN + 1,     INT64_MAX,          0,         -1,
                          9999999,          10000000,          99999999,           100000000, 999999999999999,
                          1000000000000000, 10000000000000000, 9220000000000000000};
    const std::int64_t most_bits = random.between(1, 63);
    const std::int64_t fewest_bits = random.between(1, most_bits);
    const bool with_signs = random.between(0, 1) == 0;
    const bool with_extremes = random.between(0, 3) == 0;
    Values values(count);
    for (std::int64_t& value : values) {
        const std::int64_t bits = random.between(fewest_bits, most_bits);
        value = static_cast<std::int64_t>(random.bits() >> (64 - bits));
        if (with_signs && random.between(0, 1) == 0) value = -value;
        if (with_extremes && random.between(0, 40) == 0) value = extremes[random.bits() % extremes.size()];
    }
    return values;
}

std::string random_layout(Random& random, const Values& values) {
    const std::vector<std::string> gaps{" ",         "\n", "\r\n", "\n\n",
                                        " \r\n\r\n", "\t", "\v\f", std::string(150, ' ')};
    const std::int64_t last_gap = random.between(0, 7);
    const bool padded = random.between(0, 3) == 0;
    std::string text = random.between(0, 1) == 0 ? "" : gaps[last_gap];
    for (const std::int64_t value : values) {
        std::string number = std::to_string(value);
        if (padded && random.between(0, 20) == 0) {
            number.insert(value < 0, random.between(0, 30), '0');
            if (value >= 0 && random.between(0, 3) == 0) number.insert(0, "+");
        }
        text += number + gaps[random.between(0, last_gap)];
    }
    if (random.between(0, 1) == 0) text.erase(text.find_last_of("0123456789") + 1);
    return text;
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

TEST(Reader, ReadsAnyValuesInAnyLayout) {
    for (int seed = 0; seed < 400; ++seed) {
        Random random(seed);
        const Values values = random_values(random, random.between(1, seed % 10 == 0 ? 50000 : 1500));
        const std::size_t batch = random.between(1, seed % 2 == 0 ? 100 : 30000);
        const Reading reading = read_file(random_layout(random, values), values.size(), {}, batch);
        ASSERT_EQ(reading.values, values) << "seed " << seed << ": " << reading.error;
    }
}

// Each piece is read before the next is written, so the reads end at every kind of place.
void trickle(int pipe, std::string_view text, Random random, int largest_piece, const std::stop_token& stop) {
    while (!text.empty() && !stop.stop_requested()) {
        const std::string_view piece = text.substr(0, random.between(1, largest_piece));
        text.remove_prefix(checked(write(pipe, piece.data(), piece.size()), "write"));
        int waiting = 0;
        while (ioctl(pipe, FIONREAD, &waiting) == 0 && waiting > 0 && !stop.stop_requested()) usleep(1);
    }
    close(pipe);
}

TEST(Reader, ReadsAPipeThatFillsInPieces) {
    for (int seed = 0; seed < 20; ++seed) {
        for (const Isa isa : available_isas()) {
            Random random(seed);
            const Values values = random_values(random, seed % 2 == 0 ? 10 : 1500);
            const std::string text = random_layout(random, values);
            int ends[2];
            ASSERT_EQ(pipe(ends), 0);
            {
                const std::jthread writer([&](const std::stop_token& stop) {
                    trickle(ends[1], text, random, seed % 2 == 0 ? 9 : 2000, stop);
                });
                EXPECT_EQ(read_all(ends[0], isa, values.size(), {}, 1000).values, values) << "seed " << seed;
            }
            close(ends[0]);
        }
    }
}

TEST(Reader, JoinsANumberThatARefillSplits) {
    for (std::size_t before = 0; before <= 21; ++before) {
        const std::string text = std::string(Reader::capacity - 200 - before, ' ') + repeated("7 ", 100) +
                                 "-9223372036854775807" + repeated(" 7", 100);
        Values expected(201, 7);
        expected[100] = -INT64_MAX;
        EXPECT_EQ(read_file(text, 201).values, expected) << before;
    }
}

// The token takes every place in a block of the vector parser and in a group of four.
void expect_refused(const std::string& token, const std::string& found, const Field& field = {}) {
    for (int before = 100; before < 164; ++before) {
        // With tabs, the numbers before it are no uniform run.
        const std::string text = repeated(before % 3 == 0 ? "12 " : "12 12\t", before).substr(0, 3 * before) +
                                 token + repeated(" 12", 60);
        const std::string error = read_file(text, before + 61, field).error;
        ASSERT_THAT(error, testing::StartsWith("input byte " + std::to_string(3 * before + 1) + ": "))
            << token;
        ASSERT_THAT(error, testing::EndsWith("found " + found)) << token;
    }
}

TEST(Reader, RefusesWhatIsNoInteger) {
    for (const char* token :
         {"x", "-", "+", "--1", "-+1", "1-", "1-2", "1.5", "1e9", "0x1", "1,2", "123456789:"}) {
        expect_refused(token, "text that is not an integer");
    }
}

// Runs of equal length have a parser of their own, which must notice any one byte that breaks the pattern.
TEST(Reader, NoticesEachChangeInARunOfEqualLengths) {
    Random random(1);
    for (const std::string gap : {" ", "\r\n"}) {
        for (std::size_t digits = 1; digits <= 17; ++digits) {
            std::string text;
            Values values;
            while (values.size() < 100) {
                const std::string number = std::to_string(random.bits() | 1ULL << 63).substr(2, digits);
                values.push_back(std::stoll(number));
                text += gap + number;
            }
            ASSERT_EQ(read_file(text, values.size()).values, values);
            const std::size_t period = gap.size() + digits;
            for (std::size_t at = 76 * period; at < 80 * period; ++at) {
                for (const char byte : {' ', '5', '-', '/', ':'}) {
                    // This expects of the vector path what the portable one makes of it.
                    read_file(std::string(text).replace(at, 1, 1, byte), values.size());
                }
            }
        }
    }
}

TEST(Reader, RefusesEveryOtherByte) {
    for (int byte = 0; byte < 256; ++byte) {
        if (std::isdigit(byte) != 0 || std::isspace(byte) != 0) continue;
        const std::string text =
            repeated("1 1\n", 50 + byte % 16) + "3" + static_cast<char>(byte) + repeated("4 ", 99);
        EXPECT_THAT(read_file(text, 190).error, HasSubstr("not an integer")) << byte;
    }
}

TEST(Reader, RefusesIntegersBeyond64Bits) {
    for (const char* token :
         {"9223372036854775808", "-9223372036854775809", "9230000000000000000", "18446744073709551617",
          "109951162777600000000012", "1000000000000000000000000012"}) {
        expect_refused(token, "an integer beyond 64 bits");
    }
}

TEST(Reader, RefusesValuesOutsideTheField) {
    for (const char* token : {"9", "21", "-12", "100000012", "4294967308", "10000000000000012"}) {
        expect_refused(token, token, {"x", 10, 20});
    }
    EXPECT_EQ(read_file(repeated("10 20 ", 99), 198, {"x", 10, 20}).error, "");
}

TEST(Reader, AnEmptyFieldHoldsNothing) {
    const MemoryFile file(repeated("15 ", 200));
    for (const Isa isa : available_isas()) {
        Reader in(file.rewound(), isa);
        Values values(100);
        ASSERT_TRUE(in.read(values[0]));
        EXPECT_FALSE(in.read(values.data(), values.size(), {"x", 1, 0}));
        EXPECT_STREQ(in.error(), "input byte 4: expected x in 1..0, found 15");
    }
}

TEST(Reader, NamesThePlaceOfMissingAndSurplusNumbers) {
    EXPECT_EQ(read_file("", 1, {"n", 1, 5}).error,
              "input byte 1: expected n in 1..5, found the end of the input");
    EXPECT_THAT(read_file(repeated("1 ", 90000), 90001).error, HasSubstr("byte 180001: expected a number"));
    EXPECT_EQ(read_file(repeated("1 ", 90000), 89000).error,
              "input byte 178001: expected the end of the input");
}

TEST(Reader, ReportsAFailedReadAndStaysFailed) {
    const int folder = open("/", O_RDONLY);
    Reader in(folder);
    std::int64_t value = 0;
    EXPECT_FALSE(in.read(value));
    EXPECT_FALSE(in.finish());
    EXPECT_THAT(in.error(), HasSubstr(std::strerror(EISDIR)));
    close(folder);
}

// Memory that ends at a page which cannot be touched.
class Guarded {
public:
    Guarded() { checked(mprotect(start_ + size_, size_, PROT_NONE), "mprotect"); }
    Guarded(const Guarded&) = delete;
    Guarded& operator=(const Guarded&) = delete;
    ~Guarded() { munmap(start_, 2 * size_); }

    template <class Item>
    Item* last(std::size_t count) const {
        return reinterpret_cast<Item*>(start_ + size_) - count;
    }

private:
    std::size_t size_ = 1 << 16;
    char* start_ = static_cast<char*>(
        mmap(nullptr, 2 * size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

using Parser = Progress (*)(const char*, std::size_t, std::int64_t*, std::size_t, Field);

// Also holds the parser to doing the work: one that left it all to the byte loop would pass every other test.
void expect_stays_in_bounds(Parser parse) {
    const Guarded input;
    const Guarded output;
    for (const std::int64_t value :
         Values{7, -7, 1234567, 123456789, -123456789012345, 1234567890123456, INT64_MAX}) {
        const std::string token = "\r\n" + std::to_string(value);
        const std::string mixed = repeated(token + "\n\r" + std::to_string(value), 600);
        const std::string uniform = repeated(token, 1200);
        for (std::size_t size = 0; size < mixed.size(); size += size < 300 ? 1 : 127) {
            char* const text = input.last<char>(size);
            (size % 3 == 0 ? uniform : mixed).copy(text, size);
            const std::size_t wanted = size % 2 == 0 ? size / token.size() + 1 : size / token.size() / 2;
            auto* const out = output.last<std::int64_t>(wanted);
            const Progress done = parse(text, size, out, wanted, {});
            ASSERT_EQ(Values(out, out + done.numbers), Values(done.numbers, value));
            ASSERT_EQ(done.bytes, done.numbers * token.size());
            ASSERT_TRUE(done.bytes < size || size == 0) << "a number at the very end may yet go on";
            ASSERT_GE(done.numbers + 5 + 64 / token.size(), wanted);
        }
    }
}

TEST(PortableParser, StaysInBounds) {
    expect_stays_in_bounds(portable::parse);
}

#ifdef CONTEST_AVX2
TEST(Avx2Parser, StaysInBounds) {
    if (best_isa() != Isa::avx2) GTEST_SKIP() << "this processor has no AVX2";
    expect_stays_in_bounds(avx2::parse);
}
#endif

}  // namespace
}  // namespace contest
