#include "writer.h"

#include <fcntl.h>

#include <thread>

#include "../testing/random.h"
#include "../testing/solver_tests.h"

namespace contest {
namespace {

// Writes several buffers of numbers and text, and returns what that should give.
std::string write_mixture(int descriptor) {
    Writer out(descriptor);
    out << INT64_MIN << " " << INT64_MAX << " " << 0 << "" << -1 << "\n";
    std::string expected = "-9223372036854775808 9223372036854775807 0-1\n";
    Random random(1);
    for (std::size_t i = 0; i < 30000; ++i) {
        const std::int64_t value = static_cast<std::int64_t>(random.bits()) >> (i % 64);
        const std::string gap(i % 10000 == 0 ? Writer::capacity - 1 + i / 10000 : 1, ' ');
        out << value << gap;
        expected += std::to_string(value) + gap;
    }
    EXPECT_TRUE(out.flush());
    return expected;
}

TEST(Writer, WritesAFile) {
    const MemoryFile file;
    const std::string expected = write_mixture(file.rewound());
    EXPECT_TRUE(file.text() == expected);
}

TEST(Writer, WritesAPipe) {
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    std::string received;
    std::thread reader([&] {
        char piece[1000];
        for (ssize_t size = 0; (size = read(ends[0], piece, sizeof piece)) > 0;) received.append(piece, size);
    });
    const std::string expected = write_mixture(ends[1]);
    close(ends[1]);
    reader.join();
    close(ends[0]);
    EXPECT_TRUE(received == expected);
}

TEST(Writer, AFullDiskFailsTheSolver) {
    const MemoryFile empty;
    const MemoryFile errors;
    const int full = checked(open("/dev/full", O_WRONLY), "open");
    Reader in(empty.rewound());
    Writer out(full);
    const FastSolver print_one = [](Reader&, Writer& to) {
        to << 1;
        return true;
    };
    std::FILE* const error_stream = fdopen(dup(errors.rewound()), "w");
    EXPECT_EQ(run_fast(print_one, in, out, error_stream), 1);
    std::fclose(error_stream);
    close(full);
    EXPECT_EQ(errors.text(), "error: cannot write the output: No space left on device\n");
}

}  // namespace
}  // namespace contest
