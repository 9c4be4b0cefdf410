#include "simd.h"

int main() {
    return contest::fast_main(coin_game::solve_simd);
}
