// The main function of a solver that uses the standard streams, unsynced and untied.
#pragma once

#include <iostream>
#include <stdexcept>

namespace contest {

using StreamSolver = void (*)(std::istream&, std::ostream&);

// Reads one integer; one that is missing or outside low..high is an error.
template <class Integer>
Integer read_in_range(std::istream& in, Integer low, Integer high) {
    Integer value = 0;
    if (!(in >> value)) throw std::runtime_error("expected an integer");
    if (value < low || value > high) throw std::runtime_error("a value is outside this solver's bounds");
    return value;
}

inline int stream_main(StreamSolver solve) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    try {
        solve(std::cin, std::cout);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
    return std::cout.flush() ? 0 : 1;
}

}  // namespace contest
