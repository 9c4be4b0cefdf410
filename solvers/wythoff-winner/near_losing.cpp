#include "near_losing.h"

#include <iostream>
#include <sstream>

int main(int argc, char** argv) {
    std::istringstream argument(argc == 2 ? argv[1] : "");
    std::int64_t seed = 0;
    if (!(argument >> seed) || !argument.eof() || seed < 0) {
        std::cerr << "usage: near_losing SEED\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    wythoff_winner::NearLosing(seed).print_input(std::cout);
    return std::cout.flush() ? 0 : 1;
}
