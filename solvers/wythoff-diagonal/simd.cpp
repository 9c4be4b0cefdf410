#include "simd.h"

int main() {
    return contest::fast_main(wythoff_diagonal::solve_simd);
}
