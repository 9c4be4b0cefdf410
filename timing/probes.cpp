#include "timing/probes.h"

namespace gauntlet::timing {
namespace {

constexpr std::string_view cpp_probe = R"probe(#include <cstdio>
#include <iostream>
#include <string>

static char block[1 << 16];

template <class Token>
void read_stream() {
    for (Token token; std::cin >> token;) continue;
}

void read_all(const std::string& way, bool integers) {
    long long number = 0;
    if (way == "raw") {
        while (std::fread(block, 1, sizeof block, stdin) > 0) continue;
    } else if (way == "getchar") {
        while (std::getchar() != EOF) continue;
    } else if (way == "stdio") {
        while ((integers ? std::scanf("%lld", &number) : std::scanf("%65000s", block)) == 1) continue;
    } else {
        integers ? read_stream<long long>() : read_stream<std::string>();
    }
}

void write_token(const std::string& way, const std::string& word, long long number, char end) {
    if (way == "raw") {
        for (const char letter : word) putchar_unlocked(letter);
        putchar_unlocked(end);
    } else if (way == "stdio") {
        number > 0 ? std::printf("%lld%c", number, end) : std::printf("%s%c", word.c_str(), end);
    } else {
        (number > 0 ? std::cout << number : std::cout << word) << end;
    }
}

int main(int, char** arguments) {
    const std::string job = arguments[1];
    if (job == "idle") return 0;
    const std::string way = arguments[2];
    const bool integers = std::string(arguments[3]) == "int";
    if (way == "stream") std::ios::sync_with_stdio(false);
    if (way == "stream") std::cin.tie(nullptr);
    if (job == "read") return read_all(way, integers), 0;
    const long tokens = std::stol(arguments[5]);
    const std::string word(std::stol(arguments[6]), '1');
    const long long number = integers ? std::stoll(word.substr(0, 18)) : 0;
    for (long lines = std::stol(arguments[4]); lines > 0; --lines) {
        for (long left = tokens; left > 0; --left) write_token(way, word, number, left > 1 ? ' ' : '\n');
        if (arguments[7][0] == '1') std::cout.flush();
    }
}
)probe";

constexpr std::string_view python_probe = R"probe(import sys


def read_all(way, convert):
    if way == "raw":
        sys.stdin.buffer.read()
    elif way == "split":
        list(map(convert, sys.stdin.buffer.read().split()))
    elif way == "readline":
        for line in sys.stdin:
            list(map(convert, line.split()))
    else:
        try:
            while True:
                list(map(convert, input().split()))
        except EOFError:
            pass


def write_all(way, integers, lines, tokens, width, flushes):
    row = [int("1" * width) if integers else "1" * width] * tokens
    if way == "print":
        for _ in range(lines):
            print(*row, flush=flushes)
    else:
        sys.stdout.write("\n".join(map(str, row * lines)))


if sys.argv[1] == "read":
    read_all(sys.argv[2], int if sys.argv[3] == "int" else len)
elif sys.argv[1] == "write":
    write_all(sys.argv[2], sys.argv[3] == "int", *map(int, sys.argv[4:]))
)probe";

constexpr std::string_view java_probe = R"probe(import java.io.*;
import java.util.*;

public class Probe {
    static void readAll(String way, boolean integers) throws IOException {
        if (way.equals("raw")) {
            for (byte[] block = new byte[1 << 16]; System.in.read(block) > 0;) continue;
        } else if (way.equals("scanner")) {
            for (Scanner in = new Scanner(System.in); in.hasNext();) {
                if (integers) in.nextLong();
                else in.next();
            }
        } else {
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
            for (String line; (line = in.readLine()) != null;) {
                for (StringTokenizer tokens = new StringTokenizer(line); tokens.hasMoreTokens();) {
                    String token = tokens.nextToken();
                    if (integers) Long.parseLong(token);
                }
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("read")) readAll(arguments[1], arguments[2].equals("int"));
        if (!arguments[0].equals("write")) return;
        String word = "1".repeat(Integer.parseInt(arguments[5]));
        StringBuilder gathered = new StringBuilder();
        for (long left = Long.parseLong(arguments[3]) * Long.parseLong(arguments[4]); left > 0; --left) {
            if (arguments[1].equals("println")) System.out.println(word);
            else gathered.append(word).append('\n');
        }
        System.out.print(gathered);
    }
}
)probe";

}  // namespace

Probe probe_for(Family family) {
    if (family == Family::python) return {"probe.py", python_probe};
    if (family == Family::java) return {"Probe.java", java_probe};
    return {"probe.cpp", cpp_probe};
}

}  // namespace gauntlet::timing
