#include "naive.h"

int main() {
    return contest::stream_main(wythoff_winner::solve_naive);
}
