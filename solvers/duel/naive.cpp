#include "naive.h"

int main() {
    return contest::stream_main(duel::solve_naive);
}
