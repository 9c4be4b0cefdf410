#include "simd.h"

int main() {
    return contest::fast_main(wythoff_winner::solve_simd);
}
