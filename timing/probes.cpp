#include "timing/probes.h"

namespace gauntlet::timing {
namespace {

constexpr std::string_view cpp_probe = R"probe(#include <iostream>
#include <string>

int main(int, char** arguments) {
    const std::string job = arguments[1];
    if (job == "idle") return 0;
    const std::string way = arguments[2];
    if (way != "synced") std::ios::sync_with_stdio(false), std::cin.tie(nullptr);
    if (job == "read") {
        if (way == "raw") for (char block[1 << 16]; std::cin.read(block, sizeof block);) continue;
        else if (arguments[3][0] == 'i') for (long long number; std::cin >> number;) continue;
        else for (std::string word; std::cin >> word;) continue;
        return 0;
    }
    const long tokens = std::stol(arguments[4]);
    const std::string word(std::stol(arguments[5]), '1');
    for (long lines = std::stol(arguments[3]); lines > 0; --lines) {
        for (long left = tokens; left > 0; --left) std::cout << word << (left > 1 ? ' ' : '\n');
        if (arguments[6][0] == '1') std::cout.flush();
    }
}
)probe";

constexpr std::string_view python_probe = R"probe(import sys


def read(way, kind):
    convert = int if kind == "int" else len
    if way == "raw":
        sys.stdin.buffer.read()
    elif way == "split":
        list(map(convert, sys.stdin.buffer.read().split()))
    while way == "input":
        list(map(convert, input().split()))


def write(way, lines, tokens, width, flushes):
    row = ["1" * width] * tokens
    if way == "join":
        sys.stdout.write("\n".join(row * lines))
    for _ in range(lines if way == "print" else 0):
        print(*row, flush=flushes)


try:
    if sys.argv[1] == "read":
        read(*sys.argv[2:])
    elif sys.argv[1] == "write":
        write(sys.argv[2], *map(int, sys.argv[3:]))
except EOFError:
    pass
)probe";

constexpr std::string_view java_probe = R"probe(import java.io.*;
import java.util.*;

public class Probe {
    static void read(String way, boolean integers) throws IOException {
        if (way.equals("raw")) System.in.transferTo(OutputStream.nullOutputStream());
        else if (way.equals("scanner")) {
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
        if (arguments[0].equals("read")) read(arguments[1], arguments[2].equals("int"));
        if (!arguments[0].equals("write")) return;
        String word = "1".repeat(Integer.parseInt(arguments[4]));
        StringBuilder gathered = new StringBuilder();
        for (long left = Long.parseLong(arguments[2]) * Long.parseLong(arguments[3]); left > 0; --left) {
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
