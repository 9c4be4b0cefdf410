// Prints more terms than the problem allows, by either of two independent methods.
#include <iostream>
#include <sstream>

#include "by_value.h"
#include "simd.h"

int main(int argc, char** argv) {
    constexpr int most_terms = 1000000;
    const std::string method = argc == 3 ? argv[1] : "";
    std::istringstream argument(argc == 3 ? argv[2] : "");
    int size = 0;
    if ((method != "tiles" && method != "values") || !(argument >> size) || !argument.eof() || size < 1 ||
        size > most_terms) {
        std::cerr << "usage: terms tiles|values COUNT    (COUNT in 1.." << most_terms << ")\n";
        return 2;
    }
    try {
        using namespace wythoff_diagonal;
        print(std::cout,
              method == "tiles" ? diagonal_by_tiles(size, contest::best_isa()) : diagonal_by_values(size));
    } catch (const std::bad_alloc&) {
        std::cerr << "error: not enough memory for " << size << " terms\n";
        return 1;
    }
    return std::cout.flush() ? 0 : 1;
}
