#include "bitset.h"

int main() {
    return contest::stream_main(wythoff_diagonal::solve_bitset);
}
