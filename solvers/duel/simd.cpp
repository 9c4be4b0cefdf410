#include "simd.h"

int main() {
    return contest::fast_main(duel::solve_simd);
}
